"""Drawn portraits on cards, and as avatars in posts."""

import pytest

from bot.frontend import avatars
from bot.simulator.standin.api import Fault


def picture(play, said):
    shown = said.messages[0]
    message = play.standin.channel(shown.channel).messages[shown.id]
    [file] = message.attachments
    [embed] = message.embeds
    assert (embed.get("thumbnail") or embed["image"])["url"] == f"attachment://{file.filename}"
    return play.standin.world.uploads[file.id].data


async def avatar(play, script="/say text:Beep"):
    await play(script)
    messages = play.standin.channel("general").messages.values()
    return [message for message in messages if message.webhook_id][-1].avatar_url


async def test_two_r2s_differ_and_each_keeps_its_face_through_upgrades_and_restarts(play):
    box = picture(play, await play("/status"))
    assert picture(play, await play("as hunter\n/droid add model:r2 name:Two")) != box
    await play("as gm\n/gm grant droid:Box item:lifting dice:4\n/droid edit droid:Box name:Crate")
    assert picture(play, await play("down 1h\nas pilot\n/status")) == box


async def test_a_portrait_shows_damage_and_being_off(play):
    scripts = ("/me", "/droid off", "/droid on\nas gm\n/hit droid:Box amount:30\nas pilot")
    assert len({picture(play, await play(f"{script}\n/status")) for script in scripts}) == 3


@pytest.mark.parametrize("script", ["as hunter\n/status", "/character sheet"])
async def test_the_first_choice_of_droid_and_a_character_have_pictures(play, script):
    assert picture(play, await play(script)).startswith(b"\x89PNG")


async def test_the_next_screen_takes_the_portrait_away(play):
    [shown] = (await play("/status\ntap more")).messages
    assert play.standin.channel("general").messages[shown.id].attachments == []


async def test_an_uploaded_portrait_takes_the_drawn_ones_place(play):
    address = "https://example.com/box.png"
    [shown] = (await play(f"/droid edit portrait:{address}\n/status")).messages
    assert shown.payload["embeds"][0]["thumbnail"]["url"] == address
    assert (await avatar(play), play.standin.world.emoji) == (address, {})


async def test_cards_and_posts_go_out_without_a_portrait_where_files_are_not_allowed(play):
    said = await play("deny attach_files\nas gm\n/hit droid:Box amount:30")
    assert said.pings == ["pilot"]
    assert not any("thumbnail" in message.payload["embeds"][0] for message in said.messages)


async def test_an_avatar_is_uploaded_once_and_is_found_again_after_a_restart(play):
    first = await avatar(play)
    [emoji_id] = play.standin.world.emoji
    assert first.endswith(f"/emojis/{emoji_id}.png")
    assert await avatar(play, "down 1h\n/say text:Boop") == first
    assert list(play.standin.world.emoji) == [emoji_id]


async def test_a_post_goes_out_without_its_avatar_if_discord_refuses_the_upload(play):
    play.standin.inject(Fault("POST", "/applications/*/emojis", status=403))
    assert await avatar(play) is None
    assert await avatar(play) is not None


async def test_the_oldest_avatar_makes_room_for_a_new_one(play, monkeypatch):
    monkeypatch.setattr(avatars, "MOST_KEPT", 1)
    await avatar(play)
    address = await avatar(play, "as hunter\n/say text:Hello")
    [emoji_id] = play.standin.world.emoji
    assert str(emoji_id) in address
