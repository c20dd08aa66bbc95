import io

import discord
import pytest

from bot.simulator.standin.limits import MAX_FILE_SIZE
from tests.simulator.toy import error_code, play


def file(size=1):
    return discord.File(io.BytesIO(bytes(size)), "f.bin")


@pytest.fixture
def side(standin, toy_bot):
    """A thread, as the bot reaches one that it may not have cached."""
    return toy_bot.get_partial_messageable(standin.channel("general/side").id)


async def test_an_invalid_message_is_not_stored_and_fails_the_turn(toy, general):
    assert await error_code(general.send("x" * 2001)) == 50035
    assert await error_code(general.send(" ")) == 50006
    assert await error_code(general.send(file=file(MAX_FILE_SIZE + 1))) == 40005
    turn = await toy.play("wait 1s")
    assert (turn.messages, len(turn.faults)) == ([], 3)


@pytest.mark.parametrize(
    ("permission", "code"),
    [
        ("view_channel", 50001),
        ("send_messages", 50013),
        ("embed_links", 50013),
        ("attach_files", 50013),
    ],
)
async def test_a_missing_permission_is_refused_without_a_fault(toy, general, permission, code):
    await play(toy, f"deny {permission}")
    assert await error_code(general.send(embed=discord.Embed(title="t"), file=file())) == code
    assert toy.faults == []


async def test_a_thread_needs_its_own_permission(standin, side):
    standin.servers.overwrite(standin.channel(), send_messages=False)
    await side.send("fine")
    standin.servers.overwrite(standin.channel(), send_messages_in_threads=False)
    assert await error_code(side.send("refused")) == 50013


async def test_managing_messages_is_not_enough_to_pin(standin, general):
    message = await general.send("Board")
    standin.servers.overwrite(standin.channel(), manage_messages=True, pin_messages=False)
    assert await error_code(message.pin()) == 50013


async def test_a_nonce_stops_a_duplicate_for_a_few_minutes(toy, general):
    first = await general.send("once", nonce="n")
    assert (await general.send("twice", nonce="n")).id == first.id
    await first.delete()
    assert await error_code(general.send("twice", nonce="n")) == 10008
    toy.clock.advance(600)
    await general.send("later", nonce="n")
    assert [message.content for message in toy.standin.messages.all()] == ["later"]


async def test_an_edit_keeps_what_it_does_not_name(general):
    message = await general.send("a", embed=discord.Embed(title="t"), file=file())
    edited = await message.edit(content="b")
    assert (edited.content, edited.embeds[0].title, len(edited.attachments)) == ("b", "t", 1)
    assert (await message.edit(attachments=[])).attachments == []


async def test_an_attachment_expires(toy, general):
    [attachment] = (await general.send(file=file(3))).attachments
    assert await attachment.read() == bytes(3)
    toy.clock.advance(2 * 86400)
    with pytest.raises(discord.NotFound):
        await attachment.read()


async def test_the_bot_cannot_touch_a_members_post_or_a_private_reply(standin, general):
    seat = standin.seat("ann")
    post = general.get_partial_message(seat.post("mine").id)
    reply = (await seat.command("echo", text="hush", secret=True)).message
    assert await error_code(post.edit(content="ours")) == 50005
    assert await error_code(post.delete()) == 50013
    assert await error_code(general.fetch_message(reply.id)) == 10008


async def test_an_archived_thread_refuses_edits_until_a_post_reopens_it(standin, side):
    message = await side.send("a")
    standin.servers.archive(standin.channel("general/side"))
    assert await error_code(message.edit(content="b")) == 50083
    await side.send("wake up")
    assert (await message.edit(content="b")).content == "b"
    standin.servers.archive(standin.channel("general/side"), locked=True)
    assert await error_code(side.send("c")) == 160005


async def test_a_deleted_channel_takes_its_threads_and_is_not_its_namesake(standin, general, side):
    standin.servers.delete_channel(standin.channel())
    assert standin.channel().id != general.id
    assert await error_code(general.send("a")) == 10003
    assert await error_code(side.send("a")) == 10003


async def test_a_webhook_posts_edits_and_deletes_in_a_thread(toy, general, side):
    await general.create_webhook(name="Droids")
    [hook] = await general.webhooks()
    message = await hook.send("Beep", username="Box", thread=side, wait=True)
    assert await error_code(hook.edit_message(message.id, content="lost")) == 10008
    await hook.edit_message(message.id, content="Boop", thread=side)
    [shown] = (await play(toy, "wait 1s")).messages
    assert (shown.channel, shown.author, shown.text) == ("general/side", "Box", "Boop")
    await hook.delete_message(message.id, thread=side)
    assert toy.standin.messages.all() == []


async def test_webhooks_are_capped_and_can_vanish(standin, general):
    hooks = [await general.create_webhook(name="Droids") for _ in range(15)]
    assert await error_code(general.create_webhook(name="Droids")) == 30007
    standin.servers.delete_webhooks(standin.channel())
    assert await error_code(hooks[0].send("Beep")) == 10015


async def test_a_forum_itself_takes_no_message(standin, toy_bot):
    forum = await toy_bot.fetch_channel(standin.channel("forum").id)
    hook = await forum.create_webhook(name="Droids")
    assert await error_code(hook.send("Beep")) == 220001
    assert await error_code(toy_bot.get_partial_messageable(forum.id).send("Beep")) == 50008
