"""The merge lab on a tokenizer that is already trained."""

import re

import pytest
import tokenizers
from hypothesis import given
from hypothesis import strategies as st

import tokcourse as tc
from tests.support.merge_labs import shown, text_of
from tests.support.odd_merges import odd_merges, tokenizer_of
from tokcourse.explore.merge_lab.tokenizer_lab import Trained
from tokcourse.text import corpora

SENTENCE = "Zoë's  strawberry costs 1234 茶!"


def cut(tok, text):
    return [tok.vocab[i] for i in tok.encode(text)]


@given(odd_merges(), st.text("ab ", max_size=20), st.integers(0, 25))
def test_any_list_of_merges_is_replayed_as_its_tokenizer_would(merges, text, number):
    tok = tokenizer_of(dict.fromkeys(merges))
    run = Trained(tok)
    assert run.cut(text, len(merges)) == cut(tok, text)
    assert run.cut(text, number) == cut(run.tokenizer(number), text)


@pytest.mark.parametrize("kind", [tc.BPE, tc.ByteBPE])
def test_each_step_has_the_tokenizer_that_fewer_merges_would_give(kind):
    def trained(merges):
        return kind.train(corpora.low(), merges, standardize=["lowercase"])

    lab = tc.explore.merges(trained(8), word="LOWER")
    assert [label for label, _ in lab.tabs.options] == [
        "Steps",
        "Family tree",
        "Segmenter",
        "All merges",
    ]
    for merges in range(9):
        lab.view.merges.value = merges
        assert lab.tokenizer.vocab.tokens == trained(merges).vocab.tokens
        assert f"{len(trained(merges).encode('LOWER'))} token" in shown(lab)
        names = {}
        exec(lab.python(), names)
        assert names["merges"] == lab.tokenizer.merges == trained(merges).merges
    assert "of 3:" in shown(tc.explore.merges(trained(8), num_merges=3))


def test_the_two_sliders_follow_each_other():
    lab = tc.explore.merges(tc.BPE.train(corpora.low(), 8), step=0)
    stepper, merges = lab.view.stepper, lab.view.merges
    visited = []
    for _ in range(4):
        stepper.forward.click()
        visited.append(merges.value)
    assert visited == [1, 2, 5, 6] and "No later merge" in shown(lab)
    merges.value = 4
    assert stepper.at == 2 and "ne w → new\nIt finds nothing to join" in shown(lab)
    lab.word.value = ""
    lab.word.value = "newer"
    assert merges.value == 8 and "1 token, from 6" in shown(lab)


def test_a_tokenizer_with_no_merges(tmp_path):
    lab = tc.explore.merges(tc.ByteBPE.train("a", 0))
    for _, view in lab.tabs.options:
        lab.tabs.value = view
        assert shown(lab)
        lab.save(tmp_path / "view.svg")


@pytest.mark.hub
def test_gpt2(real, tmp_path):
    gpt2 = real("openai-community/gpt2")
    lab = tc.explore.merges(gpt2, word=" strawberry", step=1)
    assert "Merge 8 of 50,000: e r → er" in shown(lab)
    lab.view.merges.value = 20_000
    assert "\n␣straw berry\n" in shown(lab)
    assert lab.tokenizer.encode(" strawberry") == gpt2.encode(" straw") + gpt2.encode("berry")
    lab.tabs.value = "family_tree"
    assert "␣strawberry:merge 40,981\n␣straw:merge 14,532" in shown(lab)
    lab.tabs.value = "all_merges"
    lab.view.search.value = "strawberr"
    assert len(re.findall("→ ␣strawberr(y|ies)", shown(lab))) == 2
    lab.view.search.value = "50,000"
    assert "␣g azed → ␣gazed" in shown(lab)
    for query, token in [("Ġstraw", "␣straw"), ("E3", "‹E3›"), ("↵", "↵↵"), ("␣tea", "␣tea")]:
        lab.view.search.value = query
        assert re.search(rf"→ \S*{token}", shown(lab))


@pytest.mark.hub
def test_gpt2_as_it_opens_is_saved_whole_and_its_line_of_python_runs(real, tmp_path):
    gpt2, names = real("openai-community/gpt2"), {"tc": tc}
    lab = tc.explore.merges(gpt2, word=" strawberry", step=0)
    lab.save(tmp_path / "gpt2.json")
    assert "50,000 merges in all" in text_of(lab.saving.status)
    text = f"{SENTENCE}<|endoftext|>"
    assert tc.load(tmp_path / "gpt2.json").encode(text, True) == gpt2.encode(text, True)
    lab.view.stepper.forward.click()
    exec(lab.python(), names)
    assert names["merges"] == gpt2.merges[:8]


def test_a_token_that_no_merge_makes_is_a_rule_that_a_saved_file_would_lose(tmp_path):
    tc.export(tc.ByteBPE.train("te", 1), tmp_path / "ranks", "tiktoken")
    with (tmp_path / "ranks").open("a", encoding="ascii") as file:
        file.write("cG90 257\n")  # pot
    lab, names = tc.explore.merges(tc.pretrained(tmp_path / "ranks", "cl100k")), {"tc": tc}
    assert lab.tokenizer.encode("pot") == [257]
    with pytest.raises(ValueError, match="would give other ids"):
        lab.save(tmp_path / "saved.json")
    exec(lab.python(), names)
    assert names["merges"] == [(b"t", b"e")] and not (tmp_path / "saved.json").exists()


@pytest.mark.parametrize("rule", [{"special": False}, {"special": True, "lstrip": True}])
def test_so_is_an_added_token(rule, tmp_path):
    tc.export(tc.ByteBPE.train("te", 1), tmp_path / "tokenizer.json")
    theirs = tokenizers.Tokenizer.from_file(str(tmp_path / "tokenizer.json"))
    theirs.add_tokens([tokenizers.AddedToken("<x>", **rule)])
    theirs.save(str(tmp_path / "tokenizer.json"))
    lab = tc.explore.merges(tc.pretrained(tmp_path / "tokenizer.json"))
    assert lab.tokenizer.encode("te <x>", True) == theirs.encode("te <x>").ids
    with pytest.raises(ValueError, match="would give other ids"):
        lab.save(tmp_path / "saved.json")


@pytest.mark.hub
def test_a_model_with_stages_of_its_own_is_cut_by_them_and_its_other_rules_are_owned_up_to(real):
    pythia = real("EleutherAI/pythia-70m")
    lab = tc.explore.merges(pythia, word="Zoe\u0308 has 12")
    assert cut(lab.tokenizer, lab.word.value) == cut(pythia, lab.word.value)
    assert "rules besides" not in shown(lab)
    lab.word.value = "a    b"  # its file lists runs of spaces as added tokens
    assert "by those it ends with a ␣␣␣␣ b" in shown(lab)
