"""The exact totals and codes at which a job's rules change."""

from dataclasses import replace

import pytest

from bot.data.tables import printed_rules
from bot.rules.book import Book, Settings
from bot.rules.dice.throws import Code
from bot.rules.jobs import attempts
from bot.rules.jobs.attempts import Loss, Mishap, Plan
from bot.rules.jobs.skill_tests import REPAIR, SkillTest
from bot.rules.rolls.difficulty import Difficulty
from bot.rules.rolls.pools import Pool
from tests.droids import faces


def plan_for(code, *targets, loss=Loss.PART):
    difficulties = tuple(Difficulty(target=target) for target in targets)
    test = SkillTest(pool=Pool(name=REPAIR, code=code), difficulties=difficulties)
    return Plan(test, loss, seconds=600)


@pytest.mark.parametrize(("total", "successes"), [(11, 1), (10, 0)])
def test_a_wipe_works_on_a_miss_by_up_to_5(book, total, successes):
    plan = replace(plan_for(Code(flat=total), 16, loss=Loss.NOTHING), slack=5)
    assert attempts.attempt(book, plan, 1, faces()).successes == successes
    assert attempts.odds(book, plan).success == successes


@pytest.mark.parametrize(("total", "seconds"), [(25, 600), (26, 300)])
def test_a_pass_by_10_takes_half_the_time(book, total, seconds):
    plan = plan_for(Code(flat=total), 16)
    results = attempts.attempt(book, plan, 1, faces()).results
    assert attempts.time_taken(book, plan, results) == seconds


@pytest.mark.parametrize(
    ("total", "target", "mishap"),
    [(8, 16, None), (7, 16, Mishap.DESTROYED), (6, 11, None), (5, 11, Mishap.DESTROYED)],
)
def test_on_the_chart_a_part_is_destroyed_only_under_half_its_difficulty(total, target, mishap):
    book = Book(printed_rules(), settings=Settings(install_chart=True))
    plan = plan_for(Code(flat=total), target)
    assert attempts.attempt(book, plan, 1, faces()).mishap is mishap
    assert attempts.odds(book, plan).destroyed == bool(mishap)


def test_a_part_takes_no_second_roll_after_a_miss(book):
    outcome = attempts.attempt(book, plan_for(Code(flat=10), 11, 6), 1, faces())
    assert (len(outcome.results), outcome.successes) == (1, 0)
