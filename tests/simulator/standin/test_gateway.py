import asyncio
import sys
from pathlib import Path

import discord
import pytest

from bot.simulator.standin import TOKEN, NotPossible, StandIn, point_client_at
from tests.simulator.toy import error_code, play

OWN_PROCESS = """
import sys
from bot.simulator.standin import TOKEN, point_client_at
from tests.simulator.toy import ToyBot

point_client_at(sys.argv[1])
bot = ToyBot()

@bot.event
async def on_ready():
    print("ready", flush=True)

bot.run(TOKEN, log_handler=None)
"""


async def test_events_missed_after_a_drop_are_replayed(standin, toy_bot):
    standin.interactions.deadline = 30  # reconnecting takes real time
    await standin.gateway.drop()
    exchange = await standin.seat("ann", "new").command("echo", text="heard")
    assert exchange.message.content == "heard"
    assert toy_bot.get_channel(exchange.channel.id).name == "new"
    assert (standin.gateway.identifies, standin.gateway.resumes) == (1, 1)


async def test_a_session_that_cannot_resume_identifies_again(standin, toy_bot):
    ready = asyncio.create_task(toy_bot.wait_for("shard_ready", timeout=30))
    await standin.gateway.drop(resumable=False)
    await ready
    assert (standin.gateway.identifies, standin.gateway.resumes) == (2, 0)


async def test_a_privileged_intent_is_refused(standin):
    async with discord.AutoShardedClient(intents=discord.Intents.all()) as greedy:
        with pytest.raises(discord.PrivilegedIntentsRequired):
            await greedy.start(TOKEN)


async def test_each_shard_serves_its_own_servers(toy_host):
    async with StandIn(shards=3) as standin:
        seats = [standin.seat("ann", server=f"server {n}") for n in range(12)]
        undo = point_client_at(standin.address)
        try:
            await toy_host.start()
            answers = [await seat.command("echo", text="a") for seat in seats]
            await toy_host.stop()
        finally:
            undo()
    assert standin.gateway.identifies == 3
    assert all(exchange.answered for exchange in answers)


async def test_an_outage_is_not_a_removal(standin, toy_bot, general):
    guild, servers = standin.guild(), standin.servers
    toy_bot.events.clear()
    for change in (servers.begin_outage, servers.end_outage, servers.remove_bot):
        change(guild)
    assert await error_code(general.send("a")) == 50001
    servers.add_bot(guild)
    await standin.gateway.flush()
    seen = [event for event in toy_bot.events if event.startswith("guild_")]
    assert seen == ["guild_unavailable", "guild_available", "guild_remove", "guild_join"]


async def test_nobody_can_use_a_bot_that_was_removed(standin):
    standin.servers.remove_bot(standin.guild())
    with pytest.raises(NotPossible, match="isn't on this server"):
        await standin.seat("ann").command("echo", text="a")


async def test_changes_to_threads_roles_and_channels_reach_the_bot(standin, toy_bot):
    guild, servers = standin.guild(), standin.servers
    toy_bot.events.clear()
    thread = standin.channel("bay/side")
    servers.archive(thread)
    servers.delete_channel(thread)
    servers.set_role_permissions(guild, servers.role(guild, "Droidbay"), pin_messages=False)
    servers.delete_channel(standin.channel("bay"))
    await standin.gateway.flush()
    assert [event for event in toy_bot.events if event != "socket_event_type"] == [
        "guild_channel_create",
        "thread_create",
        "raw_thread_update",
        "thread_update",
        "raw_thread_delete",
        "guild_role_update",
        "guild_channel_delete",
    ]
    assert not toy_bot.guilds[0].me.guild_permissions.pin_messages


async def test_an_archived_thread_is_not_sent_at_connect(toy, toy_host):
    old, active = toy.standin.channel("general/old"), toy.standin.channel("general/active")
    toy.standin.servers.archive(old)
    await play(toy, "down 1s")
    assert [thread.id for thread in toy_host.bot.guilds[0].threads] == [active.id]
    assert (await toy_host.bot.fetch_channel(old.id)).archived


async def test_a_channel_is_masked_while_the_bot_cannot_view_it(toy, general):
    await play(toy, "deny view_channel")
    assert general.name == "___hidden___"
    await play(toy, "allow view_channel")
    assert general.name == "general"


async def test_members_are_found_by_query_or_fetch_until_they_leave(toy, general):
    await play(toy, "as Ann", "as annika", "as bob")
    guild = general.guild
    ann, annika = await guild.query_members("an", cache=False)
    assert (await guild.fetch_member(ann.id)).name == "Ann"
    await play(toy, "leave ann")
    assert await error_code(guild.fetch_member(ann.id)) == 10007
    assert await guild.query_members(user_ids=[ann.id, annika.id], cache=False) == [annika]


async def test_a_bot_in_its_own_process_can_be_reached_and_killed():
    async with StandIn() as standin:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-c", OWN_PROCESS, standin.address),
            stdout=asyncio.subprocess.PIPE,
            cwd=Path(__file__).parents[3],
        )
        try:
            assert await process.stdout.readline() == b"ready\n"
            standin.interactions.deadline = 30
            assert (await standin.seat("ann").command("echo", text="a")).answered
        finally:
            process.kill()
            await process.wait()
        standin.interactions.deadline = 0.01
        assert not (await standin.seat("ann").command("echo", text="b")).answered
