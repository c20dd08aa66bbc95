"""Exact chances for a pool with a Wild Die."""

from fractions import Fraction
from math import comb

from bot.rules.dice import Code


def chance(code: Code, target: int, *, one_counts: bool = False) -> Fraction:
    """The chance that the total reaches the target."""
    if target <= 0:
        return Fraction(1)
    need, others = target - code.flat, code.dice - 1
    if not code.dice:
        return Fraction(need <= 0)
    after_one = _ways(others, 6, need - 1) if one_counts else _ways_without_highest(others, need)
    return chance_without_wild_one(code, target) + Fraction(after_one, 6**code.dice)


def chance_without_wild_one(code: Code, target: int) -> Fraction:
    """The chance that the total reaches the target and the Wild Die's first throw isn't a 1."""
    need, others = target - code.flat, code.dice - 1
    if not code.dice:
        return Fraction(need <= 0)
    # Once the Wild Die has exploded this often, any other dice will do, so the sum is finite.
    sure = max(1, -(-(need - others) // 6))
    ways = 6**others
    for sixes in range(sure):
        faces = range(1 if sixes else 2, 6)
        landed = sum(_ways(others, 6, need - 6 * sixes - face) for face in faces)
        ways += landed * 6 ** (sure - sixes - 1)
    return Fraction(ways, 6 ** (others + sure))


def plain_chance(dice: int, target: int) -> Fraction:
    """The chance that dice with no Wild Die among them reach the target."""
    return Fraction(_ways(dice, 6, target), 6**dice)


def show_chance(odds: Fraction) -> str:
    """A percentage that never rounds a risk away, or a hope."""
    if odds in (0, 1):
        return f"{odds * 100}%"
    if odds < Fraction(1, 1000):
        return "under 0.1%"
    return "over 99.9%" if odds > Fraction(999, 1000) else f"{float(odds):.1%}"


def _ways(dice: int, sides: int, target: int) -> int:
    """How many throws reach the target, by inclusion and exclusion over dice past their sides."""
    every: int = sides**dice
    if target <= dice:
        return every
    if target > dice * sides:
        return 0
    terms = range((target - 1 - dice) // sides + 1)
    short = sum(
        (-1 if k % 2 else 1) * comb(dice, k) * comb(target - 1 - k * sides, dice) for k in terms
    )
    return every - short


def _ways_without_highest(dice: int, target: int) -> int:
    if not dice:
        return int(target <= 0)
    return sum(
        _ways(dice, highest, target + highest) - _ways(dice, highest - 1, target + highest)
        for highest in range(1, 7)
    )
