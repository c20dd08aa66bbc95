import pytest

from bot.rules.cells import CellKind, plain_form
from bot.rules.clock import read_duration
from bot.rules.names import pick, suggest
from bot.rules.refusal import Refusal

DROIDS = [((name,), name) for name in ("Box", "Box Two", "R2-D2", "Šárka", "箱")]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("box", "Box"),
        ("BOX  two", "Box Two"),
        ("two", "Box Two"),
        ("r2d2", "R2-D2"),
        ("šár", "Šárka"),
        ("箱", "箱"),
    ],
)
def test_names_match_loosely(typed, name):
    assert pick(typed, DROIDS, "droid") == name


@pytest.mark.parametrize(
    ("typed", "told"),
    [("bo", "could be Box or Box Two"), ("boxx", "Did you mean Box"), ("", "Choose from")],
)
def test_a_name_that_fits_several_or_none_gets_the_candidates(typed, told):
    with pytest.raises(Refusal, match=told):
        pick(typed, DROIDS, "droid")


def test_suggestions_put_the_start_of_a_word_first():
    assert suggest("pair", ["droid repair", "pairing"], 25) == ["pairing", "droid repair"]


@pytest.mark.parametrize(
    ("kind", "typed", "plain"),
    [
        *(
            (CellKind.CREDITS, each, "1200")
            for each in ("1200", "1,200", "1 200", "1,200 credits", "1200.00")
        ),
        *((CellKind.FACTOR, each, "1.5") for each in ("1.5", "x1.5", "1,5", "1.50")),
        (CellKind.FACTOR, "10", "10"),
        (CellKind.HOURS, "1 week", "168"),
        (CellKind.DIFFICULTY, "very difficult", "Very Difficult"),
        (CellKind.AVAILABILITY, "3, r", "3,R"),
        (CellKind.DICE, "4d + 2", "4D+2"),
    ],
)
def test_cells_are_read_as_people_type_them(kind, typed, plain):
    assert plain_form(kind, typed) == plain


@pytest.mark.parametrize(
    ("kind", "typed"),
    [
        (CellKind.CREDITS, "1.200"),
        (CellKind.CREDITS, "-5"),
        (CellKind.FACTOR, "1,500"),
        (CellKind.HOURS, "0"),
        (CellKind.COUNT, "0"),
    ],
)
def test_an_ambiguous_or_impossible_cell_is_refused(kind, typed):
    with pytest.raises(Refusal):
        plain_form(kind, typed)


def test_a_duration_needs_its_unit():
    assert read_duration("4h30m") == 16200
    for typed in ("90", "4:30", "-3d", "2 years", "soon"):
        with pytest.raises(Refusal):
            read_duration(typed)
