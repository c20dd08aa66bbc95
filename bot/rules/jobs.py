"""Work on a droid that takes rolls: which skill to use, its odds, and how it went."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import prod

from bot.rules.book import Book
from bot.rules.dice import Die, Throw
from bot.rules.difficulty import Difficulty
from bot.rules.pools import Pool
from bot.rules.refusal import Refusal
from bot.rules.values import plain_value
from bot.rules.wording import listed

ENGINEERING = "droid engineering"
PROGRAMMING = "droid programming"
REPAIR = "droid repair"

PoolFor = Callable[[str], Pool | None]
# For each skill that could do a job, the difficulties that it would have to pass.
Methods = dict[str, Sequence[Difficulty]]


class Unskilled(Refusal):
    """The worker has no skill that the job takes."""


@plain_value
class SkillTest:
    pool: Pool
    difficulties: tuple[Difficulty, ...]


@plain_value
class Result:
    throw: Throw
    difficulty: Difficulty

    @property
    def margin(self) -> int:
        return self.throw.total - self.difficulty.target

    @property
    def passed(self) -> bool:
        return self.margin >= 0


def pass_chance(book: Book, test: SkillTest) -> Fraction:
    each = (book.chance(test.pool.code, difficulty.target) for difficulty in test.difficulties)
    return prod(each, start=Fraction(1))


def best_test(book: Book, methods: Methods, worker: str, pool_for: PoolFor) -> SkillTest:
    tests = [
        SkillTest(pool=pool, difficulties=tuple(difficulties))
        for skill, difficulties in methods.items()
        if (pool := pool_for(skill))
    ]
    if not tests:
        raise Unskilled(f"{worker} has no {listed(methods, 'or')}, which this job takes.")
    return tests[0] if len(tests) == 1 else max(tests, key=lambda test: pass_chance(book, test))


def roll_against(book: Book, pool: Pool, difficulty: Difficulty, die: Die) -> Result:
    thrown = book.throw(pool.code, die)
    return Result(throw=thrown, difficulty=difficulty)
