"""What a request keeps apart from its public text."""

from tests.sheets import saved


async def test_an_imports_credits_are_shown_only_to_its_player_and_the_gm(play, tmp_path):
    asked = await play(f"/character import file:{saved(tmp_path)}\ntap import")
    assert ("2,300" in asked, asked.taps) == (False, ["approve", "deny", "review"])
    await play.refused("as hunter\ntap review")
    for member in ("pilot", "gm"):
        review = await play(f"as {member}\ntap review")
        assert (review.private, "Credits 5,000 → 2,300" in review) == (True, True)
    await play("tap approve")
    assert await play.credits() == 2300
    assert "2,300" not in play.read_in("general", "hunter") + await play(
        "as hunter\n/log search:2,300"
    )


async def test_an_owed_roll_is_listed_by_its_skill_and_whole_note(play):
    await play('as gm\n/gm ask who:Box what:search note:"the “safe” door"')
    assert "🎲 Search: “the “safe” door”" in await play("as pilot\n/status")


async def test_a_group_roll_is_redrawn_without_a_member_whose_data_is_removed(play):
    await play("as gm\n/gm ask who:everyone what:search\nas pilot\ntap roll")
    await play("as hunter\n/privacy forget\ntap remove\nwait 1m")
    cards = [it for turn in play.turns for it in turn.messages if "asks everyone" in it.text]
    assert (cards[-1].id, cards[-1].buttons) == (cards[0].id, [])
    assert ("hunter" in cards[-1].text, "Former member 1 didn't roll" in cards[-1].text) == (
        False,
        True,
    )
