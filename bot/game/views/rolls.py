"""Dice and odds on a card."""

from fractions import Fraction

from bot.model.text import bold, detail
from bot.rules.dice.throws import Throw
from bot.rules.jobs.skill_tests import Result, SkillTest
from bot.rules.rolls.difficulty import Difficulty, level_name
from bot.rules.rolls.pools import Pool
from bot.rules.wording import listed


def dice_line(thrown: Throw) -> str:
    return f"🎲 {dice_in_words(thrown)}"


def dice_in_words(thrown: Throw) -> str:
    """List the dice as they fell, as in "4 1 3 and 6+2 on the Wild Die, plus 2"."""
    others = " ".join(map(str, thrown.others))
    wild = f"{bold('+'.join(map(str, thrown.wild)))} on the Wild Die"
    if not thrown.wild:
        parts = ["no dice"]
    elif not thrown.wild_one:
        parts = [f"{others} and {wild}" if others else wild]
    elif thrown.one_counts:
        parts = [others, f"{'and ' if others else ''}{wild}, which brings a complication"]
    elif others:
        parts = [others, f"but {wild} cancels the {max(thrown.others)}"]
    else:
        parts = [f"{wild}, which counts as 0"]
    parts += (f"{'+'.join(map(str, faces))} for a CP" for faces in thrown.cp_dice)
    if flat := thrown.code.flat:
        parts.append(f"{'plus' if flat > 0 else 'minus'} {abs(flat)}")
    return ", ".join(filter(None, parts))


def wild_one_detail(thrown: Throw) -> str:
    """Give the total under the other rule for a 1 on the Wild Die, in case the GM prefers it."""
    if not thrown.wild_one:
        return ""
    if thrown.one_counts:
        return detail(
            f"If the 1 had cancelled the highest die, the total would be {thrown.cancelled}."
        )
    return detail(f"With every die counted, the total would be {thrown.counted}.")


def needed(difficulty: Difficulty) -> str:
    """Show a difficulty as a number with any name after it, as in "16 (Difficult)"."""
    level = difficulty.level
    return str(difficulty.target) + ("" if level is None else f" ({level_name(level)})")


def result_line(result: Result) -> str:
    mark = "✅" if result.passed else "❌"
    return f"{mark} Rolled {bold(str(result.throw.total))}, needed {needed(result.difficulty)}"


def result_lines(result: Result) -> list[str]:
    return [result_line(result), dice_line(result.throw), wild_one_detail(result.throw)]


def pool_line(worker: str, pool: Pool) -> str:
    sources = f" ({', '.join(pool.sources)})" if pool.sources else ""
    return f"{worker} rolls {pool.name} {pool.code}{sources}"


def needs_line(test: SkillTest) -> str:
    return f"needs {listed(map(needed, test.difficulties), 'and then')}"


def bar(share: Fraction, cells: int, full: str = "▰", empty: str = "▱") -> str:
    """Draw a gauge that looks full only at a share of 1, and empty only at 0."""
    filled = max(0, min(cells, round(share * cells)))
    filled = min(max(filled, 1), cells - 1) if 0 < share < 1 else filled
    return full * filled + empty * (cells - filled)
