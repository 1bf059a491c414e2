"""Each problem is read off its sheet, solved here from scratch, and compared with its key."""

import hashlib
import re
from collections import Counter
from fractions import Fraction
from functools import cache
from html.parser import HTMLParser
from itertools import pairwise
from math import log
from xml.etree.ElementTree import TreeBuilder

import pytest

from tokcourse import cli
from tokcourse.teaching.worksheets import families
from tokcourse.teaching.worksheets.new_words import english
from tokcourse.teaching.worksheets.sheets import document, make_sheets

SEEDS = [*range(4), *(pytest.param(seed, marks=pytest.mark.rerun) for seed in range(4, 30))]
LOW = {"low": 5, "lowest": 2, "newer": 6, "wider": 3, "new": 2}
POLISH = {"kot": 5, "kota": 4, "kotem": 3, "domem": 2, "domu": 6, "żółw": 2}
OWN = [
    LOW,
    {"hug": 10, "pug": 5, "pun": 12, "bun": 4, "hugs": 5},
    {"<b>x</b>": 3, "a_b": 2, "##ab": 4, "&amp;": 2, "{{7*7}}": 1},
    {"été": 3, "книга": 4, "книги": 2, "كتاب": 2, "東京": 5},
    {"aaaa": 2, "aaa": 3},
    {"to": 1, "be": 1},
    POLISH,
]


def render(sheets, key=False):
    return document(sheets, key).decode()


