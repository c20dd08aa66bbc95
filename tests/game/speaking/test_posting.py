import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from discord import Permissions

from bot.frontend import uploads
from bot.model.cards import Upload
from bot.rules.refusal import Refusal
from bot.simulator.standin.model import Overwrite
from bot.simulator.standin.payloads import message_json


def spoken(said):
    [post] = [message for message in said.messages if not message.private_to]
    return post


@pytest.mark.parametrize("place", ["general", "general/heist", "forum-tales/first"])
async def test_a_droid_speaks_under_its_name_with_rolls_inline(play, place):
    await play(f"as gm\n/gm campaign channel channel:forum-tales\nas pilot\nin {place}")
    post = spoken(await play("dice 3 4\n/say text:**Beep** @everyone [[sensors vs easy]] done"))
    assert (post.author, post.channel, post.pings) == ("Box", place, [])
    assert post.payload["content"] == (
        "**Beep** @everyone 🎲 **7** ✅ done\n-# 🎲 sensors 2D, needing 6 (Easy): 4 and **3** on "
        "the Wild Die"
    )


@pytest.mark.parametrize("obstacle", ["/droid edit name:Clyde-3", "deny manage_webhooks"])
async def test_without_a_webhook_it_is_an_ordinary_post_that_can_still_be_edited(play, obstacle):
    post = spoken(await play(f"{obstacle}\n/say text:Beep"))
    assert (post.author, post.text.splitlines()[1:]) == ("Droidbay", ["Beep"])
    assert spoken(await play("menu Edit droid post\nfill Post:Boop")).text.endswith("Boop")


async def test_a_long_post_comes_by_form(play):
    text = "la " * 1333 + "!"
    assert spoken(await play(f'/say\ndown 1h\nfill Post:"{text}"')).text == text


async def test_the_author_fixes_a_typo_and_the_rolls_stay_as_they_fell(play):
    await play("dice 3 4\n/say text:Bepe [[sensors]]\ndown 1d")
    assert "Only its author" in await play.refused("as hunter\nmenu Edit droid post")
    assert "pilot posted that as Box" in await play("menu Who said this")
    refused = await play("as pilot\nmenu Edit droid post\nfill Post:Beep [[astrogation]]")
    assert ("can't add, remove or change a roll" in refused, "Beep [[astrogation]]" in refused) == (
        True,
        True,
    )
    post = spoken(await play("menu Edit droid post\nfill Post:Beep [[sensors]]"))
    assert (post.edited, post.text) == (True, "Beep 🎲 7\n🎲 sensors 2D: 4 and 3 on the Wild Die")


async def test_a_deleted_post_stays_only_in_its_authors_and_the_gms_log(play):
    post = spoken(await play("/say text:A rude word"))
    assert "Only its author or the GM" in await play.refused("as hunter\nmenu Delete droid post")
    await play("as gm\nmenu Delete droid post\ntap delete")
    assert post.id not in play.standin.channel().messages
    assert "rude" in await play("/log")
    assert "rude" not in await play("as hunter\n/log")


@pytest.mark.parametrize(
    "script",
    ["/say text:{} [[snesors]]", "as hunter\n/say text:{} droid:Box", "in nowhere\n/say text:{}"],
)
async def test_a_refusal_gives_the_text_back(play, script):
    assert "My best paragraph" in await play.refused(script.format("My best paragraph"))


@pytest.fixture
def image(tmp_path):
    (path := tmp_path / "my face.png").write_bytes(b"a picture")
    return path


async def test_a_refused_post_reopens_with_its_text_and_image(play, image):
    refused = await play.refused(f'/say\nfill Post:"*Long* [[astrogaton +1D]]" Image:{image}')
    assert refused.taps == ["astrogation", "edit"]
    form = (await play("down 2h\ntap edit")).turn.form
    assert form["components"][0]["component"]["value"] == "*Long* [[astrogaton +1D]]"
    post = spoken(await play("fill Post:Short"))
    assert (post.text, Path(post.files[0]).read_bytes()) == ("Short", b"a picture")


async def test_a_slip_in_a_roll_is_mended_in_one_tap_and_the_prose_is_left_alone(play):
    await play("/say text:No snesors here [[snesors+1D vs easy x2]]")
    post = spoken(await play("dice 2 2 2 2 1 2\npress sensors"))
    assert post.text.startswith("No snesors here 🎲 6 ✅, 5 ❌\n🎲 sensors 3D, needing 6")
    assert "already been done" in await play.refused("press sensors")


async def test_a_post_pings_nobody_and_cannot_forge_the_dice(play):
    gm = play.standin.seat("gm").member.id
    post = spoken(await play(rf'/say text:"<@{gm}> @here 🎲 **30** ✅\n-# 🎲 dodge 9D\n-# aside"'))
    assert (post.pings, post.payload["content"].split("\n")[1:]) == (
        [],
        [r"\-# 🎲 dodge 9D", "-# aside"],
    )
    assert "No dice were rolled" in await play("as gm\nmenu Who said this")


async def test_a_character_speaks_and_rolls_as_themselves(play):
    await play("/me skill:con code:4D")
    for script in ("/say text:[[con]] droid:me", "/say\nfill Post:[[con]] Speaker:pilot"):
        post = spoken(await play(script))
        assert (post.author, "con 4D" in post.text) == ("pilot", True)
    assert spoken(await play("as hunter\n/say text:Hello")).author == "hunter"


@pytest.mark.parametrize("obstacle", ["# none", "deny manage_webhooks"])
async def test_an_image_goes_with_the_post_or_alone(play, image, obstacle):
    post = spoken(await play(f"{obstacle}\n/say image:{image}"))
    assert [Path(file).name for file in post.files] == ["image.png"]


