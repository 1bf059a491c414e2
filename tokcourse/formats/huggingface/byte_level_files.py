"""Two ways to keep a byte-level BPE that leave out its pattern and its special tokens.

One is tiktoken's rank file, and the other GPT-2's vocab.json with merges.txt.
"""

import base64
import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import partial
from itertools import count

import regex

from tokcourse.arguments import Ambiguous
from tokcourse.formats.huggingface.expressions import Unusable, read_tiktoken_pattern, unsupported
from tokcourse.formats.huggingface.models import merges_by_rank, read_bpe
from tokcourse.formats.huggingface.pre_tokenizers import byte_level, in_stand_ins, matches_of
from tokcourse.formats.huggingface.tokenizer import FilePipeline, Pretrained
from tokcourse.formats.huggingface.vocabulary import AddedToken, bytes_of, text_of
from tokcourse.models.byte_bpe import STAND_INS, to_stand_ins
from tokcourse.text.patterns import PATTERNS

Ids = Mapping[str, int]  # from each token, as it is spelled, to its id
SpecialTokens = Ids | list[str]  # with their ids, or to be given the next ones
Files = Mapping[str, bytes]  # what goes with a vocab.json: a "file of merges", and perhaps these
BESIDE = ("added_tokens.json", "special_tokens_map.json")

# A token in base64, and its id. Whisper's last token is empty, and is written "=".
RANK_LINE = regex.compile(rb"\s*((?:[A-Za-z0-9+/]{2}[A-Za-z0-9+/=]{2})+|=)\s+(\d{1,9})\s*")
# What can be part of one piece of GPT-2's pattern, and so can have been merged into a token.
WITHIN_GPT2 = regex.compile(r"'([stmd]|re?|ve?|ll?)| ?\p{L}*| ?\p{N}*| ?[^\s\p{L}\p{N}]*|\s*")
USUAL_PATTERNS = ("cl100k", "o200k", "llama3", "gpt2")
MOST_UNUSED = 10_000  # ids that may be left out between the special tokens


def is_rank_file(data: bytes) -> bool:
    return bool(RANK_LINE.fullmatch(regex.split(rb"[\r\n]", data.lstrip(), maxsplit=1)[0]))


def read_rank_file(text: bytes, pattern: str | None, specials: SpecialTokens | None) -> Pretrained:
    vocab = _read_ranks(text)
    if pattern is None:
        raise Unusable(
            "is a rank file, which doesn't say how a text is split. Say it with pattern=: "
            "'gpt2', 'cl100k', 'o200k', 'llama3', or the expression that it was trained with"
        )
    if taken := vocab.keys() & set(specials or ()):
        raise Unusable(f"has {min(taken)!r} as an ordinary token, so it can't be a special one")
    merges = merges_by_rank(vocab)
    # tiktoken takes a piece that is a token as it is, which matters if merging can't arrive at it.
    whole = vocab.keys() - {left + right for left, right in merges}
    return _assemble(vocab, merges, pattern, _numbered(specials or [], vocab), whole)


def _read_ranks(text: bytes) -> Ids:
    ranks: dict[str, int] = {}
    for number, line in enumerate(text.splitlines(), start=1):
        if found := RANK_LINE.fullmatch(line):
            ranks[to_stand_ins(base64.b64decode(found[1]))] = int(found[2])
        elif line.strip():
            raise ValueError(f"line {number} should be a token in base64, a space and an id")
    if missing := [byte for byte in STAND_INS if byte not in ranks]:
        raise ValueError(f"it has no token for the byte {bytes_of(missing[0])!r}, one of the 256")
    return ranks


def read_vocab_and_merges(
    vocab: Ids, files: Files, pattern: str | None, specials: SpecialTokens | None
) -> Pretrained:
    lines = files["file of merges"].decode("utf-8-sig").splitlines()
    merges = list(filter(None, map(str.strip, lines)))
    further, roles = (json.loads(files.get(name, "{}")) for name in BESIDE)
    made = {merge.replace(" ", "") for merge in merges if not merge.startswith("#version")}
    marked = sum(token.endswith("</w>") for token in made) > 1  # one may be learned from HTML
    if marked or "Ġ" not in vocab or not set("".join(made)).issubset(STAND_INS):
        raise unsupported("a BPE that is not byte-level as GPT-2's is (look for a tokenizer.json)")
    if specials is None:  # then those that look the part, and that no merge makes
        specials = [t for t in vocab if t not in made and regex.fullmatch(r"<.+>|\[.+\]", t)]
    with_roles = (AddedToken(i, n, json.dumps(n) in json.dumps(roles)) for n, i in further.items())
    added = [token for token in with_roles if token.content not in specials]
    added += _numbered(specials, {**vocab, **further})
    parts = made | set(STAND_INS)
    for token in vocab.keys() - parts - {token.content for token in added}:
        if any({token[:i], token[i:]} <= parts for i in range(1, len(token))):
            raise Unusable(
                f"has the token {token!r}, which no merge makes, so its file of merges is cut "
                "short. Get a fresh copy, or if you added that token, name it in special_tokens"
            )
    texts = (bytes_of(token).decode("utf-8", "ignore") for token in sorted(made))
    if pattern is None and (odd := next((t for t in texts if not WITHIN_GPT2.fullmatch(t)), None)):
        raise Ambiguous(
            f"doesn't say how a text is split, and GPT-2's pattern can't make its token {odd!r}.",
            {f"the pattern of {name}": {"pattern": name} for name in USUAL_PATTERNS},
        )
    return _assemble(vocab, merges, "gpt2" if pattern is None else pattern, added)


def _numbered(specials: SpecialTokens, vocab: Ids) -> list[AddedToken]:
    """The special tokens. In a list of names, the new ones take the next ids."""
    if not isinstance(specials, Mapping):
        next_ids = count(max(vocab.values()) + 1)
        specials = {n: vocab[n] if n in vocab else next(next_ids) for n in dict.fromkeys(specials)}
    return [AddedToken(i, name, special=True) for name, i in specials.items()]


def _assemble(
    vocab: Ids,
    merges: Iterable[object],
    pattern: str,
    added: Sequence[AddedToken],
    whole: Collection[str] = (),
) -> Pretrained:
    # tiktoken lets two names share an id. The first of them stands in the vocabulary.
    names = {token.id: token.content for token in reversed(added)}
    # OpenAI leaves a few ids unused among its special tokens, and a vocabulary is a list.
    beyond = range(max(vocab.values()) + 1, max(names, default=0))[:MOST_UNUSED]
    unused = {f"<|unused_{i}|>": i for i in beyond if i not in names}
    specials = {token.content for token in added if token.special} | unused.keys()
    every = {name: i for i, name in names.items()} | unused | dict(vocab)
    model = read_bpe(specials, True, every, merges, whole=whole)
    for token in added:
        if token.content not in every:
            model.vocab.add_name(token.content, token.id)
    spelled = {t.content: to_stand_ins(t.content.encode()) for t in added}  # an é there is no byte
    pipeline = _pipeline(pattern)
    return Pretrained(added, pipeline, model, lambda row: text_of(spelled.get(t, t) for t in row))


def _pipeline(pattern: str) -> FilePipeline:
    for name, expression in PATTERNS.items():
        if pattern in (name, expression):
            return FilePipeline(cutters=[partial(in_stand_ins, pattern=name)], pattern=name)
    matches = matches_of(read_tiktoken_pattern(pattern))
    return FilePipeline(cutters=[matches, byte_level(add_prefix_space=False, use_regex=False)])