class Reader(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tree = TreeBuilder()
        self.feed(source)
        self.root = self.tree.close()

    def handle_starttag(self, tag, attributes):
        self.tree.start(tag, dict(attributes))
        if tag in ("br", "meta"):
            self.tree.data(" ")
            self.tree.end(tag)

    def handle_endtag(self, tag):
        self.tree.end(tag)

    def handle_data(self, data):
        self.tree.data(data)


def pages(source):
    return {page.get("data-topic"): page for page in Reader(source).root.iter("section")}


def find(element, kind, name):
    return element.findall(f".//*[@data-{kind}='{name}']")


def text(element):
    return " ".join("".join(element.itertext()).split())


def given(element, name):
    return [text(found) for found in find(element, "given", name)]


def answers(element, name):
    return [text(found) for found in find(element, "answer", name)]


def chips(element):
    return [text(part) for part in element.iter() if "chip" in part.get("class", "").split()]


def chip_rows(element, name):
    return [chips(found) for found in find(element, "answer", name)]


@cache
def printed(seed):
    sheets = make_sheets(seed)
    return pages(render(sheets)), pages(render(sheets, key=True))


def corpus_of(page):
    rows = find(page, "given", "corpus")[0].find("tbody")
    return [(chips(row), int(text(row[0]))) for row in rows]


def pair_counts(corpus):
    counts = Counter()
    for symbols, count in corpus:
        for pair in pairwise(symbols):
            counts[pair] += count
    return counts


def merged(symbols, pair):
    if len(symbols) < 2:
        return symbols
    if tuple(symbols[:2]) == pair:
        return [pair[0] + pair[1], *merged(symbols[2:], pair)]
    return [symbols[0], *merged(symbols[1:], pair)]


def greedy(word, vocab, prefix=""):
    """The tokens, or None, and the tries that failed."""
    tokens, misses = [], []
    while word:
        mark, size = prefix if tokens else "", len(word)
        while size and mark + word[:size] not in vocab:
            misses.append(mark + word[:size])
            size -= 1
        if not size:
            return None, misses
        tokens.append(mark + word[:size])
        word = word[size:]
    return tokens, misses


def tie_note(scores):
    _, *others = [" ".join(pair) for pair in scores if scores[pair] == max(scores.values())]
    more = f" and {len(others) - 3} more" if len(others) > 3 else ""
    return f"tie: seen before {' '.join(others[:3])}{more}" if others else ""


@pytest.mark.parametrize("seed", SEEDS)
def test_lookup_key(seed):
    sheet, key = (side["lookup"] for side in printed(seed))
    training, sentence = (given(sheet, name)[0] for name in ("training", "sentence"))
    words = training.replace(".", " .").split()
    types = sorted(set(words), key=lambda word: (-words.count(word), words.index(word)))
    vocab = ["[UNK]", *types][: int(given(sheet, "size")[0])]

    def encode(line):
        return [vocab.index(t) if t in vocab else 0 for t in line.replace(".", " .").split()]

    tally = " ".join(f"{word} {words.count(word)}" for word in dict.fromkeys(words))
    assert answers(key, "counts") == [tally]
    assert answers(key, "vocab") == vocab[1:]
    groups = [[t for t in types if words.count(t) == n] for n in range(len(words), 0, -1)]
    assert chip_rows(key, "tie") == [g for g in groups if len(g) > 1 and g[0] in vocab]
    ids, lowered = encode(sentence), encode(sentence.lower())
    assert answers(key, "ids") == [str(i) for i in ids]
    assert answers(key, "lowered") == [str(i) for i in lowered]
    assert answers(key, "decoded") == [" ".join(vocab[i] for i in lowered)]
    assert answers(key, "rate") == [f"{lowered.count(0)}/{len(lowered)}"]
    spelling, pruned, unseen = (answers(key, n)[0] for n in ("spelling", "pruned", "unseen"))
    unknown = [t for t in sentence.replace(".", " .").split() if t not in vocab]
    assert sorted(unknown) == sorted([spelling, pruned, unseen])
    assert spelling.lower() in vocab and pruned in words and unseen not in words
    [twin] = answers(key, "twin")
    assert twin != sentence and encode(twin) == ids


def check_bpe(sheet, key, asked=4):
    """Returns how many of the new words the two ways cut differently."""
    corpus = corpus_of(sheet)
    trained = ["".join(symbols) for symbols, _ in corpus]
    vocab, merges = {symbol for symbols, _ in corpus for symbol in symbols}, []
    rounds = find(key, "row", "round")
    assert len(rounds) == int(given(sheet, "merges")[0]) == asked
    for row in rounds:
        counts = pair_counts(corpus)
        assert answers(row, "level") == [
            f"{level}: " + " ".join(" ".join(pair) for pair in counts if counts[pair] == level)
            for level in sorted(set(counts.values()), reverse=True)
        ]
        best = max(counts, key=counts.get)
        assert chip_rows(row, "merge") == [[*best, "".join(best)]]
        shares = [str(n) for word in corpus if (n := pair_counts([word])[best])]
        working = " + ".join(shares) + " = " if len(shares) > 1 else ""
        assert answers(row, "count") == [f"{working}{counts[best]}"]
        assert answers(row, "tie") == [tie_note(counts)]
        corpus = [(merged(symbols, best), count) for symbols, count in corpus]
        assert [chips(word) for word in find(row, "answer", "after")[0]] == [s for s, _ in corpus]
        merges.append(best)
        vocab.add("".join(best))
    partings = []
    assert len(set(given(sheet, "word"))) == 2
    for word, row in zip(given(sheet, "word"), find(key, "row", "new"), strict=True):
        symbols = [r"\_" if letter == "_" else letter for letter in word] + ["_"]
        assert "".join(symbols) not in trained
        stages = []
        for number, pair in enumerate(merges, start=1):
            if symbols != (symbols := merged(symbols, pair)):
                stages.append((f"merge {number}", symbols))
        shown = [(text(s).split(":")[0], chips(s)) for s in find(row, "answer", "stage")]
        assert shown == stages
        longest, _ = greedy("".join(symbols), vocab)
        assert chip_rows(row, "longest") == [longest]
        partings += [[a, b] for a, b in zip(longest, symbols, strict=False) if a != b][:1]
    if others := [tuple(chips(pair)) for pair in find(sheet, "given", "other")]:
        assert not partings
        spelled = [r"\_" if letter == "_" else letter for letter in given(sheet, "spare")[0]] + [
            "_"
        ]
        symbols = merged(merged(spelled, others[0]), others[1])
        longest, _ = greedy("".join(spelled), {*spelled, *map("".join, others)})
        assert chip_rows(key, "parting") == [[longest[0], symbols[0]]] and longest[0] != symbols[0]
    else:
        assert partings and chip_rows(key, "parting") == partings
    return len(partings)


def log_likelihood(corpus):
    counts = Counter(symbol for symbols, count in corpus for symbol in symbols * count)
    return sum(n * log(n / counts.total()) for n in counts.values())


def check_wordpiece(sheet, key):
    """Returns whether the two scores choose different pairs."""
    corpus = corpus_of(sheet)
    counts, singles = pair_counts(corpus), Counter()
    for symbols, count in corpus:
        singles.update(symbols * count)
    ratios = {(a, b): Fraction(n, singles[a] * singles[b]) for (a, b), n in counts.items()}
    pairs = [tuple(pair.split()) for pair in given(sheet, "pair")]
    assert len(pairs) == min(8, len(counts))
    assert set(given(sheet, "symbol")) == {symbol for pair in pairs for symbol in pair}
    assert answers(key, "symbol") == [str(singles[symbol]) for symbol in given(sheet, "symbol")]
    assert answers(key, "frequency") == [str(counts[pair]) for pair in pairs]
    assert answers(key, "ratio") == [
        f"{counts[a, b]}/{singles[a]} · {singles[b]} = {ratio.numerator}/{ratio.denominator}"
        for a, b in pairs
        for ratio in [ratios[a, b]]
    ]
    winners = [max(scores, key=scores.get) for scores in (counts, ratios)]
    shown = find(key, "answer", "winner")
    for scores, (a, b), line in zip((counts, ratios), winners, shown, strict=True):
        assert (a, b) in pairs and chips(line) == [a, b, a + b[2:]]
        note = f" ({tie_note(scores)})" if tie_note(scores) else ""
        assert text(line).endswith(f", with {scores[a, b]}{note}")
    total = singles.total()
    assert f"in the corpus, here {total}." in text(sheet)
    assert [(*chips(line), text(line).split()[-1]) for line in find(key, "answer", "estimate")] == [
        (*pair, f"{counts[pair] * log(total * ratios[pair]):.1f}")
        for pair in dict.fromkeys(winners)
    ]
    after = {pair: [(merged(s, pair), count) for s, count in corpus] for pair in counts}
    gains = {pair: round(log_likelihood(after[pair]) - log_likelihood(corpus), 6) for pair in after}
    [line], best = find(key, "answer", "gain"), max(gains, key=gains.get)
    assert tuple(chips(line)) == best and text(line).endswith(f"with {gains[best]:.1f}")
    vocab = chips(find(sheet, "given", "vocab")[0])
    for word, row in zip(given(sheet, "word"), find(key, "row", "new"), strict=True):
        tokens, misses = greedy("\\" * word.startswith("##") + word, vocab, "##")
        assert chip_rows(row, "tokens") == [tokens or ["[UNK]"]]
        assert [text(miss) for miss in row.iter("s")] == misses
    assert len(given(sheet, "word")) == 3 and answers(key, "tokens").count("[UNK]") == 1
    return winners[0] != winners[1]


@pytest.mark.parametrize("seed", SEEDS)
def test_bpe_key_and_one_real_word_that_longest_match_cuts_otherwise(seed):
    sheet, key = (side["bpe"] for side in printed(seed))
    assert check_bpe(sheet, key) == 1
    assert set(given(sheet, "word")) <= set(families.WORDS)


@pytest.mark.parametrize("seed", SEEDS)
def test_wordpiece_key_and_scores_that_disagree(seed):
    assert check_wordpiece(*(side["wordpiece"] for side in printed(seed)))


def gpt2_pieces(line):
    """The pattern as the sheet puts it in words, for lines that don't end in a space."""

    def kind(character):
        return 2 if character.isalpha() else 3 if character.isdigit() else 4 + (character == " ")

    while line:
        ends = [
            end for end in ["'s", "'t", "'re", "'ve", "'m", "'ll", "'d"] if line.startswith(end)
        ]
        if ends:
            size, number = len(ends[0]), 1
        elif line.startswith("  "):
            size, number = len(line) - len(line.lstrip()) - 1, 5
        else:
            size = int(line[0] == " ")
            number = kind(line[size])
            while size < len(line) and kind(line[size]) == number:
                size += 1
        yield f"{line[:size].replace(' ', '␣')} {number}"
        line = line[size:]


def utf8_bits(binary):
    layouts = ["0xxxxxxx", "110xxxxx 10xxxxxx", "1110xxxx 10xxxxxx 10xxxxxx"]
    layout = next(layout for layout in layouts if layout.count("x") >= len(binary))
    return layout.replace("x", "{}").format(*binary.zfill(layout.count("x"))).split()


@pytest.mark.parametrize("seed", SEEDS)
def test_utf8_key(seed):
    sheet, key = (side["utf8"] for side in printed(seed))
    assert [chr(int(bits, 2)) for bits in given(sheet, "binary")] == given(sheet, "character")
    encoded = [utf8_bits(binary) for binary in given(sheet, "binary")]
    assert sorted(map(len, encoded)) == [2, 3]
    assert [bits.split() for bits in answers(key, "bits")] == encoded
    assert answers(key, "hex") == [" ".join(f"{int(b, 2):X}" for b in row) for row in encoded]

    starts = [not byte.startswith("10") for byte in given(sheet, "byte")]
    assert [tick.startswith("✓") for tick in answers(key, "start")] == starts
    cut = int(given(sheet, "cut")[0])
    last = max(i for i in range(cut) if starts[i])
    assert not starts[cut] and answers(key, "shown") == [str(sum(starts[:last]))]
    assert answers(key, "waiting") == [", ".join(str(i + 1) for i in range(last, cut))]

    line = given(sheet, "line")[0].replace("␣", " ")
    pieces = list(gpt2_pieces(line))
    assert answers(key, "piece") == pieces and {piece[-1] for piece in pieces} == set("12345")
    told = re.findall(r"that of (.) needs (\d+)", text(sheet))
    assert told == [(c, str(len(f"{ord(c):b}"))) for c in line if ord(c) > 127]
    assert answers(key, "fewest") == [str(len(pieces))]
    assert answers(key, "most") == [str(sum(len(utf8_bits(f"{ord(c):b}")) for c in line))]


def all_cuts(word, costs):
    heads = [piece for piece in costs if word.startswith(piece)]
    return [[h, *rest] for h in heads for rest in all_cuts(word[len(h) :], costs)] if word else [[]]


@pytest.mark.parametrize("seed", SEEDS)
def test_viterbi_key_against_listing_every_cut(seed):
    sheet, key = (side["viterbi"] for side in printed(seed))
    [word] = given(sheet, "word")
    bars = re.findall(r"([a-z]+) (\d+)", given(sheet, "lattice")[0])
    costs = {piece: int(cost) for piece, cost in bars}

    def cost(cut):
        return sum(costs[piece] for piece in cut)

    least = [0]
    for node, row in enumerate(find(key, "row", "node"), start=1):
        best, *others = sorted(all_cuts(word[:node], costs), key=cost)
        assert all(cost(other) > cost(best) for other in others)
        assert (answers(row, "cost"), answers(row, "piece")) == ([str(cost(best))], best[-1:])
        assert answers(row, "offer") == [
            f"{piece} {least[start]} + {costs[piece]} = {least[start] + costs[piece]}"
            for start in range(node)
            if (piece := word[start:node]) in costs
        ]
        least.append(cost(best))
    assert "".join(best) == word and given(sheet, "cuts") == [str(1 + len(others))]
    longest, _ = greedy(word, costs)
    assert cost(longest) > cost(best)
    for name, cut in [("best", best), ("greedy", longest)]:
        assert chip_rows(key, name) == [cut]
        assert answers(key, name)[0].endswith(f" = {cost(cut)}")


@pytest.mark.parametrize("words", OWN, ids=lambda words: next(iter(words)))
def test_keys_for_an_instructors_words_which_stay_text(words):
    sheets = make_sheets(1, 3, ["bpe", "wordpiece"], words)
    for one in sheets:
        sheet, key = pages(render([one])), pages(render([one], key=True))
        check_bpe(sheet["bpe"], key["bpe"])
        check_wordpiece(sheet["wordpiece"], key["wordpiece"])
        shown = {"".join(s[:-1]).replace("\\", ""): n for s, n in corpus_of(sheet["bpe"])}
        assert list(shown) == list(words) and (shown == words) == (one.number == 1)
    assert "<b>x" not in render(sheets, key=True)


@pytest.mark.parametrize("merges", range(2, 11))
def test_the_number_of_merges_can_be_chosen(merges):
    for words in (None, LOW):
        sheets = make_sheets(merges, 1, ["bpe"], words, merges)
        sheet, key = (pages(render(sheets, key))["bpe"] for key in (False, True))
        assert check_bpe(sheet, key, merges) or words


@pytest.mark.parametrize(
    "words", [LOW, OWN[1], {"play": 5, "played": 3, "player": 4, "bake": 2, "baked": 6}]
)
def test_the_new_words_for_an_english_corpus_are_real(words):
    for one in make_sheets(1, 10, ["bpe", "wordpiece"], words):
        shown = {word for page in pages(render([one])).values() for word in given(page, "word")}
        assert shown <= {*english(), *words} and "playd" not in english()


def test_a_sheet_holds_no_answers_and_its_key_asks_the_same():
    sheets, keys = printed(3)
    assert list(sheets) == ["lookup", "bpe", "wordpiece", "utf8", "viterbi"]
    for topic, sheet in sheets.items():
        assert sheet.findall(".//*[@data-answer]") == []
        assert not [part for part in sheet.iter() if "marked" in part.get("class", "")]
        assert not [part for part in sheet.iter() if "border:3px" in part.get("style", "")]
        assert given(sheet, "label") == ["seed 3 · sheet 1"] and "Name" in text(sheet)
        asked = [
            [text(part) for part in page.iter() if part.get("data-given") or part.tag == "h2"]
            for page in (sheet, keys[topic])
        ]
        assert asked[0] == asked[1]
    for topic, kind in [("bpe", "round"), ("viterbi", "node")]:
        cells = [cell for row in find(sheets[topic], "row", kind) for cell in row.iter("td")]
        assert cells and not any(map(text, cells))


def test_a_seed_gives_the_problems_that_it_always_gave():
    """Instructors note a seed to print its key later, perhaps on another machine."""
    parts = [part for side in printed(7)[0].values() for part in side.findall(".//*[@data-given]")]
    digest = hashlib.sha256("\n".join(map(text, parts)).encode()).hexdigest()
    assert digest[:16] == "70d1b1ac5d80f7f4"


def test_students_differ_in_every_topic_and_a_sheet_ignores_class_size_and_other_topics():
    sheets = make_sheets(5, 10)
    printed_pages = [pages(render([sheet])) for sheet in sheets]
    for topic, name in [
        ("lookup", "training"),
        ("bpe", "corpus"),
        ("wordpiece", "corpus"),
        ("utf8", "line"),
        ("viterbi", "lattice"),
    ]:
        assert len({given(page[topic], name)[0] for page in printed_pages}) == 10
    assert make_sheets(5, 3) == sheets[:3]
    assert make_sheets(5, 2, ["utf8"])[1].problems == {"utf8": sheets[1].problems["utf8"]}


def test_a_small_supply_is_used_up_without_repeats_and_then_refused():
    words = {"to": 1, "be": 1}  # each count can be from 1 to 9
    sheets = make_sheets(1, 81, ["bpe"], words)
    assert len({tuple(sheet.problems["bpe"].counts.values()) for sheet in sheets}) == 81
    with pytest.raises(ValueError, match="only 81 different bpe problems"):
        make_sheets(1, 82, ["bpe"], words)


def test_every_word_on_a_polish_sheet_is_made_of_the_instructors():
    for one in make_sheets(1, 10, ["bpe", "wordpiece"], POLISH):
        for page in pages(render([one])).values():
            for word in given(page, "word") + given(page, "spare"):
                assert any(word[0] == own[0] for own in POLISH) and {*word} <= {*"".join(POLISH)}


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(options):
        cli.main(["worksheet", *options.split()])
        return capsys.readouterr().out

    return run


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_the_printed_seed_makes_the_same_files_again(run, tmp_path):
    [seed] = re.findall(r"--seed (\d+)", run(""))
    run(f"--seed {seed} --out again")
    first = contents(tmp_path / "worksheets")
    assert sorted(first) == [f"seed-{seed}-key.html", f"seed-{seed}-sheet.html"]
    assert first == contents(tmp_path / "again")


def test_a_class_gets_a_file_each_and_one_to_print(run, tmp_path):
    run("--seed 0 --students 2 --topic viterbi --topic lookup --out .")
    files = {name: data.decode() for name, data in contents(tmp_path).items()}
    assert len(files) == 6
    for kind in ("sheet", "key"):
        singles = [files[f"seed-0-{kind}s/{kind}-00{k}.html"] for k in (1, 2)]
        together = Reader(files[f"seed-0-all-{kind}s.html"]).root.iter("section")
        assert list(map(text, together)) == [text(p) for s in singles for p in pages(s).values()]
        assert list(pages(singles[0])) == ["lookup", "viterbi"]
        assert bool(answers(pages(singles[1])["viterbi"], "best")) == (kind == "key")


def test_sheets_left_from_a_larger_class_are_moved_aside(run, tmp_path):
    run("--seed 1 --topic utf8 --students 3 --out .")
    run("--seed 12 --topic utf8 --out .")
    (tmp_path / "seed-1-sheets/notes.html").write_bytes(b"mine")
    before = contents(tmp_path)
    run("--seed 1 --topic lookup --students 2 --out .")
    after = contents(tmp_path)
    kept = contents(tmp_path / "old_copies").values()
    for name in ["seed-1-sheets/sheet-003.html", "seed-1-keys/key-003.html"]:
        assert name not in after and before[name] in kept
    assert {"seed-1-sheets/notes.html", "seed-12-key.html"} <= after.keys()


def test_an_edited_sheet_is_kept_through_any_later_runs_and_repeats_add_nothing(run, tmp_path):
    run("--seed 1 --topic utf8 --students 3")
    folder = tmp_path / "worksheets"
    for number in (1, 3):
        (folder / f"seed-1-sheets/sheet-00{number}.html").write_bytes(b"edit %d" % number)
    for students in (2, 3, 2):
        assert "old_copies" in run(f"--seed 1 --topic utf8 --students {students}")
    assert {b"edit 1", b"edit 3"} <= {*contents(folder / "old_copies").values()}
    before = contents(folder)
    for students in (2, 3, 2):
        run(f"--seed 1 --topic utf8 --students {students}")
    assert contents(folder) == before


def test_sheets_differ_in_their_merges_or_it_says_how_many_do(run, tmp_path):
    counts = " ".join(f"{word}:{count}" for word, count in POLISH.items())
    assert "Only" not in run(f"--seed 1 --topic bpe --students 10 --counts {counts}")
    said = run(f"--seed 2 --topic bpe --students 150 --counts {counts}")
    keys = Reader((tmp_path / "worksheets/seed-2-all-keys.html").read_text("utf-8")).root
    merges = [tuple(answers(key, "merge")) for key in keys.iter("section")]
    different = len(set(merges))
    assert f"Only sheets 1 to {different} differ" in said
    assert len(set(merges[:different])) == different


def test_running_out_of_pairs_is_said(run):
    assert "out of pairs after 4 merges" in run("--topic bpe --counts to:1 be:1 --merges 9")


def test_a_file_in_place_of_the_folder_is_left_alone(run, tmp_path):
    (tmp_path / "notes.txt").write_bytes(b"mine")
    with pytest.raises(SystemExit, match="is a file, not a folder"):
        run("--topic utf8 --out notes.txt")
    assert contents(tmp_path) == {"notes.txt": b"mine"}


@pytest.mark.parametrize(
    ("table", "meanings"),
    [
        ("low,5\nnew,2\nTotal,7", ["low 5, new 2", "low 5, new 2, Total 7"]),
        ("Week 4\nlow 5\nnew 2", ["low 5, new 2", "Week 4, low 5, new 2"]),
        ("low,5,3\nnew,2,8", ["low 5, new 2", "low 3, new 8"]),
        ("1,low\n2,new", ["low 1, new 2", "low 1, new 1"]),
    ],
)
def test_both_readings_are_named_with_options_that_work(run, tmp_path, table, meanings):
    (tmp_path / "w").write_text(table, encoding="utf-8")
    with pytest.raises(SystemExit) as stop:
        run("--topic bpe --words w")
    ways = re.findall(r"^For .+, add (--.+)$", str(stop.value), re.MULTILINE)
    for way, meaning in zip(ways, meanings, strict=True):
        assert f"WordPiece: {meaning}\n" in run(f"--topic bpe --words w {way}")


@pytest.mark.parametrize(
    ("data", "options"),
    [
        ("cafe\u0301 5\nnew 2".encode(), "--words w"),
        ("sep=;\r\nWeek 4;\r\nWord;Count\r\ncafé;5\r\nnew;2".encode(), "--words w"),
        ("café\t5\r\nnew\t2\r\n".encode("utf-16"), "--words w"),
        ("café,5\nnew,2".encode("cp1252"), "--words w --encoding cp1252"),
        ("5,café\n2,new".encode(), "--words w"),
        ("rank,word,count\n1,café,5\n2,new,2".encode(), "--words w"),
        ("café 5, new 2".encode(), "--words w"),
        (b"", "--counts café:5, new=2"),
    ],
)
def test_words_as_typed_or_saved(run, tmp_path, data, options):
    (tmp_path / "w").write_bytes(data)
    said = run(f"--seed 1 --topic bpe --out . {options}")
    assert "café 5, new 2\n" in said and ("Week 4;" in said) == (b"Week" in data)
    [page] = pages((tmp_path / "seed-1-sheet.html").read_text(encoding="utf-8")).values()
    assert corpus_of(page) == [(list("café_"), 5), (list("new_"), 2)]


def test_a_stray_byte_is_named_with_an_option_that_reads_the_rest(run, tmp_path):
    (tmp_path / "w").write_bytes("café 5\ncrème 2\n".encode() + b"it\x92s 3")
    with pytest.raises(SystemExit, match="(?s)line 3.*add --encoding utf-8:replace$"):
        run("--topic bpe --words w")
    assert "café 5, crème 2, it\ufffds 3" in run("--topic bpe --words w --encoding utf-8:replace")


def test_a_guessed_encoding_is_announced_with_the_option_that_changes_it(run, tmp_path):
    (tmp_path / "w").write_bytes("café,5\nnew,2".encode("cp1252"))
    said = run("--topic bpe --words w")
    assert "café 5" in said and "guessed" in said and "--encoding " in said
    assert "encoding=" not in said


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        (b"PK\3\4" + bytes(99), "--words w", "binary data"),
        (b"new york\t5\nnew\t2", "--words w", "not one word"),
        (b"", "--counts low\x01:5 new:2", "not one word"),
        (b"", "--no-total", "--total says how to read the file of --words"),
        (b"low,5\nnew,2", "--words w --encoding utf-9", "Unknown encoding"),
        (b"low 5\nnew\nnewer 2", "--words w", "Line 2"),
        (b"low,5,3\nnew,2,8", "--words w", "several numbers"),
        (b"", "--words w", "too little"),
        (b"", "--words missing.csv", "There is no .*missing.csv"),
        (b"", "--encoding cp1252", "--words"),
        (b"", "--counts low:5", "too little"),
        (b"", "--counts low:5 new", "not a word and a count"),
        (b"", "--counts low new:2 newer:3", "not one word"),
        (b"", "--counts low:5 new:100", "highest count to 99 at most. Here it is 100"),
        (b"", "--counts low:5 tokenization:2", "longest word to 10 at most"),
        (
            b"",
            "--counts aa:1 bb:1 cc:1 dd:1 ee:1 ff:1 gg:1",
            "number of words to 6 at most. Here it is 7",
        ),
        (
            b"",
            "--counts tokenizers:1 tokenizing:1 tokenized:1 tokenize:1",
            "36 at most. Here it is 37",
        ),
        (b"", "--counts low:5 new:2 --topic utf8", "bpe and wordpiece"),
        (b"", "--topic unigram", "Choose one of: 'lookup'"),
        (b"", "--merges 1", "2 or more"),
        (b"", "--merges 11", "10 at most"),
        (b"", "--merges 5 --topic utf8", "Only the topic bpe"),
        (b"", "--students 0", "1 or more"),
        (b"", "--students 501", "up to 500"),
        (b"", "--seed -1", "0 or more"),
        (b"", "--seed 1234567890", "nine digits"),
    ],
)
def test_bad_options_are_explained_and_write_nothing(run, tmp_path, data, options, message):
    (tmp_path / "w").write_bytes(data)
    with pytest.raises(SystemExit, match=message):
        run(options)
    assert not (tmp_path / "worksheets").exists()
