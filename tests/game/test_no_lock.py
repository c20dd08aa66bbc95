"""Whatever goes wrong with a timer, the campaign stays playable and the GM is told."""

from dataclasses import replace

import pytest

from bot.engine import catch_up, saving
from bot.hosting import maintenance
from bot.hosting.settings import Settings
from bot.model.fights import Fight, Hit
from tests.buttons import tap
from tests.playing import Said
from tests.sheets import RHEA, saved

pytestmark = pytest.mark.slow

PLAYERS = [f"player{number}" for number in range(8)]


@pytest.fixture
async def volley(play, tmp_path):
    """Eight troopers have each hit one of eight players, who all have CP to spend."""
    for name in PLAYERS:
        sheet = saved(tmp_path, RHEA.replace("Rhea Voss", f"Hero {name}"))
        await play(f"as gm\n/character import file:{sheet} owner:{name}\ntap import")
    await play("/droid off droid:Box\n/npc add model:stormtrooper name:Trooper count:8")
    await play("dice 2 2 2 5 5\n/fight start foes:Trooper")
    await play(f"dice {'3 ' * 200}\n/attack target:everyone mod:+4D")
    return play


@pytest.mark.parametrize("pause", ["", "down 61m", "wait 25h"])
async def test_each_of_eight_players_can_answer_a_volley(volley, pause):
    assert len(await volley.records(Hit)) == 8
    card = volley.turns[-1].exchange.message
    await volley(f"{pause}\nas gm")
    for name in PLAYERS:
        await tap(volley.standin.seat(name), "take_hit", card)
    assert await volley.records(Hit) == []


async def test_the_foes_turn_ends_by_itself_while_eight_hits_wait(volley):
    await volley("down 61m")
    [fight] = (await volley.worlds())[0].all(Fight)
    assert fight.side == "crew"


def break_drawing(play, patch):
    registry = play.host.bot.runner.registry
    redraw = registry.hooks.redraw

    def failing(ctx):
        if any(getattr(it, "name", "") == "Box" for it in ctx.ledger.touched.values()):
            raise ValueError
        redraw(ctx)

    patch.setattr(registry, "hooks", replace(registry.hooks, redraw=failing))


def break_saving(play, patch):
    make_change = saving.make_change

    def failing(number, before, after):
        if getattr(after, "name", "") == "Box" and after.ic != before.ic:
            raise ValueError
        return make_change(number, before, after)

    patch.setattr(saving, "make_change", failing)


def break_a_constraint(play, patch):
    write = saving.ledger.append

    async def failing(connection, campaign_id, entries, changes):
        if any("Box recharges" in entry.text for entry in entries):
            await connection.write("INSERT INTO last_alive VALUES (?, 0)", [(2,)])
        await write(connection, campaign_id, entries, changes)

    patch.setattr(saving.ledger, "append", failing)


@pytest.mark.parametrize("sabotage", [break_drawing, break_saving, break_a_constraint])
async def test_one_timer_is_skipped_and_the_rest_of_its_batch_runs(play, monkeypatch, sabotage):
    await play("as gm\n/droid add model:r2 name:Two\n/hit droid:Two amount:3 kind:ion")
    await play("wait 5h\n/hit droid:Box amount:2 kind:ion")
    with monkeypatch.context() as patch:
        sabotage(play, patch)
        play.table.clock.advance(86400)
        turn = await play.line("/roll 2D")
    assert (len(turn.faults), len(await play.entries_of("roll"))) == (1, 1)
    assert "I skipped a recharge (Box)" in Said(turn)
    assert ((await play.droid()).ic, (await play.droid("Two")).ic) == (2, 4)
    now, settings = play.table.clock(), Settings(_env_file=None)
    [fault] = (await maintenance.check(play.database.path, settings, now))[1]
    assert "1 timer failed" in fault
    assert (await maintenance.check(play.database.path, settings, now + 31 * 86400))[1] == []


async def test_commands_work_even_if_a_timer_cannot_be_skipped(play, monkeypatch):
    await play("as gm\n/hit droid:Box amount:2 kind:ion")
    with monkeypatch.context() as patch:
        break_saving(play, patch)
        patch.setattr(catch_up, "hold_before", lambda *_: 1 / 0)
        play.table.clock.advance(86400)
        await play.line("/roll 2D")
    assert len(await play.entries_of("roll")) == 1
    await play("wait 1m")
    assert (await play.droid()).ic == 4
