"""A campaign whose channel is gone waits, and its GM can give it another."""

import pytest

from tests.frontend.mail import boards
from tests.playing import OPENING


@pytest.fixture
async def stranded(empty):
    await empty(f"in play\n{OPENING}\n/oppose 3D against:hunter\nas gm\n/hit droid:Box amount:36")
    await empty("/gm campaign co-gm member:hunter\nin general")
    return empty


def delete(play, name="play"):
    play.standin.servers.delete_channel(play.standin.channel(name))


async def campaign_here(play):
    """Return the name of the campaign that the acting member's channel belongs to."""
    here = play.table.player.seat.channel.id
    [name] = [
        world.campaign.name for world in await play.worlds() if here in world.campaign.channels
    ]
    return name


@pytest.mark.parametrize("stopped", [False, True])
async def test_no_time_passes_and_any_gm_of_its_can_adopt_it(stranded, stopped):
    play, before = stranded, await stranded.droid()
    if stopped:
        await play.table.player.stop_bot()
    delete(play)
    if stopped:
        await play.table.player.start_bot()
    await play("wait 100d\nas hunter")
    adopted = await play("/gm setup")
    assert (await campaign_here(play), "Reminder" in adopted) == ("Kessel", False)
    assert (await play.droid(), "Box" in play.board) == (before, True)
    assert "rolls 3D" in await play("as pilot\n/log")
    later = await play("wait 49h")
    assert (bool((await play.droid()).sheet.lost), "Reminder" in later) == (True, True)


async def test_a_player_cannot_adopt_it_and_a_new_name_makes_a_new_campaign(stranded):
    delete(stranded)
    assert "takes Manage" in await stranded.refused("as pilot\n/gm setup")
    await stranded("as gm\n/gm setup name:Fresh")
    assert await campaign_here(stranded) == "Fresh"
    await stranded("in annex\n/gm setup name:kessel")
    assert await campaign_here(stranded) == "Kessel"


async def test_with_two_to_adopt_it_asks_which(stranded):
    await stranded("as gm\nin hoth\n/gm setup name:Hoth\nin general")
    delete(stranded)
    delete(stranded, "hoth")
    assert "Give the name" in await stranded.refused("wait 1s\n/gm setup")


async def test_one_with_a_channel_left_plays_on_and_is_not_adopted(stranded):
    await stranded("as gm\nin play\n/gm campaign channel channel:annex\nin general")
    delete(stranded)
    await stranded("wait 49h\n/gm setup")
    assert await campaign_here(stranded) == "general"
    assert (await stranded.droid()).sheet.lost


async def test_a_clock_that_the_gm_had_paused_stays_paused(stranded):
    await stranded("in play\n/time pause\nin general")
    delete(stranded)
    await stranded("/gm setup\nwait 49h")
    assert (await stranded.droid()).sheet.lost == {}


async def test_the_last_channel_that_exists_cannot_be_taken_away(stranded):
    await stranded("in play\n/gm campaign channel channel:annex\nin annex")
    delete(stranded)
    await stranded("wait 1s")
    for line in ("/gm campaign channel channel:annex remove:true", "/undo entry:A channel joins"):
        assert "no channel" in await stranded.refused(line)


@pytest.mark.parametrize(("gm", "pinned"), [("gm", True), ("hunter", False)])
async def test_its_new_board_is_pinned_only_for_one_who_could(stranded, gm, pinned):
    delete(stranded)
    await stranded(f"as {gm}\n/gm setup")
    assert [board.pinned for board in boards(stranded.standin.channel())] == [pinned]
