import asyncio
import logging
from pathlib import Path

import discord
import pytest

from bot.simulator.host import TableClock
from bot.simulator.local_table import LocalTable
from bot.simulator.standin import StateUnreadable
from tests.simulator.toy import ToyHost, play, said


async def test_a_turn_has_the_documented_json(toy):
    turn = await play(toy, "as ann", "in general/side", "\ufeff  /offer labels:Yes secret:true\r\n")
    shown = turn.as_json()
    payload = shown["messages"][0].pop("payload")
    assert (payload["content"], payload["flags"], len(payload["components"])) == (
        "Offer of Yes",
        64,
        2,
    )
    assert shown == {
        "line": "/offer labels:Yes secret:true",
        "messages": [
            {
                "channel": "general/side",
                "private_to": "ann",
                "author": "Droidbay",
                "text": "Offer of Yes\n▾ Which droid?\n  ○ Box\n  ○ Box Two\n  ○ Kay",
                "buttons": ["Yes"],
                "menus": [["Box", "Box Two", "Kay"]],
                "pings": [],
                "files": [],
            }
        ],
        "choices": [],
    }


async def test_an_embed_reads_as_discord_shows_it(toy, general):
    embed = discord.Embed(title=r"R2\_D2", description=f"**Off** until <t:{toy.clock() + 7200}:R>")
    embed.set_author(name="Bay").add_field(name="Where", value=general.mention)
    embed.set_footer(text=r"\*as typed")
    await general.send("Look", embed=embed)
    assert (await said(toy, "wait 1h")).splitlines() == [
        "Look",
        "Bay",
        "R2_D2",
        "Off until in an hour",
        "Where",
        "#general",
        r"\*as typed",
    ]


async def test_a_message_edited_in_its_own_turn_shows_once_as_it_ends(toy, general):
    board = await general.send("first")
    await board.pin()
    await board.edit(content="second")
    [new] = (await play(toy, "wait 1s")).messages
    await board.edit(content="third")
    [old] = (await play(toy, "wait 1s")).messages
    assert (new.text, new.edited, new.pinned) == ("second", False, True)
    assert (old.text, old.edited, old.id) == ("third", True, board.id)


async def test_files_travel_both_ways_and_stay_inside_the_folder(toy, tmp_path):
    (tmp_path / "a b.txt").write_bytes(b"abc")
    turn = await play(toy, f"/mirror file:{tmp_path}/a b.txt called:../../x.txt")
    [message] = turn.messages
    [path] = map(Path, message.files)
    assert (message.text, message.edited, message.private_to) == ("a b.txt", False, "you")
    assert path.read_bytes() == b"cba"
    assert path.parent.parent == tmp_path / "files"


async def test_a_logged_error_fails_only_its_own_turn(toy):
    logging.getLogger("anything").error("overheated")
    logging.getLogger("anything").warning("warm")
    assert (await toy.play("wait 1s")).faults == ["anything logged an error: overheated"]
    assert (await toy.play("wait 1s")).faults == []


async def test_an_interaction_left_unanswered_is_a_fault(toy, toy_bot):
    toy.standin.interactions.deadline = 0.01
    toy_bot.action = lambda interaction: asyncio.sleep(0)
    assert (await toy.play("/act")).faults == ["The bot didn't respond in time."]


async def test_a_defer_that_is_never_followed_up_is_a_fault(toy, toy_bot):
    toy_bot.action = lambda interaction: interaction.response.defer()
    turn = await toy.play("/act")
    assert turn.faults == ["The bot deferred its response and never gave it."]
    assert turn.messages == []


async def test_leaving_the_table_undoes_what_it_set_up(toy_host, tmp_path):
    before = discord.http.Route.BASE, list(logging.getLogger().handlers)
    async with LocalTable(toy_host, toy_host.clock, tmp_path):
        assert discord.http.Route.BASE.startswith("http://127.0.0.1:")
    assert (discord.http.Route.BASE, logging.getLogger().handlers) == before
    assert toy_host.bot.is_closed()


async def test_a_host_that_fails_to_start_leaves_nothing_behind(toy_host, tmp_path):
    async def fail():
        raise RuntimeError("no database")

    toy_host.start = fail
    before = discord.http.Route.BASE
    with pytest.raises(RuntimeError, match="no database"):
        await LocalTable(toy_host, toy_host.clock, tmp_path).__aenter__()
    assert before == discord.http.Route.BASE


def saved_table(folder):
    clock = TableClock()
    return LocalTable(ToyHost(clock), clock, folder, folder / "state.json")


async def test_a_saved_table_keeps_its_time_owner_and_buttons(tmp_path):
    async with saved_table(tmp_path) as first:
        await play(first, "as gm", "in bay", "/offer labels:Yes", "wait 30d")
    second = saved_table(tmp_path)
    assert second.clock.now == first.clock.now
    assert second.standin.commands == first.standin.commands
    async with second:
        assert await said(second, "as ann", "in bay", "press Yes") == "ann pressed Yes"
        assert await said(second, "as gm", "/manage") == "Managed"


def test_a_state_file_that_is_something_else_is_refused_and_kept(tmp_path):
    (tmp_path / "state.json").write_text("notes")
    with pytest.raises(StateUnreadable, match="isn't a saved table"):
        saved_table(tmp_path)
    assert (tmp_path / "state.json").read_text() == "notes"
