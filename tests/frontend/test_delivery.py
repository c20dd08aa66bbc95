"""Channels that refuse the bot, and the board."""

import asyncio

import pytest

from bot.engine import post_state
from bot.simulator.standin import Fault
from tests.frontend.mail import EDIT, SEND, boards, news, queue, refusals, waiting, warnings

HIT = "as gm\n/hit droid:Box amount:1"


@pytest.fixture
async def thread(play):
    """A thread that takes the status posts and the board."""
    await play(
        "as gm\nin general/log\nin general\n/gm schedule channel:general/log board:general/log"
    )
    return play.standin.channel("general/log")


@pytest.mark.parametrize("permission", ["send_messages", "embed_links", "view_channel"])
async def test_a_lost_permission_is_told_once_and_its_posts_wait_untried(play, permission):
    await play(f"deny {permission}")
    for number in (1, 2, 3):
        await queue(play, f"News {number}")
        await play(HIT)
    tries = len(refusals(play))
    await play("wait 30h")
    assert len(refusals(play)) == tries <= 4  # one for each new post, and one for the board
    assert [each.private_to for each in warnings(play)] == ["gm"]

    await play(f"allow {permission}")
    assert news(play.standin.channel()) == ["News 1", "News 2", "News 3"]
    assert await waiting(play) == 0


async def test_the_gm_is_told_again_of_new_trouble_after_the_old_was_mended(play):
    for _ in range(2):
        await play("deny send_messages")
        await queue(play, "News")
        await play("as gm\n/me\nallow send_messages")
    assert len(warnings(play)) == 2


async def test_a_role_that_regains_a_permission_releases_the_posts(play):
    servers, guild = play.standin.servers, play.standin.guild()
    servers.set_role_permissions(guild, guild.roles[guild.id], embed_links=False)
    await queue(play, "News")
    servers.set_role_permissions(guild, guild.roles[guild.id], embed_links=True)
    await play("as gm")
    assert news(play.standin.channel()) == ["News"]


async def test_a_revoked_token_is_tried_once_and_not_blamed_on_the_gm(play):
    revoked = play.standin.inject(Fault(*SEND, status=401, times=None))
    await queue(play, "News")
    await play("wait 30h\nas gm\n/me")
    assert (revoked.hits, warnings(play)) == (1, [])
    play.standin.clear_faults()
    await play("down 1m")
    assert news(play.standin.channel()) == ["News"]


async def test_the_gms_own_channel_is_where_they_are_told(play):
    await play("as gm\nin screen\nprivate\nin general\n/gm settings gm_channel:screen")
    await play("deny send_messages")
    await queue(play, "News")
    [warning] = warnings(play)
    assert (warning.channel_id, warning.pings) == (play.standin.channel("screen").id, ["gm"])


async def test_setup_names_the_one_missing_permission(empty):
    said = await empty("as gm\ndeny send_messages_in_threads\n/gm setup")
    assert "I lack Send Messages in Threads here" in said


async def test_the_board_reopens_an_archived_thread_only_when_it_has_changed(play, thread):
    play.standin.servers.archive(thread)
    stale = boards(thread)[0].embeds
    await play("/roll 2D\nwait 1h")
    assert thread.archived
    await play(HIT)
    assert (thread.archived, warnings(play), await waiting(play)) == (False, [], 0)
    assert boards(thread)[0].embeds != stale


async def test_a_board_alone_in_a_locked_thread_is_told_of_once(play, thread):
    await play("/gm schedule channel:general")
    play.standin.servers.archive(thread, locked=True)
    await play(f"{HIT}\n{HIT}\nwait 1h")
    [warning] = warnings(play)
    assert "locked" in warning.embeds[0]["description"]


async def test_a_locked_thread_stops_no_clock_and_gets_its_posts_when_unlocked(play, thread):
    play.standin.servers.archive(thread, locked=True)
    await queue(play, "News")
    await play("/hit droid:Box amount:8 kind:ion\nwait 21h\n/me")
    [warning] = warnings(play)
    assert "the thread is locked" in warning.embeds[0]["description"]
    assert (await play.droid()).ic == 1

    play.standin.servers.archive(thread, locked=False)
    assert (await play("as gm")).cards.count("Box can be switched on") == 1
    assert news(thread) == ["News"]


