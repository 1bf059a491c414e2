"""The merge lab, driven through its controls."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tokcourse as tc
from tests.support.merge_labs import offered, pick, shown, text_of
from tokcourse.explore.merge_lab import VIEWS
from tokcourse.explore.merge_lab.corpus_box import as_lines
from tokcourse.explore.merge_lab.runs import Run
from tokcourse.explore.merge_lab.settings import Settings
from tokcourse.models.counting import TIE_BREAKS, count_pairs, count_symbols
from tokcourse.models.scores import SCORES
from tokcourse.models.trace import trace
from tokcourse.text import corpora


@pytest.fixture(scope="module")
def real_text():
    return "\n".join(corpora.speeches(1990, 1999))[:100_000]


word_counts = st.dictionaries(
    st.text('abT_#\\,"1=|', min_size=1, max_size=7), st.integers(1, 9), min_size=1, max_size=6
)
rules = st.sampled_from(TIE_BREAKS), st.sampled_from(list(SCORES))
any_settings = st.builds(Settings, st.sampled_from(["_", "</w>", "##", None]), *rules) | st.builds(
    Settings, st.none(), *rules, st.just("bytes")
)


@given(word_counts, any_settings)
def test_a_run_rebuilds_every_step_of_the_plain_trainer(counts, settings):
    run = Run(counts, settings, 50)
    steps = trace(run.start, 50, settings.rules())
    assert [run.step(n + 1) for n in range(len(run.merges))] == steps
    assert run.corpus_sizes[1:] == [count_symbols(step.after).total() for step in steps]
    assert run.figures["count"] == [step.counts[step.pair] for step in steps]


@given(word_counts, st.text("ab_#c", min_size=1, max_size=8), st.integers(0, 8))
def test_a_run_cuts_new_words_as_the_tokenizers_do(counts, word, merges):
    cut = Run(counts, Settings(), 8).cut(word, merges)
    assert list(map(str, cut)) == tc.BPE.train(counts, merges).tokenize(word)
    [matched] = Run(counts, Settings("##", score="ratio"), merges).match_longest(word)
    assert list(map(str, matched)) == tc.WordPiece.train(counts, merges, "ratio").tokenize(word)


def test_the_first_step_shows_the_tie_the_corpus_the_vocabulary_and_the_word():
    text = shown(tc.explore.merges())
    assert "Merge 1 of 16: e r → er" in text
    assert "count 9, tied with 1 other: we take the pair seen first" in text
    assert re.search(r"e r \| 9 \| +◀ merged\nr _ \| 9 \| +◀ tied", text)
    assert "6 | n e w er _" in text
    assert "11 to start with + 1 learned = 12" in text
    assert "Your word, so far\nl o w er _" in text
    assert "87 tokens with a vocabulary of 12" in text


def test_buttons_slider_and_clock_move_together_and_stop_at_the_ends():
    lab = tc.explore.merges()
    stepper = lab.view.stepper
    stepper.forward.click()
    assert "Merge 2 of 16: er _ → er_" in shown(lab)
    stepper.play.value = True
    assert stepper.clock.playing and stepper.play.description == "Pause"
    stepper.clock.value = 8
    assert "Your word, so far\nlow er_" in shown(lab)
    stepper.back.click()
    assert (stepper.at, stepper.clock.playing, stepper.play.description) == (7, False, "Play")
    stepper.slider.value = 16
    stepper.forward.click()
    assert "Merge 16 of 16" in shown(lab) and "No pairs are left." in shown(lab)
    stepper.slider.value = 0
    stepper.back.click()
    assert "The start." in shown(lab) and "96 tokens with a vocabulary of 11" in shown(lab)


def test_a_new_corpus_opens_on_its_first_merge_but_new_settings_keep_the_place():
    lab = tc.explore.merges()
    stepper = lab.view.stepper
    stepper.slider.value = 5
    lab.settings.ties.value = "greatest"
    lab.word.value = "newest"
    assert "Merge 5 of" in shown(lab)
    stepper.play.value = True
    lab.corpus.value = lab.corpus.value.replace("lowest 2", "lowest 20")
    assert re.search(r"Merge 1 of \d+: w e → we", shown(lab)) and not stepper.clock.playing
    stepper.slider.value = 5
    lab.tabs.value = "segmenter"
    lab.corpus.value = "\n".join(reversed(lab.corpus.value.splitlines()))
    lab.tabs.value = "steps"
    assert "Merge 1 of" in shown(lab)


def test_settings_retrain():
    lab = tc.explore.merges(num_merges=8)
    lab.view.stepper.slider.value = 8
    assert "Merge 8 of 8" in shown(lab) and "That is the limit." in shown(lab)
    lab.limit.value = 1
    lab.settings.ties.value = "greatest"
    assert "Merge 1 of 1: r _ → r_" in shown(lab)
    lab.corpus.value = as_lines(corpora.hug().items())
    lab.settings.marks.label = "none"
    assert "u g → ug" in shown(lab) and "count 20" in shown(lab)


@pytest.mark.parametrize("separator", [" ", "\t", ",", ";", ": "])
def test_word_count_lines_with_a_header_and_blank_lines(separator):
    lab = tc.explore.merges()
    lab.corpus.value = f"word{separator}count\n\nab{separator}5\ncd{separator}7\n"
    assert "“word count” lines, skipping “word" in text_of(lab.box.reading)
    assert "12 words, 2 distinct" in text_of(lab.box.reading)
    assert "c d → cd" in shown(lab)


def test_documents_are_read_as_running_text():
    lab = tc.explore.merges(iter(["to be or", "not to be"]))
    assert text_of(lab.box.reading) == "Read as running text: 6 words, 4 distinct."


@pytest.mark.parametrize(
    "view", [VIEWS[0], *(pytest.param(view, marks=pytest.mark.rerun) for view in VIEWS[1:])]
)
@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("", "is empty"),
        (" \n", "has no words"),
        ("low 0", "has no words"),
        ("low 5\nnew 2\noops", "Line 3, 'oops'"),
        ("low -5", "not negative"),
        ("ab " * 70_000, "limit is 200,000"),
        ("a" * 401, "Break it up"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_corpus_gets_a_message_and_the_lab_goes_on(view, typed, message):
    lab = tc.explore.merges(view=view)
    before, good = shown(lab), lab.corpus.value
    lab.corpus.value = typed
    assert message in text_of(lab.message) and lab.output.value == ""
    lab.corpus.value = good
    assert shown(lab) == before


@pytest.mark.parametrize(
    ("view", "expected"),
    [
        ("steps", "The start."),
        ("your_turn", "Finished."),
        ("side_by_side", "never part"),
        ("family_tree", "Your word is"),
        ("segmenter", "Both methods give"),
    ],
)
def test_no_merges_at_all(view, expected):
    assert expected in shown(tc.explore.merges("a b", view=view, word="a", end_of_word=None))
    assert expected in shown(tc.explore.merges(view=view, num_merges=0))


def test_a_bad_word_is_explained_and_leaves_the_step_on_display():
    lab = tc.explore.merges()
    lab.word.value = "  "
    assert "only spaces" in shown(lab) and "Merge 1 of 16" in shown(lab)
    lab.tabs.value = "family_tree"
    assert "only spaces" in shown(lab) and "took 5 merges" in shown(lab)
    lab.tabs.value = "segmenter"
    assert "only spaces" in text_of(lab.message)


def test_no_merge_crosses_from_one_of_your_words_to_the_next():
    assert "Your word, so far\nn e w er _ l o w e _ r _" in shown(
        tc.explore.merges(word="newer lowe r")
    )


def test_your_turn_gives_nothing_away():
    """Corpora with different answers offer the same buttons, and differ only in word counts."""
    a = tc.explore.merges({"ab": 7, "cd": 2}, view="your_turn", end_of_word=None)
    b = tc.explore.merges({"ab": 2, "cd": 7}, view="your_turn", end_of_word=None)
    assert [x.description for x in offered(a)] == [x.description for x in offered(b)]
    assert re.sub(">[27]<", "", a.snapshot().source) == re.sub(
        ">[27]<", "", b.snapshot().source.replace("ab 2 ↵ cd 7", "ab 7 ↵ cd 2")
    )
    assert "9" not in shown(tc.explore.merges(view="your_turn")).replace("96 tokens", "")


def test_your_turn_takes_either_side_of_a_tie_as_right():
    lab = tc.explore.merges(view="your_turn")
    pick(lab, "r + _")
    assert "Right." in shown(lab) and "would take the pair seen first: e r" in shown(lab)
    pick(lab, "e + r")
    assert "would take the pair seen first: yours." in shown(lab)
    lab.view.go_on.click()
    pick(lab, "er + _")
    assert "no other pair has as much" in shown(lab) and "2 of 2 right" in shown(lab)


def test_your_turn_plays_on_from_a_wrong_pick_and_undoes_it():
    lab = tc.explore.merges(view="your_turn")
    opening = shown(lab)
    pick(lab, "s + t")
    assert "Not the best. s t has count 2, but e r has count 9." in shown(lab)
    assert "94 tokens long: 7 more than the trainer's 87" in shown(lab)
    lab.view.go_on.click()
    assert "Merge 2:" in shown(lab) and "l o w e st _" in shown(lab)
    pick(lab, "e + r")
    assert "1 of 2 right" in shown(lab)
    lab.view.undo.click()
    assert "Merge 2:" in shown(lab)
    lab.view.undo.click()
    assert shown(lab) == opening and lab.view.undo.disabled and lab.view.go_on.disabled


def test_your_turn_calls_the_best_pair_tied_only_if_it_is():
    lab = tc.explore.merges(view="your_turn")
    pick(lab, "w + i")
    assert shown(lab).count("◀ tied") == 2 and "◀ best" not in shown(lab)
    lab.corpus.value = lab.corpus.value.replace("lowest 2", "lowest 20")
    pick(lab, "w + i")
    assert re.search(r"w e \| 26 \| +◀ best", shown(lab)) and "tied" not in shown(lab)


@pytest.mark.parametrize("corpus", [corpora.low(), {"abcdefghij": 2, "xy": 1}])
def test_your_turn_marks_the_pick_and_accounts_for_each_pair_once(corpus):
    lab = tc.explore.merges(corpus, view="your_turn")
    for button, (left, right) in zip(offered(lab), lab.view.choices, strict=True):
        button.click()
        table = shown(lab).partition("Pairs before your merge")[2]
        assert re.search(rf"{left} {right} \| \d+ \| +◀ your pick", table)
        more = re.search(r"(\d+) more", table)
        listed = re.findall(r"[a-z] [a-z_](?: \| )?\d+", table)
        assert len(listed) + (int(more[1]) if more else 0) == len(lab.view.choices)


def test_your_turn_ends_and_starts_over():
    lab = tc.explore.merges("ab", view="your_turn", end_of_word=None)
    pick(lab, "a + b")
    lab.view.go_on.click()
    assert "Every word is one token." in shown(lab) and not offered(lab)
    lab.view.restart.click()
    assert "Merge 1:" in shown(lab) and len(offered(lab)) == 1


def test_side_by_side_marks_where_tie_rules_part():
    lab = tc.explore.merges(view="side_by_side")
    assert "The runs part at merge 1." in shown(lab)
    assert "A takes e r with count 9" in shown(lab) and "B takes r _ with count 9" in shown(lab)
    assert "Only in this run: er lo" in shown(lab) and "Only in this run: r_ ow" in shown(lab)
    lab.settings.ties.value = "greatest"
    assert "never part" in shown(lab)


def test_side_by_side_compares_letters_not_marks():
    lab = tc.explore.merges(view="side_by_side", against={"end_of_word": "</w>"})
    assert "never part" in shown(lab)
    lab.rival.marks.label = "none"
    assert "The runs part at merge 2." in shown(lab)
    short = tc.explore.merges("ab", view="side_by_side", against={"end_of_word": None})
    assert "part at merge 2" in shown(short) and "B has no pairs left." in shown(short)


def test_side_by_side_on_wordpiece_scores():
    lab = tc.explore.merges(
        corpora.hug(),
        view="side_by_side",
        word="mug",
        end_of_word="##",
        score="likelihood",
        against={"score": "ratio"},
    )
    assert "A takes ##u ##g with gain 28.018." in shown(lab)
    assert "Your word: [UNK] by longest match" in shown(lab)
    assert "B takes ##g ##s with ratio 1/20." in shown(lab)
    assert "3 | h ##ug → hug" in shown(lab) and "3 | hu ##gs → hugs" in shown(lab)


def test_family_tree():
    lab = tc.explore.merges(view="family_tree")
    lab.view.forward.click()
    assert "low_ took 3 merges: 5, 6, 8" in shown(lab)
    lab.view.back.click()
    assert "took 5 merges: 1, 2, 3, 4, 7" in shown(lab)
    nodes = shown(lab).splitlines()[2:]
    assert nodes[:5] == ["newer_:merge 7", "new:merge 4", "ne:merge 3", "n", "e"]
    lab.limit.value = 8
    assert lab.view.token.value == "newer_"
    lab.limit.value = 2
    assert lab.view.token.value == "er_"


def test_a_very_deep_family_tree_is_cut_short():
    word = "".join(map(chr, range(0x4E00, 0x4E00 + 400)))
    lab = tc.explore.merges(word, view="family_tree")
    lab.view.token.value = word + "_"
    assert "took 400 merges" in shown(lab) and "⋮" in shown(lab)


def test_segmenter_beside_longest_match():
    lab = tc.explore.merges(view="segmenter")
    assert "They differ. Merges give low er_ and longest match lowe r _" in shown(lab)
    lab.view.stepper.slider.value = 1
    assert "1 | e r | l o w er _" in shown(lab) and "l o w er_" not in shown(lab)
    assert "lower_ | lowe\nr_ | ?" in shown(lab)
    lab.limit.value = 8
    assert "Both methods give low er_" in shown(lab)
    lab.word.value = "lox"
    assert "Merges give lo [UNK] _ and longest match [UNK]" in shown(lab)


@pytest.mark.rerun
def test_real_text_shows_only_the_part_that_changed(real_text):
    lab = tc.explore.merges(real_text, num_merges=10**6)
    left, right = tc.BPE.train(real_text, 1000).merges[-1]
    lab.view.stepper.slider.value = 1000
    assert f"Merge 1,000 of 1,000: {left} {right} → {left}{right}" in shown(lab)
    assert "It changed" in shown(lab)
    for view in VIEWS:
        lab.tabs.value = view
        assert shown(lab) and len(lab.snapshot().source) < 60_000


def test_of_many_pairs_twenty_are_offered_with_a_best_one_among_them():
    lab = tc.explore.merges({"abcdefghijklmnopqrstuvwx": 1, "yz": 2}, view="your_turn")
    assert len(lab.view.choices) == 20 and lab.view.choices == sorted(lab.view.choices)
    assert ("y", "z") in lab.view.choices


@pytest.mark.parametrize("language", ["English", "Japanese", "Thai"])
def test_on_many_words_the_answer_follows_from_the_words_on_show(language):
    lab = tc.explore.merges(corpora.passages()[language], view="your_turn")
    rows = re.findall(r"^(\d+) \| (.+)", shown(lab).replace("◌", ""), re.MULTILINE)
    on_show = {tuple(symbols.split()): int(count) for count, symbols in rows}
    assert f"uses only {len(on_show)} of the" in shown(lab) and sum(map(len, on_show)) <= 60
    [(pair, count)] = count_pairs(on_show).most_common(1)
    lab.view.buttons[lab.view.choices.index(pair)].click()
    assert "Right." in shown(lab) and f"has count {count}" in shown(lab)


def test_the_game_goes_on_when_more_merges_are_allowed_but_not_under_other_rules():
    lab = tc.explore.merges(view="your_turn", num_merges=1)
    pick(lab, "e + r")
    lab.view.go_on.click()
    assert "all the merges allowed" in shown(lab)
    lab.limit.value = 5
    assert "Merge 2:" in shown(lab) and "1 of 1 right" in shown(lab)
    lab.settings.score.value = "ratio"
    assert "Merge 1:" in shown(lab)


@pytest.mark.parametrize("undo", [False, True])
def test_the_first_pick_counts(undo):
    lab = tc.explore.merges(view="your_turn")
    pick(lab, "s + t")
    if undo:
        lab.view.undo.click()
    pick(lab, "e + r")
    assert "0 of 1 right. It is your first pick that counts." in shown(lab)
    lab.view.go_on.click()
    assert "Merge 2:" in shown(lab) and "0 of 1 right" in shown(lab)
    lab.view.restart.click()
    pick(lab, "e + r")
    assert "1 of 1 right" in shown(lab)


def test_two_unks_agree():
    lab = tc.explore.merges(view="segmenter", end_of_word=None, word="a")
    assert "Both methods give [UNK]" in shown(lab)


def test_the_family_tree_shows_your_word_beside_the_chosen_token():
    lab = tc.explore.merges(view="family_tree")
    assert shown(lab).startswith("newer_ took") and "Your word is 2 tokens: low er_" in shown(lab)
    lab.word.value = "widest"
    assert "Your word is 5 tokens: wid e s t _" in shown(lab)
    assert "wid:merge 10\nwi:merge 9\nw\ni\nd" in shown(lab)


def test_play_at_the_end_starts_again():
    stepper = tc.explore.merges(step=16).view.stepper
    stepper.play.value = True
    assert (stepper.at, stepper.clock.playing) == (0, True)


def test_all_merges_can_be_paged_and_searched():
    lab = tc.explore.merges(corpora.passages()["English"], view="all_merges", num_merges=45)
    lab.view.pages.slider.value = 3
    assert re.findall(r"^\d+", shown(lab), re.MULTILINE) == ["45", "41", "42", "43", "44", "45"]
    lab.corpus.value = as_lines(corpora.low().items())
    assert "1 | e r → er | 9 | 87" in shown(lab)
    for query, numbers in [("new", [4, 7, 16]), ("7", [7]), ("x", []), ("99", [])]:
        lab.view.search.value = query
        assert f"Found {len(numbers)} of 16" in shown(lab)
        assert re.findall(r"^\d+(?= \|)", shown(lab), re.MULTILINE) == list(map(str, numbers))


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"corpus": b"low"}, TypeError, "Decode it first"),
        ({"corpus": 5}, TypeError, "must be a str"),
        ({"corpus": [5]}, TypeError, "Each document"),
        ({"corpus": {"low": -1}}, ValueError, "0 or more"),
        ({"corpus": "gpt2"}, ValueError, r"pass tc.pretrained\('gpt2'\)"),
        ({"corpus": "openai-community/gpt2"}, ValueError, "pass tc.pretrained"),
        ({"view": "tree"}, ValueError, "'family_tree'"),
        ({"word": 5}, TypeError, "word must be a str"),
        ({"num_merges": -1}, ValueError, "0 or more"),
        ({"end_of_word": ""}, ValueError, "can't be empty"),
        ({"end_of_word": 5}, TypeError, "end_of_word must be a str"),
        ({"tie_break": "last"}, ValueError, "'greatest'"),
        ({"score": "pmi"}, ValueError, "'ratio'"),
        ({"symbols": "bits"}, ValueError, "'bytes'"),
        ({"split": "gpt3"}, ValueError, "'gpt2'"),
        ({"keep_spaces": "yes"}, TypeError, "True or False"),
        ({"symbols": "bytes", "end_of_word": "##"}, ValueError, "Leave end_of_word out"),
        ({"read_as": "csv"}, ValueError, "'counts'"),
        ({"step": -1}, ValueError, "0 or more"),
        ({"step": 1, "view": "your_turn"}, ValueError, "has no steps"),
        ({"corpus": tc.WordPiece.train("ab")}, TypeError, "doesn't cut text by merges"),
        ({"corpus": tc.BPE.train("ab"), "score": "ratio"}, ValueError, "has its settings"),
        ({"corpus": tc.BPE.train("ab"), "view": "your_turn"}, ValueError, "'all_merges'"),
        ({"against": "ratio"}, TypeError, "must be a dict"),
        ({"against": {"ties": "first"}}, ValueError, "'tie_break'"),
        ({"against": {"score": "pmi"}}, ValueError, "'ratio'"),
    ],
)
def test_bad_arguments(arguments, error, message):
    with pytest.raises(error, match=message):
        tc.explore.merges(**arguments)


def test_a_models_name_can_be_a_corpus_if_that_is_meant():
    assert "g p → gp" in shown(tc.explore.merges("gpt2", read_as="text"))


def test_a_header_is_skipped_and_the_learner_is_told():
    lab = tc.explore.merges("word,count\nlow,5\nnew,2")
    assert "skipping “word,count”: 7 words, 2 distinct" in text_of(lab.box.reading)
