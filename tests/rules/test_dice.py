import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules.dice import throws
from bot.rules.dice.throws import Code
from bot.rules.refusal import Refusal
from bot.rules.rolls.difficulty import band, read_difficulty
from bot.rules.rolls.roll_text import RollText, read_code_roll
from tests.droids import faces


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        *(
            (each, "4D+2")
            for each in ("4D+2", "4d+2", "4D + 2", "4d6+2", "4w+2", "4 D+2", " 4D+2 ")
        ),
        *((each, "4D+2") for each in ("3d6+1d6!+2", "3d6+1d6e6+2", "3d6+1dw+2")),
        ("4d+0", "4D"),
        ("4D-1", "4D-1"),
        ("4D−1", "4D-1"),
        ("4D+2-1D", "3D+2"),
        ("4D+5", "4D+5"),
        ("100D", "100D"),
    ],
)
def test_codes_are_read_as_people_and_other_bots_write_them(typed, code):
    assert str(read_code_roll(typed).code) == code


@pytest.mark.parametrize(
    "typed", ["4D+2 to dodge", "4D+2, to dodge", "4D+2 - to dodge", "4D+2 # to dodge"]
)
def test_words_after_a_code_are_a_note(typed):
    assert read_code_roll(typed) == RollText(code=Code(dice=4, flat=2), note="to dodge")


@pytest.mark.parametrize(
    "typed",
    [
        *("", "0", "7", "0D", "-1D", "1D-1D", "99999D", "101D", "4D+1001", "9" * 5000 + "D"),
        *(
            "1d20",
            "4d8",
            "4D+",
            "4D 2",
            "4D*2",
            "4D+2x",
            "4D+1.5",
            "4d6!",
            "1dw+1dw",
            "4d6kh3",
            "٤D",
        ),
        *("4D + blaster", "4D+2 3D", "4 dogs"),
    ],
)
def test_anything_else_is_refused_and_never_half_read(typed):
    with pytest.raises(Refusal):
        read_code_roll(typed)


@settings(derandomize=True, max_examples=300)
@given(st.text("0123456789dDwW+-!e ,x", max_size=12))
def test_whatever_is_accepted_reads_back_as_itself(typed):
    try:
        code = read_code_roll(typed).code
    except Refusal:
        return
    assert read_code_roll(str(code)) == RollText(code=code)
    assert 1 <= code.dice <= 100


def test_one_die_is_only_the_wild_die_and_explodes():
    assert throws.throw(Code(dice=1), faces(6, 6, 2)).total == 14


def test_five_dice_are_five_and_not_six():
    thrown = throws.throw(Code(dice=5), faces(2, 3, 3, 3, 3, 5))
    assert (thrown.wild, thrown.others, thrown.total) == ((2,), (3, 3, 3, 3), 14)


def test_a_wild_one_takes_only_one_of_two_highest_dice():
    thrown = throws.throw(Code(dice=4), faces(1, 5, 5, 2))
    assert (thrown.total, thrown.counted) == (7, 13)
    assert throws.throw(Code(dice=4), faces(1, 5, 5, 2), one_counts=True).total == 13


def test_a_wild_one_alone_leaves_the_pips():
    assert throws.throw(Code(dice=1, flat=1), faces(1)).total == 1


def test_a_one_after_an_explosion_is_just_a_one():
    assert throws.throw(Code(dice=2), faces(6, 1, 4)).total == 11


def test_no_dice_scores_its_pips_with_no_wild_die():
    assert throws.throw(Code(flat=2), faces()).total == 2


def test_a_character_point_explodes_and_is_never_removed():
    thrown = throws.throw(Code(dice=2), faces(1, 3))
    assert throws.with_character_point(thrown, faces(6, 5)).total == 11
    assert throws.with_character_point(thrown, faces(1)).total == 1


def test_a_bonus_added_later_counts_as_if_thrown_with_the_pool():
    later = throws.with_bonus(throws.throw(Code(dice=2), faces(1, 3)), Code(dice=1), faces(5))
    assert later == throws.throw(Code(dice=3), faces(1, 3, 5))


def test_named_difficulties_and_bands(book):
    names = ("very easy", "Easy", "moderate", "DIFFICULT", "very-difficult", "heroic", "heroic+2")
    assert [read_difficulty(book, name).target for name in names] == [3, 6, 11, 16, 21, 31, 33]
    assert [band(book, total) for total in (0, 1, 5, 6, 15, 20, 30, 31)] == [
        None,
        "Very Easy",
        "Very Easy",
        "Easy",
        "Moderate",
        "Difficult",
        "Very Difficult",
        "Heroic",
    ]