async def test_posts_for_a_deleted_thread_follow_the_gm_to_another_channel(play, thread):
    play.standin.servers.delete_channel(thread)
    await queue(play, "News")
    await play("/hit droid:Box amount:8 kind:ion\nwait 21h\n/me")
    [warning] = warnings(play)
    assert (warning.private_to, warning.pings) == (None, ["gm"])
    assert (await play.droid()).ic == 1

    await play("/gm schedule channel:general board:general")
    general = play.standin.channel()
    assert (news(general), len(boards(general)), await waiting(play)) == (["News"], 1, 0)


async def test_a_forum_is_not_where_the_gm_is_told(empty):
    await empty("as gm\nin forum/game\n/gm setup\nin forum/side")
    empty.standin.servers.delete_channel(empty.standin.channel("forum/game"))
    await queue(empty, "News")
    assert "it has been deleted" in await empty("/me")


async def test_a_deleted_board_is_posted_and_pinned_again(play):
    general = play.standin.channel()
    play.standin.messages.delete(*boards(general))
    await play(HIT)
    assert [each.pinned for each in boards(general)] == [True]


@pytest.mark.parametrize(
    "fault",
    [Fault(*SEND, after=True), Fault("PUT", "*/pins/*"), Fault(*EDIT, after=True)],
    ids=["posting", "pinning", "editing"],
)
async def test_there_is_one_pinned_board_after_an_hour_of_failures_in(empty, fault):
    fault.times = None
    empty.standin.inject(fault)
    await empty("as gm\n/gm setup\nwait 1h")
    empty.standin.clear_faults()
    await empty("/droid add model:r2 name:Box\nwait 1h")
    [board] = boards(empty.standin.channel())
    assert fault.hits
    assert board.pinned
    assert "Box" in board.embeds[0]["description"]


async def test_the_cap_on_edits_of_old_messages_only_delays_the_board(play):
    play.standin.inject(Fault(*EDIT, status=400, code=30046))
    await play(f"{HIT}\nwait 1m")
    assert "Hull 47/48" in play.board


async def test_setup_pins_the_board_once_it_may(empty):
    await empty("as gm\ndeny pin_messages\n/gm setup\n/droid add model:r2 name:Box")
    [board] = boards(empty.standin.channel())
    assert (board.pinned, len(refusals(empty))) == (False, 1)
    await empty("allow pin_messages\n/gm setup")
    assert board.pinned


async def test_the_board_stays_where_it_is_when_only_the_posts_move(play):
    [board] = boards(play.standin.channel())
    await play("as gm\nin news\nin general\n/gm schedule channel:news")
    assert (boards(play.standin.channel()), boards(play.standin.channel("news"))) == ([board], [])


async def test_a_board_that_moves_there_and_back_leaves_no_copy(play, thread):
    await play("/gm schedule board:general")
    assert (len(boards(play.standin.channel())), boards(thread)) == (1, [])


async def test_in_a_private_thread_it_asks_to_be_added_and_then_posts(empty):
    said = await empty("as gm\nin general/private log\n/gm setup")
    thread = empty.standin.channel("general/private log")
    assert ("Mention me" in said, "every permission" in said, boards(thread)) == (True, False, [])
    assert "mention me there" in said
    await empty("post Hello, @Droidbay")
    assert [board.pinned for board in boards(thread)] == [True]
    assert "every permission" in await empty("/gm setup")


async def test_a_campaign_is_not_named_after_a_masked_channel(empty):
    assert "campaign is ready" in await empty("as gm\nin den\ndeny view_channel\n/gm setup")


@pytest.mark.parametrize("stored", [True, False])
async def test_a_post_in_doubt_appears_once_after_a_long_stop(play, stored):
    play.standin.inject(Fault(*SEND, after=stored))
    await queue(play, "News")
    await play("down 1h")
    assert news(play.standin.channel()) == ["News"]


async def test_a_post_appears_once_if_the_bot_stops_before_it_saves_the_delivery(play, monkeypatch):
    async def killed(*_):
        raise asyncio.CancelledError

    with monkeypatch.context() as patch:
        patch.setattr(post_state, "mark_delivered", killed)
        await queue(play, "News")
    await play("down 1h")
    assert (news(play.standin.channel()), await waiting(play)) == (["News"], 0)


@pytest.mark.parametrize("between", ["/me", "down 1s"])
async def test_a_post_in_doubt_is_not_mistaken_for_an_earlier_one_like_it(play, between):
    await queue(play, "News")
    await play(between)
    play.standin.inject(Fault(*SEND))
    await queue(play, "News")
    await play("wait 1m")
    assert news(play.standin.channel()) == ["News", "News"]
