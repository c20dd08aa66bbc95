"""Discord exempts bots from slowmode and time-outs, so the bot applies them to posts itself."""

import asyncio

import pytest

from bot.simulator.standin import Fault
from bot.simulator.syntax import LineError

SAY = "/say text:Bleep"


def posts(play):
    return [message.content for message in play.standin.messages.all() if message.author == "Box"]


def was_posted(said):
    return any(message.author != "Droidbay" and not message.private_to for message in said.messages)


def slow_down(play, seconds=600, channel="general"):
    play.standin.servers.set_slowmode(play.standin.channel(channel), seconds)


def time_out(play, name="pilot"):
    play.standin.servers.time_out(play.standin.seat(name).member, 3600)


async def with_second_gm(play):
    """The first GM owns the server, and so is exempt. This one isn't."""
    await play("as gm\n/gm campaign co-gm member:hunter\n/npc add model:k4 name:Guard\nas hunter")


async def test_a_post_in_slowmode_waits_with_its_text_kept_and_no_dice_thrown(play):
    slow_down(play)
    refused = await play.refused(f"{SAY}\nwait 4m\ndice 3\n/say text:I duck [[1D]]")
    assert ("again in 6 minutes" in refused, "I duck [[1D]]" in refused) == (True, True)
    assert list(play.host.dice.faces) == [3]
    await play("wait 6m\ntap edit\nfill")
    assert posts(play)[1].startswith("I duck 🎲 **3**")


@pytest.mark.parametrize(
    "between", ["down 1m", "menu Delete droid post\ntap delete", "/me droid:me"]
)
async def test_slowmode_outlasts_a_restart_a_deletion_and_a_change_of_speaker(play, between):
    slow_down(play)
    assert "Slowmode" in await play.refused(f"{SAY}\n{between}\n{SAY}")


async def test_a_members_own_message_counts_too_however_long_the_channel_is(play):
    await play("as hunter\n" + "post Chatter\n" * 101 + "as pilot")
    slow_down(play)
    assert "Slowmode" in await play.refused(f"post Hello\n{SAY}")
    with pytest.raises(LineError, match="Slowmode"):
        await play("post Hello again")
    assert was_posted(await play(f"wait 10m\n{SAY}"))


async def test_a_post_goes_ahead_if_the_channel_cant_be_read(play):
    slow_down(play)
    play.standin.inject(Fault("GET", "/channels/*/messages"))
    assert was_posted(await play(SAY))


async def test_of_two_posts_at_once_only_one_is_made(play):
    slow_down(play)
    await play.standin.gateway.flush()
    seat = play.standin.seat("pilot")
    await asyncio.gather(*(seat.command("say", text="Bleep") for _ in range(2)))
    await play.host.idle()
    assert posts(play) == ["Bleep"]


async def test_each_member_and_each_thread_has_its_own_wait(play):
    slow_down(play)
    slow_down(play, channel="general/heist")
    await play(SAY)
    for elsewhere in ("in general/heist", "in general/chat", "in general\nas hunter"):
        assert was_posted(await play(f"{elsewhere}\n{SAY}"))
    assert "Slowmode" in await play.refused(f"as pilot\nin general/heist\n{SAY}")


async def test_a_post_that_failed_starts_no_wait(play):
    slow_down(play)
    play.standin.inject(Fault("POST", "/webhooks/*", status=400, code=200000))
    assert was_posted(await play(f"{SAY}\n{SAY}"))


async def test_slowmode_stops_neither_an_edit_nor_the_writing_of_the_next_post(play):
    slow_down(play)
    await play(f"{SAY}\nwait 5m\nmenu Edit droid post\nfill Post:Bloop")
    await play("/say\nwait 5m\nfill Post:Bweep")
    assert posts(play) == ["Bloop", "Bweep"]


@pytest.mark.parametrize(("permission", "count"), [("bypass_slowmode", 2), ("manage_messages", 1)])
async def test_only_the_permission_to_bypass_slowmode_lifts_it(play, permission, count):
    slow_down(play)
    pilot = play.standin.seat("pilot").member
    play.standin.servers.overwrite(play.standin.channel(), pilot.id, **{permission: True})
    await play(f"{SAY}\n{SAY}")
    assert len(posts(play)) == count


async def test_an_npcs_post_is_slowed_as_its_gms_own_would_be(play):
    await with_second_gm(play)
    slow_down(play)
    refused = await play.refused("/npc say who:Guard text:Halt\n/npc say who:Guard text:Papers")
    assert ("Slowmode" in refused, "Papers" in refused) == (True, True)
    assert was_posted(await play("as gm\n" + "/npc say who:Guard text:Halt\n" * 2))


@pytest.mark.parametrize("opening", ["/say", "menu Edit droid post", "menu Reply in character"])
async def test_a_time_out_stops_a_form_that_was_already_open_and_keeps_its_text(play, opening):
    await play(f"{SAY}\n{opening}")
    time_out(play)
    refused = await play.refused("fill Post:My best paragraph")
    assert ("timed out" in refused, "My best paragraph" in refused) == (True, True)
    await play("wait 1h\ntap edit\nfill")
    assert posts(play)[-1].endswith("My best paragraph")


async def test_a_time_out_stops_a_gms_npc_but_not_an_administrator(play):
    await with_second_gm(play)
    for name in ("gm", "hunter"):
        time_out(play, name)
    assert "timed out" in await play.refused("/npc say who:Guard text:Halt")
    assert was_posted(await play("as gm\n/npc say who:Guard text:Halt"))


SWITCH_OFF = "as gm\n/gm settings say:False\nas pilot"


@pytest.mark.parametrize("line", ["/say", "menu Reply in character", "menu Edit droid post"])
async def test_with_say_switched_off_no_form_opens_and_an_open_one_keeps_its_text(play, line):
    await play(f"{SAY}\n{line}\n{SWITCH_OFF}\ndice 3")
    refused = await play.refused("fill Post:I duck [[1D]]")
    assert ("switched off" in refused, "I duck [[1D]]" in refused) == (True, True)
    assert list(play.host.dice.faces) == [3]
    assert "switched off" in await play.refused(f"{line} on Bleep" if "menu" in line else line)


async def test_with_say_switched_off_posts_can_still_be_rolled_and_deleted(play):
    await play(f"{SAY}\n{SWITCH_OFF}")
    assert "Post as it" not in (await play("/status\ntap more")).options
    assert "rolls 4D" in await play("post I duck [[4D]]\nmenu Roll this post")
    await play("menu Delete droid post on Bleep\ntap delete")
    assert posts(play) == []


async def test_with_say_switched_off_the_gm_still_posts_and_edits_as_npcs(play):
    await play(f"{SWITCH_OFF}\nas gm\n/npc add model:k4 name:Guard\n/npc say who:Guard text:Halt")
    await play("menu Edit droid post on Halt\nfill Post:Stop")
    assert [post.content for post in play.standin.messages.all() if post.author == "Guard"] == [
        "Stop"
    ]
    assert "/gm settings" in await play.refused(SAY)


async def test_the_settings_menu_switches_say_off_and_on_and_tells_the_table(play):
    said = await play("as gm\n/gm settings\nchoose Switch /say off")
    assert [message for message in said.messages if not message.private_to]
    assert "Players cannot post in character" in said
    assert "switched off" in await play.refused(f"as pilot\n{SAY}")
    assert was_posted(await play(f"as gm\nchoose Switch /say on\nas pilot\n{SAY}"))
