"""A message's Apps menu names its author as the server does."""

import pytest

from bot.simulator.standin import Fault

REPLY = "menu Reply in character on duck\nfill Post:Bweep"


@pytest.fixture(autouse=True)
async def _post_under_a_nickname(play, monkeypatch):
    monkeypatch.setattr("bot.frontend.server.NICKNAME_TIMEOUT", 30)
    play.standin.seat("Han").member.account = "solo1977"
    await play("as Han\npost I duck [[4D]]\nas pilot")


@pytest.mark.parametrize("member", ["pilot", "Han"])
async def test_a_reply_and_a_roll_name_the_authors_nickname(play, member):
    assert "Replying to Han" in await play(f"as {member}\n{REPLY}")
    assert "Han’s post" in await play("menu Roll this post on duck")


async def test_an_author_who_has_left_is_named_by_their_account(play):
    assert "Replying to solo1977" in await play(f"leave Han\n{REPLY}")


async def test_the_form_opens_even_if_discord_doesnt_give_the_nickname(play):
    play.standin.inject(Fault("GET", "/guilds/*/members/*"))
    assert "Replying to solo1977" in await play(REPLY)


async def test_a_webhooks_post_is_named_by_its_speaker_without_a_look_up(play):
    said = await play("/say text:Beep\nmenu Reply in character on Beep\nfill Post:Bweep")
    assert "Replying to Box" in said
    assert [request for request in play.standin.requests if "/members/" in request.path] == []
