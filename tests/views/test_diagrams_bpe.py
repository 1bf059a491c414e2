"""The diagrams of lessons 00 and 04, and the kit that all diagrams are drawn with."""

import pytest

import tokcourse as tc
from tests.support.diagrams import middle_of, texts
from tokcourse import views as show
from tokcourse.views import drawing as d
from tokcourse.views import markup as m
from tokcourse.views.diagrams import bpe, overview


def lines(drawing):
    return [shape for shape in drawing.shapes if shape.is_arrow]


@pytest.mark.parametrize(("arrange", "way"), [(d.beside, (20, 0)), (d.below, (0, 20))])
def test_an_arrow_spans_the_gap_between_two_parts(arrange, way):
    parts = [d.box(30, 30, m.GREY), d.box(30, 30, m.GREY)]
    [arrow] = lines(d.linked(arrange(*parts, gap=26), parts, sideways=arrange is d.beside))
    assert (arrow.width, arrow.height) == way


def test_a_grid_lines_up_its_columns_and_rows():
    cells = [[d.box(10, 10, m.GREY), d.box(40, 20, m.GREY)], [d.box(30, 10, m.GREY), d.Drawing()]]
    drawing = d.grid(cells, gap=(5, 2), align=[1])
    places = [d.at(drawing, cell) for row in cells for cell in row]
    assert places == [(25, 10), (55, 10), (15, 27), (55, 27)]


def test_the_pipeline_marks_the_stage_asked_for():
    diagram = show.pipeline("look up", subwords=False)
    assert middle_of(diagram, "we are here")[0] == pytest.approx(middle_of(diagram, "look up")[0])
    with pytest.raises(ValueError, match="no stage 'cut into subwords'"):
        show.pipeline("cut into subwords", subwords=False)


def test_the_pipeline_shows_what_the_given_tokenizer_does():
    shown = texts(show.pipeline(tok=tc.ByteBPE.train("A ab ab", 1), text="A ab"))
    assert shown.count("A ab") == 2 and {"␣ab", "␣a", "[65, 256, 98]"} <= set(shown)
    assert {"hot teapot", "teapot", "tea", "pot"} <= set(texts(show.pipeline()))


def test_the_letters_lead_to_the_tokenizers_own_ids():
    tok = tc.ByteBPE.train("ab ab abc", 1)
    diagram = overview.letters_to_ids(tok, "abc", "b")
    assert texts(diagram).count("ab") == 1 and {"256", "99"} <= set(texts(diagram))
    assert "256, 99" in diagram.alt


def test_the_sliding_frame_meets_every_pair():
    diagram = bpe.sliding_pair("aab", 4)
    assert texts(diagram).count("counts 4 more") == 2 and "a a, a b" in diagram.alt


def test_each_old_symbol_goes_into_one_new_one():
    diagram = bpe.merging("aaab", ("a", "a"))
    assert [line.colour for line in lines(diagram.drawing)] == [m.ORANGE] * 2 + [m.GREY] * 2
    assert "3 symbols aa a b" in diagram.alt


def test_the_halves_and_the_replay_follow_the_corpus():
    assert {"1. t e", "2. te a", "tea"} <= set(texts(bpe.two_halves({"tea": 2}, 2, "steam")))
    replay = bpe.replay("steam", [("t", "e"), ("x", "y"), ("te", "a")])
    assert texts(replay).count("not there") == 1 and "merge 3 gives s tea m _" in replay.alt


def test_only_the_words_that_a_merge_changes_get_an_arrow():
    diagram = bpe.rewriting(tc.BPE.trace({"tea": 2, "pot": 1, "ten": 1}, 1)[0])
    assert len(lines(diagram.drawing)) == 2 and texts(diagram).count("te") == 2


def test_cuts_of_one_text_end_at_the_same_place():
    shapes = bpe.cuts({"a": ["t", "e", "a"], "b": ["te", "a"]}).drawing.shapes
    ends = [round(shape.x + shape.width, 3) for shape in shapes if shape.border]
    assert ends[1:3] == ends[3:]
