"""Dice and odds on a card."""

from fractions import Fraction

from bot.model.text import bold, joined
from bot.rules.dice import Throw, show_faces
from bot.rules.jobs import Result, SkillTest
from bot.rules.odds import show_chance
from bot.rules.wording import listed


def wild_one_note(thrown: Throw) -> str:
    if not thrown.wild_one:
        return ""
    if thrown.one_counts:
        return f"Wild Die 1: a complication. It would be {thrown.cancelled} with the dice removed."
    gone = "it and the highest die are" if thrown.others else "it is"
    return f"Wild Die 1: {gone} removed. It would be {thrown.counted} if it counted."


def other_total(thrown: Throw) -> str:
    """A short form of `wild_one_note`."""
    if not thrown.wild_one:
        return ""
    if thrown.one_counts:
        return f"a complication; {thrown.cancelled} if removed"
    return f"{thrown.counted} if the 1 counted"


def result_line(result: Result) -> str:
    thrown = result.throw
    verdict = "✅ {} passes {}" if result.passed else "❌ {} misses {}"
    return (
        f"{verdict.format(bold(str(thrown.total)), result.difficulty)} "
        f"({joined(show_faces(thrown), other_total(thrown))})"
    )


def test_lines(worker: str, test: SkillTest) -> list[str]:
    against = listed((str(each) for each in test.difficulties), "then")
    return [
        f"{worker}: {test.pool.name} {test.pool.code} against {against}",
        joined(*test.pool.sources),
    ]


def show_exact_odds(odds: Fraction) -> str:
    """With the fraction too, while that is short enough to mean something."""
    short = 1 < odds.denominator < 10**7
    return f"{show_chance(odds)} ({odds})" if short else show_chance(odds)
