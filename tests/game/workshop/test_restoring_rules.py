"""Restoring a memory brings back what the wipe took, and undoes nothing since."""

WIPE = "as pilot\n/workshop wipe\ndice 6 5 5\ntap wipe\nas gm"


async def test_restored_points_are_added_to_those_earned_since(play):
    await play(f"as gm\n/gm award to:Box cp:3\n{WIPE}\n/gm award to:Box cp:2")
    assert (await play.droid()).cp == 2
    await play("/gm restore droid:Box")
    assert (await play.droid()).cp == 5
    await play.refused("/gm restore droid:Box")


async def test_restoring_keeps_whichever_code_is_higher(play):
    await play("as gm\n/gm grant droid:Box item:sensors dice:2\n/gm grant droid:Box item:search")
    await play(f"{WIPE}\n/gm grant droid:Box item:sensors\n/gm grant droid:Box item:search dice:3")
    await play("/gm restore droid:Box")
    # An R2 has Mechanical 2D and Perception 1D.
    assert [await play.code(skill) for skill in ("sensors", "search")] == ["4D", "4D"]


async def test_restoring_keeps_traits_that_were_given_since(play):
    await play(f"/droid edit traits:Timid\n{WIPE}\n/droid edit droid:Box traits:Bold")
    await play("/gm restore droid:Box")
    assert (await play.droid()).persona.traits == "Bold"
