"""A Hugging Face tokenizer.json, run on the course's own code. See docs/learning/pretrained.md.

In the order that a text meets them:

added_tokens    tokens that are cut out whole, such as [MASK]
normalizers     rewriting the text
pre_tokenizers  cutting it into pieces
models          cutting a piece into tokens, with the classes of `tokcourse.models`
decoders        from tokens back to text

`reading` opens the file and `tokenizer` puts the stages together. They share `entries`, which
turns an entry of the file into a function, `expressions` for its patterns, and `vocabulary`.
"""

from tokcourse.formats.huggingface.reading import pretrained
from tokcourse.formats.huggingface.tokenizer import Pretrained

__all__ = ["Pretrained", "pretrained"]
