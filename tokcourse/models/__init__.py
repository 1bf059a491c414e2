"""The tokenizers. They are written to be read, and this is a good order:

vocabulary     tokens and their ids
tokenizer      what all tokenizers share: tokenize, encode, decode
words          one token for each word, or for each character
counting       a corpus as symbols; counting pairs and merging one
scores         three ways to say how good a pair is
trace          the training loop, one recorded step for each merge
segmenting     cutting a new word: by merges, or by longest match
bpe, wordpiece, byte_bpe
fast_training  the same merges as `trace`, quickly enough for real text
fast_encoding  the same tokens as `segmenting`, likewise
whole_tokens   the same again, by guessing one or two tokens and checking the guess
cache          remembering the ids of words already seen
array_encoding the same ids for a long text, looking up thousands of words at once
lattice        every way to cut a word: the best, their sum, a random one
unigram_training, unigram
adapters       other libraries' tokenizers behind the same calls, for `tc.compare`
"""
