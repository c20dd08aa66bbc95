"""What a job leaves for later: work on the bench, paid parts and failed tries."""

from dataclasses import replace

import pytest

from bot.rules.actors.droid import BenchJob, JobKind
from bot.rules.clock import DAY
from bot.rules.droids.damage import repaired
from bot.rules.jobs.setbacks import failures_at, with_failures
from bot.rules.refusal import Refusal
from bot.rules.sheet import Attribute
from bot.rules.shop.bench import on_bench, waiting, with_work
from tests.droids import stock

REPAIR, WIPE = BenchJob(kind=JobKind.REPAIR, hull=12), BenchJob(kind=JobKind.WIPE)
HARDWIRING = BenchJob(kind=JobKind.HARDWIRING, skill="sensors")


def test_a_repair_clears_its_parts_its_failures_and_only_its_own_job(book):
    droid = stock("R2", hull=20, parts_paid=900, repair_failures=2)
    whole = repaired(book, on_bench(on_bench(droid, REPAIR, 9), WIPE, 9), 0)
    assert whole == on_bench(stock("R2"), WIPE, 9)


def test_a_slow_repair_leaves_the_pips_that_were_lost_since(book):
    rolled_for = {Attribute.TECHNICAL: 1, Attribute.DEXTERITY: 1}
    lost = rolled_for | {Attribute.TECHNICAL: 3, Attribute.STRENGTH: 1}
    droid = stock("R2", sheet=replace(stock("R2").sheet, lost=lost))
    mended = with_work(book, droid, replace(REPAIR, lost=rolled_for), 0)
    assert (mended.hull, mended.sheet.lost) == (48, {Attribute.TECHNICAL: 2, Attribute.STRENGTH: 1})


@pytest.mark.parametrize("job", [REPAIR, WIPE], ids=["repair", "wipe"])
def test_work_is_lost_on_a_droid_that_was_destroyed_meanwhile(book, job):
    with pytest.raises(Refusal):
        with_work(book, stock("R2", hull=0), job, 0)


def test_a_slow_rebuild_brings_a_wreck_back_and_starts_its_recharge(book):
    rebuilt = with_work(book, stock("R2", hull=0, ic=1), replace(REPAIR, hull=48), 100)
    assert (rebuilt.hull, rebuilt.on, rebuilt.recharge_at) == (48, False, 100 + DAY // 6)


def test_hardwiring_one_skill_does_not_hold_up_another():
    droid = on_bench(stock("R2"), HARDWIRING, 9)
    assert waiting(droid, JobKind.HARDWIRING, "sensors")
    assert not waiting(droid, JobKind.HARDWIRING, "search")


@pytest.mark.parametrize("skill", ["sensors", "astrogation"], ids=["gone", "already hardwired"])
def test_hardwiring_is_lost_with_the_dice_that_it_was_for(book, skill):
    with pytest.raises(Refusal):
        with_work(book, stock("R2"), replace(HARDWIRING, skill=skill), 0)


@pytest.mark.parametrize(
    ("now", "failures"), [(30 * DAY - 1, [1, 2]), (30 * DAY, [0, 2]), (40 * DAY, [0, 0])]
)
def test_each_jobs_misses_lapse_30_days_after_its_own_last(book, now, failures):
    droid = with_failures(book, stock("R2"), "pack", 1, 0)
    droid = with_failures(book, droid, "bolt", 1, 0)
    droid = with_failures(book, droid, "bolt", 2, 10 * DAY)
    assert [failures_at(droid, job, now) for job in ("pack", "bolt")] == failures


def test_a_success_forgets_only_its_own_job_and_some_misses_never_lapse(book):
    droid = with_failures(book, stock("R2"), "holocam", 1, 0, lapses=False)
    droid = with_failures(book, with_failures(book, droid, "bolt", 2, 0), "bolt", 0, 0)
    assert (failures_at(droid, "bolt", 0), failures_at(droid, "holocam", 99 * DAY)) == (0, 1)
