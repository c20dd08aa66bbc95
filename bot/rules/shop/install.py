"""Rolling an item in: the plan, its exact odds, and the attempt."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction

from bot.rules.actors.droid import Droid
from bot.rules.book import Book
from bot.rules.dice.odds import chance_without_wild_one, plain_chance
from bot.rules.dice.throws import Code, Die
from bot.rules.gear.item import Item, WareKind
from bot.rules.jobs.effort import is_quick, working_time
from bot.rules.jobs.skill_tests import (
    PoolFor,
    Result,
    SkillTest,
    best_test,
    pass_chance,
    roll_against,
)
from bot.rules.rolls.difficulty import Difficulty
from bot.rules.shop.catalog import WARES
from bot.rules.shop.ware import Loss
from bot.rules.values import replace

BADLY = 10  # on the optional chart, a miss by more than this damages the part


class Mishap(Enum):
    DAMAGED = auto()  # it took 2D damage, and stood it
    DESTROYED = auto()
    SHORT_CIRCUIT = auto()  # destroyed, and the droid takes 4D


@dataclass(frozen=True)
class Plan:
    test: SkillTest
    loss: Loss
    seconds: int  # for one datacard, or for the whole of anything else
    failures: int = 0  # earlier ones, which its difficulties count
    careful: bool = False  # whether the part is safe from mishaps
    column: str = "traitware"  # of the installation hours


@dataclass(frozen=True)
class Odds:
    success: Fraction  # for one datacard, or for the whole of anything else
    destroyed: Fraction = Fraction(0)


@dataclass(frozen=True)
class Jolt:
    """The optional chart's 2D of damage, against a part's Strength of 2D."""

    damage: tuple[int, int]
    strength: tuple[int, int]

    @property
    def margin(self) -> int:
        return sum(self.damage) - sum(self.strength)


@dataclass(frozen=True)
class Attempt:
    results: tuple[Result, ...]
    installed: int  # how many went in
    kept: Item | None = None  # what is left to try again
    mishap: Mishap | None = None
    jolt: Jolt | None = None


def plan(
    book: Book,
    droid: Droid,
    item: Item,
    worker: str,
    pool_for: PoolFor,
    failures: int = 0,
    doublings: int = 0,
    *,
    careful: bool = False,
) -> Plan | None:
    """None where the item takes no roll. The pools already have the dice of any doublings."""
    failures = max(failures, item.failures)
    job = WARES[item.kind].job(book, droid, replace(item, failures=failures) if failures else item)
    if job is None:
        return None

    def time_of(test: SkillTest) -> int:
        printed = sum(working_time(book, it.level or 0, job.column) for it in test.difficulties)
        return job.seconds or printed * job.times

    test = best_test(book, job.methods, worker, pool_for, time_of)
    return Plan(test, job.loss, time_of(test) * 2**doublings, failures, careful, job.column)


def job_name(item: Item) -> str:
    """What a droid's failed tries go by, so that another Move or target is the same job."""
    if item.drive:
        return f"fit {item.drive.kind}"
    if item.kind is WareKind.SENSOR and item.part and item.part.bonuses:
        return "fit search sensor"
    return f"fit {item.name.lower()}"


def time_taken(book: Book, planned: Plan, results: Sequence[Result]) -> int:
    """Of the rolls that were thrown, each of which has its share of the plan's time."""

    def usual(difficulty: Difficulty) -> int:
        return working_time(book, difficulty.level or 0, planned.column)

    whole = sum(map(usual, planned.test.difficulties))
    return sum(
        planned.seconds * usual(it.difficulty) // whole // (2 if is_quick(book, it.margin) else 1)
        for it in results
    )


def odds(book: Book, planned: Plan) -> Odds:
    if planned.loss is not Loss.PART or planned.careful:
        return Odds(pass_chance(book, planned.test))
    reached, destroyed = Fraction(1), Fraction(0)
    for difficulty in planned.test.difficulties:
        one = _odds_of_one_roll(book, planned.test.pool.code, difficulty.target)
        destroyed += reached * one.destroyed
        reached *= one.success
    return Odds(reached, destroyed)


def attempt(
    book: Book, planned: Plan, item: Item, die: Die, rolled: Sequence[Result] = ()
) -> Attempt:
    """It goes on from any rolls that have been made."""
    test, made = planned.test, iter(rolled)

    def roll(difficulty: Difficulty) -> Result:
        return next(made, None) or roll_against(book, test.pool, difficulty, die)

    if planned.loss is Loss.PART:
        return _fit_part(book, planned, item, roll, die)
    results = [roll(test.difficulties[0]) for _ in range(item.count)]
    installed = sum(result.passed for result in results)
    kept = item if planned.loss is Loss.NOTHING and not installed else None
    return Attempt(tuple(results), installed, kept)


def _fit_part(
    book: Book, planned: Plan, item: Item, roll: Callable[[Difficulty], Result], die: Die
) -> Attempt:
    results = []
    for difficulty in planned.test.difficulties:
        results.append(result := roll(difficulty))
        mishap, jolt = (None, None) if planned.careful else _mishap(book, result, die)
        if mishap in (Mishap.DESTROYED, Mishap.SHORT_CIRCUIT):
            return Attempt(tuple(results), 0, None, mishap, jolt)
        if not result.passed:
            kept = replace(item, failures=item.failures + 1)
            return Attempt(tuple(results), 0, kept, mishap, jolt)
    return Attempt(tuple(results), 1)


def _mishap(book: Book, result: Result, die: Die) -> tuple[Mishap | None, Jolt | None]:
    thrown = result.throw
    if not book.settings.install_chart:
        return Mishap.DESTROYED if thrown.wild_one else None, None
    if 2 * thrown.total < result.difficulty.target:
        return Mishap.SHORT_CIRCUIT if thrown.wild_one else Mishap.DESTROYED, None
    if result.margin >= -BADLY:
        return None, None
    jolt = Jolt((die(), die()), (die(), die()))
    harmless = book.number("figures", "harmless margin")
    return Mishap.DESTROYED if jolt.margin > harmless else Mishap.DAMAGED, jolt


def _odds_of_one_roll(book: Book, code: Code, target: int) -> Odds:
    if not book.settings.install_chart:
        return Odds(chance_without_wild_one(code, target), Fraction(bool(code.dice), 6))

    def reaches(total: int) -> Fraction:
        return book.chance(code, total)

    spared = reaches(-(-target // 2))
    damaged = max(Fraction(0), spared - reaches(target - BADLY))
    # Two dice less two dice is four dice less 14.
    ruined = plain_chance(4, 14 + book.number("figures", "harmless margin") + 1)
    return Odds(reaches(target), 1 - spared + damaged * ruined)
