"""What is done in a private thread or channel stays out of the history of those not let in."""

from pathlib import Path

import pytest

from tests.frontend.mail import waiting

THREAD = "general/private den"


@pytest.fixture(params=["thread", "channel"])
async def den(request, play):
    """A place for pilot and the GM, and not for hunter."""
    if request.param == "thread":
        await play(f"in {THREAD}\npost Hello @Droidbay")
        return THREAD
    await play(
        "in den\nprivate\nas gm\nin general\n/gm campaign channel channel:den\nas pilot\nin den"
    )
    return "den"


async def heard_by(play, member):
    lines = ("/log", "/log show:rolls", "/log show:timers", "/log search:plot", "/log droid:Box")
    said = [await play(f"as {member}\nin general\n{line}") for line in (*lines, "/privacy export")]
    return "".join((*said, Path(said[-1].files[1]).read_text()))


async def test_it_is_in_the_log_of_its_doer_and_the_gm_and_no_outsider(play, den):
    await play("/roll what:search note:plot\n/oppose 3D against:gm\n/droid off\nwait 25h")
    assert "rolls search" in await heard_by(play, "pilot")
    assert "rolls search" in await heard_by(play, "gm")
    unseen = await heard_by(play, "hunter")
    for words in ("rolls search", "rolls 3D", "switches", "Reminder"):
        assert words not in unseen
    assert "Box joins" in unseen


async def test_whoever_is_let_in_reads_it_there(play, den):
    await play("/roll what:search\npost Join us, @hunter")
    if den == "den":
        hunter = play.standin.seat("hunter").member.id
        play.standin.servers.overwrite(play.standin.channel(den), hunter, view_channel=True)
    assert "rolls search" in await play("as hunter\n/log")


async def test_it_stays_out_after_the_place_is_gone_and_after_a_move(play, den):
    await play("/roll what:search\nin general")
    play.standin.servers.delete_channel(play.standin.channel(den))
    assert "rolls search" not in await heard_by(play, "hunter")
    [archive] = (await play("as gm\n/gm campaign export")).files
    await play(f"server other\nas gm\n/gm campaign import file:{archive}")
    unseen = await heard_by(play, "hunter")
    assert ("rolls search" in unseen, "Box joins" in unseen) == (False, True)


@pytest.mark.parametrize("button", ["approve", "deny"])
async def test_an_answer_from_elsewhere_is_told_only_where_it_was_asked(play, den, button):
    await play("/pay to:gm amount:77\ntap pay")
    assert (await play(f"as gm\nin general\n/gm queue\ntap {button}")).messages[0].private_to
    assert play.read_in(den, "pilot").count("77 credits") >= 3  # preview, request and answer
    assert "77 credits" not in play.read_in("general", "hunter") + await heard_by(play, "hunter")


async def test_undoing_it_from_elsewhere_does_not_announce_it(play, den):
    await play("/droid task text:plot\nas gm\nin general")
    assert (await play("/undo entry:task\ntap undo")).private
    assert "task" not in await heard_by(play, "hunter")


async def test_a_post_that_is_held_up_there_is_not_announced_or_moved(play):
    await play(f"in {THREAD}\n/oppose 3D against:gm\nin general")
    assert (await play("wait 25h")).messages == []
    await play("as gm\n/gm schedule channel:lobby")
    assert (play.read_in("lobby", "hunter"), await waiting(play)) == ("", 1)


async def test_a_channel_that_is_closed_to_a_member_later_leaves_their_log(play):
    await play("as gm\n/gm campaign channel channel:annex\nas pilot\nin annex\n/roll what:search")
    assert "rolls search" in await heard_by(play, "hunter")
    await play("as pilot\nin annex\nprivate")
    assert "rolls search" not in await heard_by(play, "hunter")


async def test_a_player_cannot_open_a_secret_entry_by_its_button_once_they_are_no_gm(play):
    await play("as gm\n/gm secret droid:Box note:spy\n/gm campaign co-gm member:hunter")
    await play("as hunter\n/log\nas gm\n/gm campaign co-gm member:hunter remove:true\nas hunter")
    assert "can't find that entry" in await play.refused("choose Secrets of Box")


async def test_its_requests_stay_private_after_a_move(play, den):
    await play("as gm\n/gm ask who:Box what:search note:traitor")
    [archive] = (await play("/gm campaign export")).files
    await play(
        f"in second\n/gm campaign import file:{archive}\nwait 25h\nas pilot\n/me\nchoose gm asks"
    )
    assert "traitor" in await play("tap roll")
    assert "traitor" not in play.read_in("second", "hunter") + await play("as hunter\n/log")


async def test_a_private_channel_that_was_the_campaigns_first_stays_private(empty):
    await empty("as gm\nin prep\nprivate\n/gm setup\n/roll 3D ambush\n/roll 4D trap")
    await empty("/gm campaign channel channel:general\n/gm schedule channel:general\nin general")
    assert (await empty("/undo entry:trap\ntap undo")).private
    await empty("/gm campaign channel channel:prep remove:true")
    assert "rolls" not in await empty("as hunter\n/log")


async def test_an_undo_that_is_approved_from_elsewhere_is_told_only_where_it_was_asked(play, den):
    await play("/droid edit notes:x\n/droid edit notes:y traits:plot\n/roll search")
    await play(
        "/undo entry:notes\ntap undo\nas gm\nin general\n/gm queue\ntap approve\ntap approve"
    )
    assert (await play.droid()).notes == {}
    assert "edits Box" not in play.read_in("general", "hunter")
