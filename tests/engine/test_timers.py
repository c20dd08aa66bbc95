from dataclasses import replace

from bot.engine.timers import Timers, timer
from bot.rules.actors.droid import BenchWork, Droid, Journey
from bot.rules.clock import Clock
from bot.rules.gear.item import Item, WareKind
from tests.droids import stock

ARRIVAL, BENCH, GRIT = (
    timer(Droid, field, "a toy")(lambda ctx, droid: None)
    for field in ("journey.arrives", "bench.done", "grit_at")
)
TIMERS = Timers([ARRIVAL, BENCH, GRIT])
ITEM = Item(kind=WareKind.BOLT, name="bolt", each=0)
BUSY = replace(
    stock("R2"),
    journey=Journey(destination="Dune", departed=0, arrives=30),
    bench=(BenchWork(item=ITEM, done=50), BenchWork(item=ITEM, done=40)),
    grit_at=30,
)


def test_a_deadline_is_read_through_values_and_tuples():
    assert [each.due(BUSY) for each in TIMERS] == [30, 40, 30]
    assert [each.due(stock("R2")) for each in TIMERS] == [None, None, None]


def test_a_deadline_can_be_moved_or_cleared():
    assert ARRIVAL.moved(BUSY, 99).journey == Journey(destination="Dune", departed=0, arrives=99)
    assert (ARRIVAL.cleared(BUSY).journey, BENCH.cleared(BUSY).bench) == (None, ())


def test_the_first_goes_by_the_records_own_clock_and_a_tie_by_declaration():
    assert TIMERS.first_due(replace(BUSY, clock=Clock(offset=10))) == (20, ARRIVAL)
    assert TIMERS.first_due(replace(BUSY, clock=Clock(paused_at=0))) is None
