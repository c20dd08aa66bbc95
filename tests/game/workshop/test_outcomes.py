"""What the cards of a repair and of a build say came of them."""

REPAIR = "/fix droid:Box by:service\ntap repair_at_centre"


async def test_a_repaired_droid_that_is_still_off_says_so_and_is_one_tap_from_on(play):
    said = await play(f"as gm\n/hit droid:Box amount:42\nas pilot\n{REPAIR}")
    assert "It is still switched off" in said
    assert ("repaired, but still switched off" in play.board, "damaged" in play.board) == (
        True,
        False,
    )
    await play("tap switch_on")
    assert (await play.droid()).on


async def test_a_droid_that_stayed_on_is_offered_no_switch(play):
    said = await play(f"as gm\n/hit droid:Box amount:5\nas pilot\n{REPAIR}")
    assert ("still off" in said, said.taps) == (False, ["status"])


async def test_a_build_says_how_many_of_a_skills_datacards_went_in(play):
    await play('/workshop build name:Can degree:2 add:"search 2d"')
    said = await play("dice 6 6 6 5 5 2 1\ntap build")
    assert "⚠️ Can learned search: 1D → 2D (1 of 2 datacards worked)" in said
