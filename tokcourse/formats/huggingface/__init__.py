"""Other libraries' tokenizers, run on the course's own code. See docs/learning/pretrained.md.

`opening` tells which kind a file is, and `reading`, `sentencepiece_model` or `byte_level_files`
turns it into the stages of a Hugging Face tokenizer.json. `tokenizer` runs them: it cuts out the
added tokens (`vocabulary`), and then come `normalizers`, `pre_tokenizers` and `models`.
"""

from tokcourse.formats.huggingface.opening import pretrained
from tokcourse.formats.huggingface.tokenizer import Pretrained

__all__ = ["Pretrained", "pretrained"]
