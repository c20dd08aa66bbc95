"""/say against Discord's own rules, and while its webhook, or Discord, fails."""

import pytest
from discord import Permissions

from bot.simulator.standin import Fault
from bot.simulator.standin.model import Overwrite
from tests.frontend.mail import SEND

WEBHOOK = ("POST", "/webhooks/*")
SAY = "/say text:Bleep bloop"


def speakers(play):
    public = (each for each in play.standin.messages.all() if not each.private_to)
    return [each.author for each in public if "Bleep bloop" in each.content]


@pytest.mark.parametrize("how", [{"status": 500}, {"drop": True}])
@pytest.mark.parametrize(("stored", "speaker"), [(True, "Box"), (False, "Droidbay")])
async def test_a_post_appears_once_when_its_webhook_fails(play, how, stored, speaker):
    play.standin.inject(Fault(*WEBHOOK, after=stored, **how))
    assert "Posted as Box" in await play(SAY)
    assert speakers(play) == [speaker]
    assert "pilot posted that as Box" in await play('menu "Who said this" on Bleep')


async def test_an_earlier_post_of_the_same_words_is_not_taken_for_the_new_one(play):
    await play(SAY)
    play.standin.inject(Fault(*WEBHOOK))
    await play(SAY)
    assert speakers(play) == ["Box", "Droidbay"]


async def test_a_deleted_webhook_is_made_again(play):
    await play(SAY)
    play.standin.servers.delete_webhooks(play.standin.channel())
    await play(f"{SAY}\n{SAY}")
    assert speakers(play) == ["Box", "Droidbay", "Box"]


@pytest.mark.parametrize("stored", [False, True])
async def test_without_webhooks_the_bot_posts_it_once_through_a_503(play, stored):
    play.standin.inject(Fault(*SEND, after=stored))
    await play(f"deny manage_webhooks\n{SAY}")
    assert speakers(play) == ["Droidbay"]


async def test_a_channel_with_no_room_for_a_webhook_gets_it_from_the_bot(play):
    play.standin.inject(Fault("POST", "/channels/*/webhooks", status=400, code=30007))
    await play(SAY)
    assert speakers(play) == ["Droidbay"]


async def test_automod_gives_the_text_back_and_is_not_got_round(play):
    play.standin.inject(Fault(*WEBHOOK, status=400, code=200000))
    said = await play(SAY)
    assert said.private
    assert "AutoMod blocked" in said
    assert "Bleep bloop" in said
    assert speakers(play) == []


async def test_a_long_text_comes_back_as_a_file(play):
    play.standin.inject(Fault(*WEBHOOK, status=400, code=200000))
    said = await play(f"/say text:{'beep' * 450}")
    [attachment] = said.turn.exchange.message.attachments
    assert play.standin.world.uploads[attachment.id].data == b"beep" * 450


async def test_a_post_that_cant_be_confirmed_says_so_and_gives_the_text_back(play):
    await play("/say text:Hello")
    play.standin.inject(Fault(*WEBHOOK, after=True))
    play.standin.inject(Fault("GET", "/channels/*/messages"))
    said = await play(SAY)
    assert "didn't confirm" in said
    assert "Your text" in said
    assert speakers(play) == ["Box"]


def newest_post(play):
    return [each for each in play.standin.messages.all() if not each.private_to][-1]


def bar_embeds(play):
    pilot = play.standin.seat("pilot").member
    play.standin.channel().overwrites[pilot.id] = Overwrite(deny=Permissions.embed_links.flag)


@pytest.mark.parametrize("setting", ["in general", "in general/heist", "deny manage_webhooks"])
async def test_an_edit_never_moves_a_post_into_embeds_that_it_cant_show(play, setting):
    bar_embeds(play)
    await play(f"{setting}\n{SAY}")
    said = await play(f"menu Edit droid post on Bleep\nfill Post:{'beep' * 600}")
    assert newest_post(play).content.endswith("Bleep bloop")
    assert "can't grow past 2,000 characters" in said
    assert "Your text is attached" in said


@pytest.mark.parametrize("setting", ["in general", "in general/heist", "deny manage_webhooks"])
async def test_an_edit_can_make_a_post_long(play, setting):
    await play(f"{setting}\n{SAY}\nmenu Edit droid post on Bleep\nfill Post:{'beep' * 600}")
    [embed] = newest_post(play).shown_embeds
    assert embed["description"].endswith("beep" * 600)


async def test_an_edit_unfolds_no_link_for_one_whose_own_would_not(play):
    bar_embeds(play)
    await play(f"/say text:{'beep' * 600}")
    await play("menu Edit droid post on beep\nfill Post:https://example.com")
    post = newest_post(play)
    assert (post.content, post.shown_embeds[0]["description"]) == ("", "https://example.com")


async def test_a_short_edit_stays_plain_for_one_who_cant_embed(play):
    bar_embeds(play)
    await play(f"{SAY}\nmenu Edit droid post on Bleep\nfill Post:Boop")
    assert newest_post(play).content == "Boop"


@pytest.mark.parametrize(("name", "spoiler"), [("SPOILER_map.png", True), ("map.png", False)])
@pytest.mark.parametrize("script", ["/say\nfill Post:Look Image:{}", "/say image:{}"])
async def test_an_image_is_blurred_if_it_was_uploaded_as_a_spoiler(
    play, tmp_path, script, name, spoiler
):
    (image := tmp_path / name).write_bytes(b"a picture")
    await play(script.format(image))
    assert [each.spoiler for each in newest_post(play).attachments] == [spoiler]


@pytest.mark.parametrize("name", ["Unit #7", "R2:D2", "@Home"])
async def test_a_name_with_a_sign_in_it_is_posted_through_the_webhook(play, name):
    await play(f'/droid edit name:"{name}"\n{SAY}')
    assert speakers(play) == [name]
