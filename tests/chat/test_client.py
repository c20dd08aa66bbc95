"""The gateway, registration, and servers that come and go."""

import asyncio

import pytest

from bot.chat.client import Droidbay
from db import records
from tests.chat.mail import news, queue
from tests.playing import OPENING

TABLES = ("campaigns", "channels", *records.TABLES, "entries", "changes", "outbox", "offers")


async def rows(play):
    async with play.database.session() as connection:
        counts = [await connection.execute_fetchall(f"SELECT count(*) FROM {it}") for it in TABLES]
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


async def test_a_command_given_while_the_socket_is_down_runs_once_after_the_resume(play):
    gateway = play.standin.gateway
    play.standin.interactions.deadline = 30
    await gateway.drop()
    exchange = await play.standin.seat("pilot").command("roll", what="3D")
    assert exchange.message.private_to is None
    assert (gateway.identifies, gateway.resumes) == (1, 1)
    assert sum(entry.action == "roll" for entry in await play.entries()) == 1


async def test_a_permission_mended_during_a_lost_session_releases_its_posts(play, monkeypatch):
    async def no_pause(*_, **__):
        """discord.py waits five seconds before it identifies again."""

    monkeypatch.setattr(Droidbay, "before_identify_hook", no_pause)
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


async def test_absence_at_start_up_deletes_nothing(play):
    await play.table.player.stop_bot()
    play.standin.servers.remove_bot(play.standin.guild())
    await play.table.player.start_bot()
    await play("wait 31d\ndown 31d")
    assert await play.droid()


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
    play.table.clock.now += 31 * 86400
    await play.table.player.start_bot()
    assert await play.droid()
