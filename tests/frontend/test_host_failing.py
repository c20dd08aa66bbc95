"""A running bot on a full disk, and under a clock that jumps."""

import asyncio
import logging
import time
from dataclasses import replace

import pytest

from bot.engine import housekeeping
from bot.simulator.standin import Fault
from db.errors import Damaged
from tests.db.troubles import first_page, no_room, scribble
from tests.frontend.mail import SEND, news, queue, waiting

HOUR = 3600
ZAP = "as gm\n/hit droid:Box amount:8 kind:ion"  # IC -4, and a point back every 4 hours


async def test_on_a_full_disk_a_command_says_that_nothing_changed_and_works_later(play):
    await play('/buy item:"simple caller"')
    before = await play.state()
    with no_room():
        turn = await play.line("tap buy")
        status = await play("/status")
    [reply], [logged] = turn.messages, turn.faults
    assert (reply.private_to, "nothing changed" in reply.text) == ("pilot", True)
    assert "failing or full" in logged
    assert "Box" in status
    assert await play.state() == before
    await play("tap buy")
    assert (await play.credits(), await play.unbalanced()) == (4900, [])


async def test_a_database_that_cant_grow_says_that_the_disk_is_full(play):
    async with play.database.session() as connection:
        await connection.fetch("PRAGMA max_page_count = 1")  # that is, no more than now
    [logged] = (await play.line(f"/say text:{'🤖' * 1900}")).faults
    assert "is full. Free some space" in logged


async def test_timers_that_fall_due_on_a_full_disk_run_once_there_is_room(play):
    await play(ZAP)
    play.table.clock.advance(9 * HOUR)
    with no_room():
        await play.host.bot.scheduler.run_now("timers")
    assert "full" in play.table.take_faults()[0]
    await play("wait 1m")
    assert (await play.droid()).ic == -2


async def test_a_post_is_not_sent_again_while_its_delivery_cant_be_saved(play):
    play.standin.inject(Fault(*SEND, status=429, retry_after=60))
    await queue(play, "News")
    with no_room():
        for _ in range(3):
            play.table.clock.advance(600)  # past its nonce
            await play.host.bot.scheduler.run_now("timers")
            await play.host.idle()
    assert len(play.table.take_faults()) == 3
    await play("wait 1m")
    assert (news(play.standin.channel()), await waiting(play)) == (["News"], 0)


async def test_damage_that_the_daily_backup_finds_stops_the_writing(play):
    async with play.database.session() as connection:
        await connection.fetch("PRAGMA wal_checkpoint(TRUNCATE)")
    scribble(play.database.path, first_page(play.database.path, "speeches"))
    with pytest.raises(Damaged):
        await housekeeping.back_up(play.host.bot.runner)
    turn = await play.line("/roll 3D")
    assert "nothing changed" in turn.messages[0].text
    assert "is damaged" in turn.faults[0]


@pytest.mark.parametrize("stopped", [False, True])
@pytest.mark.parametrize(("days", "told"), [(-7, "7 days slow"), (365, "365 days fast")])
async def test_a_wrong_clock_on_the_host_changes_nothing(play, caplog, stopped, days, told):
    await play("server other\nas gm\n/gm setup\nserver table")
    play.standin.servers.remove_bot(play.standin.guild("other"))
    await play(f"{ZAP}\nwait 8h\nas pilot\n/buy item:simple caller")
    before = await play.state()
    for error in (days, -days):
        play.table.clock.now += error * 24 * HOUR
        await play("down 0s\nwait 1s" if stopped else "wait 1s")
        assert await play.state() == before
    assert f"The host's clock is {told}" in caplog.text
    assert "buys" in await play("tap buy\n/log")
    await play("wait 3h 59m 57s")
    assert (await play.droid()).ic == -2
    await play("wait 1s")
    assert (await play.droid()).ic == -1


async def test_timers_keep_their_time_while_the_hosts_clock_stays_wrong(play):
    play.table.clock.now += 50 * 24 * HOUR
    await play(f"{ZAP}\nwait 8h")
    assert (await play.droid()).ic == -2


async def test_an_entry_that_was_dated_by_a_fast_clock_stalls_no_timer(play):
    await play(f"{ZAP}\nwait 8h")
    await play.table.player.stop_bot()
    play.table.clock.advance(-30 * 24 * HOUR)
    await play.table.player.start_bot()
    await play("wait 3h 59m")
    assert (await play.droid()).ic == -2
    await play("wait 1m")
    assert (await play.droid()).ic == -1


async def test_a_post_that_was_put_off_isnt_stranded_by_a_clock_that_goes_back(play):
    play.standin.inject(Fault(*SEND))
    await queue(play, "News")
    play.table.clock.now -= 24 * HOUR
    await play("wait 1m")
    assert news(play.standin.channel()) == ["News"]


async def test_a_clock_that_went_ahead_while_stopped_is_an_outage(play, caplog):
    caplog.set_level(logging.INFO, "bot")
    said = await play(f"{ZAP}\ndown 10d")
    assert "Timers are 9 days 20 hours late" in caplog.text
    assert ((await play.droid()).ic, said.cards.count("can be switched on")) == (4, 1)


async def test_a_jump_back_wakes_the_scheduler_that_would_sleep_through_it(play, monkeypatch):
    monkeypatch.setattr("bot.frontend.scheduler.TICK", HOUR)  # so that no ordinary tick helps
    play.host.config = replace(play.host.config, scheduler_paused=False)
    await play("down 0s")
    scheduler, real = play.host.bot.scheduler, time.time
    await play(ZAP)
    play.table.clock.advance(5 * HOUR)
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda: real() - 5 * HOUR)
        scheduler.check_clock()
    async with asyncio.timeout(60):
        while (await play.droid()).ic != -3:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    await play.host.idle()