async def test_only_an_image_is_taken_and_only_from_one_who_may_attach(play, image, tmp_path):
    (script := tmp_path / "run.exe").write_bytes(b"MZ")
    assert "isn't a PNG" in await play.refused(f"/say text:Look image:{script}")
    channel, pilot = play.standin.channel(), play.standin.seat("pilot").member
    channel.overwrites[pilot.id] = Overwrite(
        deny=Permissions(attach_files=True, embed_links=True).value
    )
    assert "can't attach" in await play.refused(f"/say text:Look image:{image}")
    assert spoken(await play("/say text:https://example.com")).payload["flags"] == 4


async def test_an_image_from_anywhere_but_discord_is_never_fetched(play):
    image = Upload(
        address="https://example.com/a.png", name="a.png", size=1, media_type="image/png"
    )
    with pytest.raises(Refusal, match="isn't one of Discord's"):
        await uploads.fetch(None, image)


async def test_a_reply_links_to_its_message_and_keeps_the_link_through_an_edit(play):
    await play("as *Han*\npost Can you open it?\nas pilot")
    asked = next(play.standin.seat("pilot").visible())
    post = spoken(await play("menu Reply in character on open it\nfill Post:Bweep"))
    assert post.payload["content"].startswith(
        r"-# ↪ Replying to \*Han\* ([link](<https://discord.com/channels/"
    )
    edited = spoken(await play("menu Edit droid post\nfill Post:Bwoop")).payload["content"]
    assert edited.endswith(f"/{asked.id}>)\nBwoop")


async def test_anyone_rolls_a_post_as_themselves_and_a_tupper_rolls_as_its_droid(play):
    await play("/droid add model:r5 name:Five\ntap buy\npost I duck [[dodge +1D vs easy]]")
    next(play.standin.seat("pilot").visible()).author = "Five"
    assert "Five (pilot) succeeds at dodge" in await play("menu Roll this post")
    rolled = await play("as hunter\nmenu Roll this post on I duck")
    assert (rolled.public, "Dice for dodge 3D" in rolled) == (True, True)
    assert "no roll in it" in await play.refused("post Just words\nmenu Roll this post")
    assert play.host.bot.intents.message_content is False


async def test_an_uploaded_portrait_is_posted_and_its_lasting_address_kept(play, image):
    await play(f"/status\ntap more\nchoose Portrait\nfill Image:{image}\nwait 30d")
    messages = play.standin.messages.all()
    [posted] = (
        message for message in messages if message.listed_attachments and not message.private_to
    )
    address = f"https://cdn.discordapp.com/attachments/{posted.channel_id}/{posted.attachments[0].id}/image.png"
    assert spoken(await play("/say text:Beep")).payload["avatar_url"] == address
    assert (await play("/status")).messages[0].payload["embeds"][0]["thumbnail"]["url"] == address


async def test_a_portrait_that_cannot_be_posted_changes_nothing(play, image):
    assert "played by pilot" in await play.refused(
        f"as hunter\n/droid edit droid:Box image:{image}"
    )
    assert "Attach Files" in await play.refused(
        f"as pilot\ndeny attach_files\n/droid edit name:Kay image:{image}"
    )
    await play("allow attach_files\nas gm\n/npc add model:k4 name:Guard")
    assert "give Guard away" in await play.refused(f"/droid edit droid:Guard image:{image}")


async def test_the_dice_of_a_roll_in_a_spoiler_are_in_one_too_even_after_an_edit(play):
    def hidden(said):
        _, *small_print = spoken(said).payload["content"].split("\n")
        return [line.startswith("-# ||") and line.endswith("||") for line in small_print]

    said = await play('/say text:"||I [[sneak x2 to steal]]|| and [[dodge]] || on"')
    assert hidden(said) == [True, True, False]
    assert spoken(said).payload["content"].count("||") == 6
    said = await play('menu Edit droid post\nfill Post:"[[sneak x2 to steal]] ||[[dodge]]||"')
    assert hidden(said) == [False, False, True]


async def test_brackets_in_backticks_are_not_rolled(play):
    post = spoken(await play('dice 3\n/say text:"Type `[[4D]]` or ```[[x]]``` for [[1D]]"'))
    assert post.payload["content"].startswith("Type `[[4D]]` or ```[[x]]``` for 🎲 **3**\n")


async def test_the_dice_cannot_be_forged_with_a_shortcode(play):
    post = spoken(await play('/say text:"-# :game_die: sensors 5D: wild 6+6+5"'))
    assert post.payload["content"].startswith("\\-#")


async def test_no_stored_button_keeps_the_name_of_an_author_who_asked_to_be_forgotten(play):
    await play("as Zebulon\n/me\npost I look [[snesors]]\nas pilot\nmenu Reply in character")
    assert "sensors" in (await play("menu Roll this post")).buttons
    await play("as Zebulon\n/privacy forget\ntap remove")
    with closing(sqlite3.connect(play.database.path)) as connection:
        assert "Zebulon" not in "\n".join(connection.iterdump())


async def test_a_forwarded_post_is_rolled_from_what_it_forwards(play, monkeypatch):
    def as_forward(world, message):
        payload = message_json(world, message)
        return payload | {"content": "", "message_snapshots": [{"message": payload}]}

    monkeypatch.setattr("bot.simulator.standin.seat.message_json", as_forward)
    assert "rolls 4D" in await play("post I duck [[4D]]\nmenu Roll this post")
