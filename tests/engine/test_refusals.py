"""A button that no longer fits says so, and offers its screen again."""

import pytest


def newest_button(play):
    return next(play.standin.seat("pilot").buttons())[1][1]


@pytest.mark.parametrize(
    ("custom_id", "button", "screen"),
    [
        ('buy{"order":{"item":"sensors"},"droid":"Box","coupon":1}', "reopen", "Teach Box sensors"),
        ('wipe{"droid":"Box","quoted":100,"how":"all"}', "reopen", "Wipe Box's memory?"),
        ('show_log{"page":"last"}', "reopen", "History"),
        ('buy{"droid":"Box"}', "status", "R2 Astromech"),
        ('polish{"droid":"Box"}', "status", "R2 Astromech"),
    ],
)
async def test_one_from_an_older_release(play, custom_id, button, screen):
    await play("/status")
    newest_button(play)["custom_id"] = custom_id
    before = await play.state()
    said = await play("tap upgrade")
    assert ("older version" in said, said.private, said.taps) == (True, True, [button])
    assert screen in await play(f"tap {button}")
    assert await play.state() == before


async def test_one_that_has_expired(play):
    said = await play("/buy item:sensors\nwait 91d\ntap buy_only")
    assert ("expired" in said, said.taps) == (True, ["status"])


async def test_the_commands_in_help_can_be_tapped(play):
    [message] = [(await play("/help topic:gm")).turn.exchange.message]
    [gm_id] = (it["id"] for it in play.standin.commands if it["name"] == "gm")
    text = message.embeds[0]["description"]
    assert f"**</gm setup:{gm_id}>**" in text
