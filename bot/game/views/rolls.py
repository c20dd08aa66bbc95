"""Dice and odds on a card."""

from fractions import Fraction

from bot.model.text import bold, joined, small
from bot.rules.dice.throws import Throw, show_faces
from bot.rules.jobs.skill_tests import Result, SkillTest
from bot.rules.rolls.pools import Pool
from bot.rules.wording import listed


def dice_line(thrown: Throw) -> str:
    return joined(f"🎲 {show_faces(thrown)}", _wild_one_note(thrown))


def result_line(result: Result) -> str:
    verdict = "✅ {} passes {}" if result.passed else "❌ {} misses {}"
    return verdict.format(bold(str(result.throw.total)), result.difficulty)


def result_lines(result: Result) -> list[str]:
    return [result_line(result), small(dice_line(result.throw))]


def pool_line(worker: str, pool: Pool) -> str:
    return joined(f"{worker}, {pool.name} {pool.code}", *pool.sources)


def needs_line(test: SkillTest) -> str:
    return f"Needs {listed(map(str, test.difficulties), 'then')}"


def bar(share: Fraction, cells: int) -> str:
    """Draw a gauge that looks full only at a share of 1, and empty only at 0."""
    filled = max(0, min(cells, round(share * cells)))
    filled = min(max(filled, 1), cells - 1) if 0 < share < 1 else filled
    return "▰" * filled + "▱" * (cells - filled)


def _wild_one_note(thrown: Throw) -> str:
    if not thrown.wild_one:
        return ""
    if thrown.one_counts:
        return f"the wild 1 brings a complication (with the dice removed: {thrown.cancelled})"
    gone = "itself and the highest die" if thrown.others else "itself"
    return f"the wild 1 removes {gone} (with every die: {thrown.counted})"
