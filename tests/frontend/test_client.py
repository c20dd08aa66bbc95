"""The gateway, registration, and servers that come and go."""

import asyncio

import pytest

from bot.frontend.client import Droidbay
from bot.model.kinds import BY_TABLE
from tests.frontend.mail import news, queue
from tests.playing import OPENING

TABLES = ("channels", *BY_TABLE, "entries", "changes", "outbox", "offers")


@pytest.fixture
def no_pause(monkeypatch):
    async def go_on(*_, **__):
        """discord.py waits five seconds before it identifies again."""

    monkeypatch.setattr(Droidbay, "before_identify_hook", go_on)


async def rows(play):
    async with play.database.session() as connection:
        counts = [await connection.fetch(f"SELECT count(*) FROM {it}") for it in TABLES]
    return sum(count for [(count,)] in counts)


def registrations(play):
    return sum(it.method == "PUT" and it.path.endswith("/commands") for it in play.standin.requests)


async def test_commands_are_registered_only_when_they_changed(empty):
    await empty("down 1m")
    assert registrations(empty) == 1
    roll = next(command for command in empty.standin.commands if command["name"] == "roll")
    roll["options"][0]["description"] = "As an older release had it"
    await empty("down 1m\ndown 1m")
    assert registrations(empty) == 2


async def test_commands_are_for_servers_that_have_the_bot(empty):
    places = {(*it["contexts"], *it["integration_types"]) for it in empty.standin.commands}
    assert places == {(0, 0)}  # used in a server, and installed to a server


async def replayed(play, seconds):
    """Award credits while the socket is dead, which the bot finds out that much later."""
    seat, gateway = play.standin.seat("gm"), play.standin.gateway
    play.standin.interactions.deadline = 30  # reconnecting takes real time
    await gateway.drop()
    given = asyncio.create_task(seat.command("gm award", to="pilot", credits=7))
    await asyncio.sleep(0)
    resumed = asyncio.ensure_future(play.host.bot.wait_for("resumed", timeout=30))
    play.table.clock.advance(seconds)
    await resumed
    await play("as pilot")
    assert (gateway.identifies, gateway.resumes) == (1, 1)
    if not given.done():
        given.cancel()
    return list(play.standin.interactions.by_token.values())[-1]


@pytest.mark.parametrize(("seconds", "deferred"), [(0, False), (2, True)])
async def test_a_command_that_a_resume_brings_in_time_runs_once(play, seconds, deferred):
    exchange = await replayed(play, seconds)
    assert (exchange.response_type == 5, await play.credits()) == (deferred, 5007)


async def test_a_replayed_command_that_was_shown_as_failed_is_never_carried_out(play):
    before = await play.state()
    assert not (await replayed(play, 60)).answered
    assert await play.state() == before


async def test_a_permission_mended_during_a_lost_session_releases_its_posts(play, no_pause):
    await play("deny send_messages")
    await queue(play, "News")
    ready = asyncio.ensure_future(play.host.bot.wait_for("ready", timeout=30))
    await play.standin.gateway.drop(resumable=False)
    play.standin.servers.overwrite(play.standin.channel(), send_messages=True)
    await ready
    await play("wait 1m")
    assert (play.standin.gateway.identifies, news(play.standin.channel())) == (2, ["News"])


async def test_a_servers_data_goes_thirty_days_after_the_bots_removal(play):
    await play("/buy item:sensors dice:2")
    play.standin.servers.remove_bot(play.standin.guild())
    kept = await rows(play)
    await play("wait 29d 23h")
    assert await rows(play) == kept
    await play("wait 1h")
    assert await rows(play) == 0


async def test_only_the_server_that_removed_the_bot_is_deleted(play):
    await play(f"server other\n{OPENING}")
    play.standin.servers.remove_bot(play.standin.guild())
    await play("wait 31d")
    assert [it.campaign.guild_id for it in await play.worlds()] == [play.standin.guild("other").id]


async def test_an_outage_deletes_nothing(play):
    play.standin.servers.begin_outage(play.standin.guild())
    await play("wait 31d\ndown 31d")
    play.standin.servers.end_outage(play.standin.guild())
    assert "Box" in await play("/status")


async def test_a_removal_while_stopped_stops_the_timers_and_starts_the_30_days(play):
    await play.table.player.stop_bot()
    play.standin.servers.remove_bot(play.standin.guild())
    await play.table.player.start_bot()
    before = await play.state()
    await play("wait 15d\ndown 14d")
    assert await play.state() == before
    await play("wait 1d")
    assert await rows(play) == 0


async def test_a_removal_during_a_lost_session_counts_too(play, no_pause):
    await play("server other\n/roll 2D")
    ready = asyncio.ensure_future(play.host.bot.wait_for("ready", timeout=30))
    await play.standin.gateway.drop(resumable=False)
    play.standin.servers.remove_bot(play.standin.guild())
    await ready
    await play("wait 30d")
    assert await play.worlds() == []


async def test_another_applications_token_deletes_nothing(play):
    async with play.database.writing() as connection:
        await connection.execute("UPDATE servers SET application_id = 1")
    await play.table.player.stop_bot()
    play.standin.servers.remove_bot(play.standin.guild())
    await play.table.player.start_bot()
    await play("wait 31d\ndown 31d")
    assert await play.droid()


async def test_a_server_with_the_commands_and_no_bot_is_told_to_invite_it(empty):
    guild = empty.standin.guild()
    guild.commands_only = True
    empty.standin.servers.remove_bot(guild)
    assert "can add me: https://" in await empty.refused("/gm setup")


async def test_inviting_the_bot_back_in_time_keeps_the_campaign(play):
    play.standin.servers.remove_bot(play.standin.guild())
    await play("wait 29d")
    play.standin.servers.add_bot(play.standin.guild())
    assert "Box" in await play("wait 31d\n/status")


@pytest.mark.parametrize("outage", [False, True])
async def test_an_invitation_back_while_the_bot_was_stopped_counts(play, outage):
    guild = play.standin.guild()
    play.standin.servers.remove_bot(guild)
    await play("wait 1d")
    await play.table.player.stop_bot()
    play.standin.servers.add_bot(guild)
    guild.unavailable = outage
    play.table.clock.advance(31 * 86400)
    await play.table.player.start_bot()
    assert await play.droid()
