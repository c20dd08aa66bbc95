import pytest

WIPED = "as gm\n/gm grant droid:Box item:sensors\n/gm scan droid:Box\ntap wipe\ntap wipe_it"


@pytest.mark.parametrize(
    ("loss", "state", "button"),
    [
        ("/gm seize droid:Box how:impounded", "impounded", "return_droid"),
        ("/droid retire droid:Box", "retired", "bring_back"),
        ("/hit droid:Box amount:99", "destroyed", "restore_hull"),
    ],
)
async def test_restore_leads_to_the_way_back_for_a_droid_out_of_play(play, loss, state, button):
    said = await play(f"as gm\n{loss}\n/gm restore droid:Box")
    assert (said.private, f"Box is {state}" in said) == (True, True)
    await play(f"tap {button}")
    box = await play.droid()
    assert (box.seizure, box.retired, box.hull) == (None, False, box.max_hull)
    assert box.player == (await play.character()).id


async def test_a_seized_droids_wipe_is_undone_only_by_its_own_button(play):
    said = await play(f"{WIPED}\n/gm seize droid:Box\n/gm restore droid:Box")
    assert "how:returned" in said
    assert (await play.droid()).secrets.memory
    assert "remembers" in await play("tap restore_memory")


async def test_a_droid_in_play_gets_its_memory_back_at_once(play):
    assert "Box remembers" in await play(f"{WIPED}\n/gm restore droid:Box")
    assert "no wiped memory" in await play.refused("/gm restore droid:Box")


async def test_only_the_gm_is_offered_a_seized_droids_return(play):
    again = await play.refused("as gm\n/gm seize droid:Box\n/gm seize droid:Box")
    assert again.taps == ["return_droid"]
    assert (await play.refused("/droid retire droid:Box back:True")).taps == ["return_droid"]
    assert "return_droid" not in (await play.refused("as pilot\n/droid retire droid:Box")).taps


async def test_returning_a_destroyed_droid_leads_to_restoring_it(play):
    await play.refused("as gm\n/hit droid:Box amount:99\n/gm seize droid:Box how:returned")
    assert "restore_hull" in (await play("tap restore")).taps


async def test_losing_a_droid_and_getting_it_back_ping_its_player(play):
    assert (await play("as gm\n/gm seize droid:Box")).pings == ["pilot"]
    assert (await play("/gm seize droid:Box how:returned")).pings == ["pilot"]


async def test_a_seizure_in_a_private_thread_mentions_no_outsider(play):
    await play("as gm\nin general/private den\npost @Droidbay")
    assert (await play("/gm seize droid:Box")).pings == []
