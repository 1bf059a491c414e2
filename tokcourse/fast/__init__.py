"""The same results as `text/` and `models/`, quickly. Lesson 09 teaches the ideas.

Nothing here knows what a tokenizer is: texts, tuples and dicts go in and come out. Only
`models/shortcuts.py` calls this code, and the tests hold each part to its plain twin.

chunks       cut at spaces first, and run the pattern once for each distinct chunk
counting     count a corpus by its chunks
training     learn merges without recounting: a linked list, an index and a lazy heap
cache        remember the ids of what has been seen
encoding     encode a text by its chunks, from caches
merging      apply merges without looking up every pair again
byte_merging the same on ids, for bytes
whole_tokens skip the merging, by guessing one or two tokens and checking the guess
long_matches longest match on a very long word
fragments    cut a long text as GPT-2 does, with arrays
token_table  look up thousands of its fragments at once
"""

from typing import TypeVar

Symbol = TypeVar("Symbol", str, bytes)
Word = tuple[Symbol, ...]
Pair = tuple[Symbol, Symbol]
