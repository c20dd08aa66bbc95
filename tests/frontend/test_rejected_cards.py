"""A card that Discord rejects is sent as plain text, and the log names the field at fault."""

import discord
import pytest

from bot.frontend import faults, render, replies
from bot.simulator.standin import Fault
from tests.frontend.mail import queue, waiting


@pytest.fixture
def bad_embeds(monkeypatch):
    """Give every card a thumbnail that Discord won't take."""
    set_thumbnail = discord.Embed.set_thumbnail
    monkeypatch.setattr(
        discord.Embed, "set_thumbnail", lambda embed, url: set_thumbnail(embed, url="a spy")
    )


async def rejected(play, line):
    """Play a line that has a request rejected, and return the messages that it brought."""
    turn = await play.line(line)
    assert turn.faults
    assert all(fault.startswith("Discord rejects") for fault in turn.faults)
    return turn.messages


@pytest.mark.usefixtures("bad_embeds")
@pytest.mark.parametrize("defer_after", [30, 0])
@pytest.mark.parametrize(("option", "reader"), [("", None), ("secret:True", "pilot")])
async def test_a_saved_command_is_answered_in_plain_text_to_the_same_readers(
    play, caplog, monkeypatch, defer_after, option, reader
):
    monkeypatch.setattr(replies, "DEFER_AFTER", defer_after)
    messages = await rejected(play, f"/roll 3D note:*leap* {option}")
    [result] = [message for message in messages if "*leap*" in message.text]
    assert (result.private_to, result.payload.get("embeds") or []) == (reader, [])
    assert "in embeds.0.thumbnail.url" in caplog.text
    assert "leap" not in caplog.text
    await play.host.bot.runner.save_links()
    [entry] = [entry for entry in await play.entries() if entry.action == "roll"]
    assert bool(entry.link) == (reader is None)


@pytest.mark.usefixtures("bad_embeds")
async def test_its_buttons_still_work(play):
    await rejected(play, "/buy item:simple caller")
    await rejected(play, "tap buy")
    assert await play.credits() == 4900


async def test_a_screen_in_plain_text_takes_the_whole_place_of_the_last(play, request):
    await play("/help")
    request.getfixturevalue("bad_embeds")
    [screen] = await rejected(play, "choose dice")
    assert (screen.edited, "Help: dice" in screen.text) == (True, True)
    assert "every job by tap" not in screen.text


async def test_if_the_buttons_are_at_fault_the_text_comes_without_them(play, monkeypatch):
    monkeypatch.setattr(render, "_label", lambda *_: "x" * 200)
    [status] = await rejected(play, "/status")
    assert ("Box" in status.text, status.buttons) == (True, [])


async def test_a_form_that_is_rejected_gets_an_answer(play):
    play.standin.inject(Fault("POST", "/interactions/*", status=400, code=50035))
    assert "couldn't open that form" in await play.refused("/say")


@pytest.mark.usefixtures("bad_embeds")
async def test_a_post_from_the_outbox_arrives_in_plain_text_and_only_once(play):
    play.standin.inject(Fault("POST", "/channels/*/messages", status=400, code=50035))
    play.standin.inject(Fault("POST", "/channels/*/messages", after=True))
    await queue(play, "News")
    await play.line("wait 1h")
    posts = [message.content for message in play.standin.messages.all() if not message.embeds]
    assert (posts, await waiting(play)) == (["**News**"], 0)


def test_the_log_leaves_out_discords_own_words_as_they_may_quote_a_secret():
    class Response:
        status, reason = 400, "Bad Request"

    problem = {"code": "URL_TYPE_INVALID_URL", "message": 'Scheme "a spy" is not supported.'}
    errors = {"embeds": {"0": {"url": {"_errors": [problem]}}}}
    error = discord.HTTPException(Response(), {"code": 50035, "errors": errors})
    assert faults.describe(error) == "HTTP 400, code 50035, URL_TYPE_INVALID_URL in embeds.0.url"
