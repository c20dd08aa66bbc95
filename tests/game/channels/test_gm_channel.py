"""A secret is checked against who can read the GM channel at the moment that it is sent."""

import pytest

from bot.simulator.standin import Fault
from tests.frontend.mail import SEND, waiting

SECRET = "as hunter\n/roll 3D note:treason blind:true\nas gm"


@pytest.fixture
async def screen(play):
    await play("as gm\nin screen\nprivate\nin general\n/gm settings gm_channel:screen")
    return play.standin.channel("screen")


def let_in(play, screen, name):
    play.standin.servers.overwrite(screen, play.standin.seat(name).member.id, view_channel=True)


async def went_privately(play):
    """Return whether the secret reached the GM in private, and no channel at all."""
    notices = await play("/me")
    public = (post for post in play.standin.messages.all() if not post.private_to)
    posted = any("treason" in str(message.embeds) for message in public)
    return "treason" in notices and not posted and await waiting(play) == 0


async def test_a_secret_goes_to_a_channel_that_only_gms_read(play, screen):
    await play(SECRET)
    assert "treason" in play.read_in("screen", "gm")
    assert "treason" not in await play("/me")


@pytest.mark.parametrize("reader", ["everyone", "member", "role", "administrator"])
async def test_a_new_reader_sends_secrets_privately_and_the_gm_is_told(play, screen, reader):
    servers, guild = play.standin.servers, play.standin.guild()
    role = servers.role(guild, "Friends")
    match reader:
        case "member":
            let_in(play, screen, "pilot")
        case "administrator":
            servers.set_role_permissions(guild, role, administrator=True)
        case _:
            servers.overwrite(screen, role.id if reader == "role" else guild.id, view_channel=True)
    await play(SECRET)
    assert await went_privately(play)
    assert "can read it" in await play("/log search:safe for secrets\nchoose Your GM channel")


async def test_a_change_that_the_gateway_has_not_brought_yet_counts(play, screen):
    del screen.overwrites[screen.guild_id]
    await play(SECRET)
    assert await went_privately(play)


async def test_a_removed_co_gm_reads_no_more_secrets(play, screen):
    let_in(play, screen, "pilot")
    await play("/gm campaign co-gm member:pilot\n/gm settings gm_channel:screen")
    await play("/roll 2D note:before secret:true\n/gm campaign co-gm member:pilot remove:true")
    await play(SECRET)
    assert "before" in play.read_in("screen", "pilot")
    assert await went_privately(play)


async def test_a_member_with_the_gm_role_is_no_stranger_until_they_lose_it(play, screen):
    let_in(play, screen, "ref")
    await play("/gm campaign co-gm role:Referees\nas ref\nrole Referees\n/me\nas gm")
    await play("/roll 2D note:before secret:true")
    assert "before" in play.read_in("screen", "ref")
    play.standin.seat("ref").member.roles.clear()
    await play(SECRET)
    assert await went_privately(play)


async def test_a_reader_whom_the_gm_accepts_stays_accepted_and_the_next_does_not(play, screen):
    let_in(play, screen, "pilot")
    assert "would leak to pilot" in await play("/gm settings gm_channel:screen")
    await play("tap use_anyway\n/roll 2D note:before secret:true")
    assert "before" in play.read_in("screen", "pilot")
    let_in(play, screen, "hunter")
    await play(SECRET)
    assert await went_privately(play)


async def test_use_it_anyway_asks_again_if_the_channel_has_gained_a_reader(play, screen):
    let_in(play, screen, "pilot")
    await play("/gm settings gm_channel:screen")
    let_in(play, screen, "hunter")
    assert (await play("tap use_anyway")).taps == ["use_anyway", "back"]


@pytest.mark.parametrize("permission", ["view_channel", "send_messages"])
async def test_a_channel_that_refuses_the_bot_parks_no_secret(play, screen, permission):
    await play(f"in screen\ndeny {permission}\nin general\n{SECRET}")
    assert await went_privately(play)


async def test_a_channel_that_the_bot_cannot_view_is_not_taken_for_a_private_one(play):
    await play("as gm\nin lounge\ndeny view_channel\nin general")
    assert "can't see" in await play.refused("/gm settings gm_channel:lounge")


@pytest.mark.parametrize(
    "change", ["/gm settings no_gm_channel:true", "/gm schedule channel:general"]
)
async def test_no_change_of_settings_takes_a_waiting_secret_into_the_open(play, screen, change):
    await play("/gm schedule channel:screen")
    play.standin.inject(Fault(*SEND, channel=screen))
    await play(f"{SECRET}\n{change}")
    play.standin.servers.overwrite(screen, screen.guild_id, view_channel=True)
    await play("wait 1h")
    assert await went_privately(play)


async def test_the_gm_is_told_when_there_are_more_secrets_than_can_wait(play):
    for number in range(10):
        await play(f"/roll 3D blind:true note:number{number}")
    said = await play("as gm\n/me")
    assert ("number9" in said, "number0" in said, "/log has the rest" in said) == (
        True,
        False,
        True,
    )
