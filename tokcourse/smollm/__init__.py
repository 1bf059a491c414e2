"""One small real language model, SmolLM2-135M-Instruct, run in NumPy.

model    what the lessons use: ids in, the next token's probabilities out
network  the arithmetic in between

The folder is not called `language_model`, since importing it would then hide `tc.language_model`.
"""

from tokcourse.smollm.model import LanguageModel, language_model

__all__ = ["LanguageModel", "language_model"]
