from fractions import Fraction
from itertools import product

import icepool
import pytest

from bot.rules.dice import throws
from bot.rules.dice.odds import chance, chance_with_points, chance_without_wild_one, show_chance
from bot.rules.dice.throws import Code
from tests.droids import faces


def by_icepool(code, one_counts):
    """Exploding eight deep is exact for any target up to 50."""
    others = code.dice - 1
    rest = others @ icepool.d6
    without_highest = icepool.d6.lowest(others, others - 1) if others > 1 else icepool.Die([0])
    after_one = rest + 1 if one_counts else without_highest
    after_six = 6 + icepool.d6.explode(depth=8) + rest
    return icepool.Die([after_one, *(face + rest for face in range(2, 6)), after_six]) + code.flat


def test_the_worked_example():
    code = Code(dice=5, flat=2)
    assert chance(code, 20) == Fraction(137291, 279936)
    assert chance(code, 20, one_counts=True) == Fraction(148415, 279936)


@pytest.mark.parametrize("one_counts", [False, True])
@pytest.mark.parametrize(("count", "flat"), [(1, 0), (1, 2), (2, -1), (3, 1), (7, 0), (13, 2)])
def test_odds_agree_with_icepool(count, flat, one_counts):
    code = Code(dice=count, flat=flat)
    expected = by_icepool(code, one_counts)
    for target in range(1, 51):
        assert chance(code, target, one_counts=one_counts) == expected.probability(">=", target)


@pytest.mark.parametrize("one_counts", [False, True])
@pytest.mark.parametrize("points", [1, 2, 5])
def test_odds_with_character_points_agree_with_icepool(points, one_counts):
    code = Code(dice=3, flat=1)
    expected = by_icepool(code, one_counts) + points @ icepool.d6.explode(depth=8)
    for target in range(41):
        odds = chance_with_points(code, target, points, one_counts=one_counts)
        assert odds == expected.probability(">=", target)


def test_odds_agree_with_every_throw_of_the_roller():
    # Five faces cover 3D with two explosions, and a third six is past every target tried.
    code = Code(dice=3, flat=1)
    results = [throws.throw(code, faces(*five, 1, 1, 1)) for five in product(range(1, 7), repeat=5)]
    for target in range(1, 20):
        reached = [result for result in results if result.total >= target]
        assert chance(code, target) == Fraction(len(reached), 6**5)
        clean = sum(not result.wild_one for result in reached)
        assert chance_without_wild_one(code, target) == Fraction(clean, 6**5)


def test_no_dice_is_certain_either_way():
    assert [chance(Code(flat=2), target) for target in (2, 3)] == [1, 0]


def test_a_percentage_never_rounds_to_a_certainty():
    shown = [show_chance(Fraction(part, 10**6)) for part in (0, 1, 500_000, 999_999, 10**6)]
    assert shown == ["0%", "under 0.1%", "50.0%", "over 99.9%", "100%"]
