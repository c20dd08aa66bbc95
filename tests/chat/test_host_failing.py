"""A running bot on a full disk, and under a clock that jumps."""

import logging
import time

import pytest

from bot.game import housekeeping
from bot.table.standin import Fault
from db.errors import Damaged
from tests.chat.mail import SEND, news, queue, waiting
from tests.db.troubles import first_page, no_room, scribble

HOUR = 3600
ZAP = "as gm\n/hit droid:Box amount:8 kind:ion"  # IC -4, and a point back every 4 hours


async def test_on_a_full_disk_a_command_says_that_nothing_changed_and_works_later(play):
    await play('/buy item:"simple caller"')
    before = await play.state()
    with no_room():
        turn = await play.table.play("press Buy")
        status = await play("/status")
    [reply], [logged] = turn.messages, turn.faults
    assert (reply.private_to, "nothing changed" in reply.text) == ("pilot", True)
    assert "failing or full" in logged
    assert "Box" in status
    assert await play.state() == before
    await play("press Buy")
    assert (await play.credits(), await play.unbalanced()) == (4900, [])


async def test_a_database_that_cant_grow_says_that_the_disk_is_full(play):
    async with play.database.session() as connection:
        await connection.execute_fetchall("PRAGMA max_page_count = 1")  # that is, no more than now
    [logged] = (await play.table.play(f"/say text:{'🤖' * 1900}")).faults
    assert "is full. Free some space" in logged


async def test_timers_that_fall_due_on_a_full_disk_run_once_there_is_room(play):
    await play(ZAP)
    play.table.clock.now += 9 * HOUR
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
            play.table.clock.now += 600  # past its nonce
            await play.host.bot.scheduler.run_now("timers")
            await play.host.idle()
    assert len(play.table.take_faults()) == 3
    await play("wait 1m")
    assert (news(play.standin.channel()), await waiting(play)) == (["News"], 0)


async def test_damage_that_the_daily_backup_finds_stops_the_writing(play):
    async with play.database.session() as connection:
        await connection.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
    scribble(play.database.path, first_page(play.database.path, "speeches"))
    with pytest.raises(Damaged):
        await housekeeping.back_up(play.host.bot.runner)
    turn = await play.table.play("/roll 3D")
    assert "nothing changed" in turn.messages[0].text
    assert "is damaged" in turn.faults[0]


@pytest.mark.parametrize("stopped", [False, True])
async def test_a_clock_that_goes_back_repeats_no_timer_and_stalls_none(play, caplog, stopped):
    await play(f"{ZAP}\nwait 8h")
    if stopped:
        await play.table.player.stop_bot()
    play.table.clock.now -= 30 * 24 * HOUR
    await (play.table.player.start_bot() if stopped else play.host.bot.scheduler.run_now("timers"))
    assert "clock went back by 30d" in caplog.text
    assert (await play.droid()).ic == -2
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
    assert "Timers are 9d 20h late" in caplog.text
    assert ((await play.droid()).ic, said.count("can be switched on")) == (4, 1)


@pytest.mark.parametrize(("jump", "told"), [(5 * HOUR, "ahead by 5h"), (-5 * HOUR, "back by 5h")])
async def test_a_jump_while_running_is_logged_and_runs_only_what_is_due(
    play, caplog, monkeypatch, jump, told
):
    scheduler, real = play.host.bot.scheduler, time.time
    await play(ZAP)
    play.table.clock.now += jump
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda: real() + jump)
        scheduler.check_clock()
    assert f"clock jumped {told}" in caplog.text
    await scheduler.run_now("timers")
    assert (await play.droid()).ic == (-3 if jump > 0 else -4)
