"""The CP, Force Points and credits on an imported droid's sheet."""

BLOCK = (
    r"Name: Tin\nType: second-degree astromech droid\nDexterity 1D\nKnowledge 2D\nMechanical 3D"
    r"\nPerception 1D\nStrength 1D\nTechnical 3D\nMove: 5\n"
)
POINTS = r"Character Points: 5\nForce Points: 2\nCredits: 300"


def pasted(points=POINTS):
    return f'as hunter\n/droid import\nfill "Paste a stat block":"{BLOCK}{points}"'


async def holdings(play):
    tin = await play.droid("Tin")
    return tin.cp, tin.force_points, await play.credits("hunter")


async def test_a_droid_character_gets_its_sheets_points_and_only_the_gm_sees_the_credits(play):
    preview = await play(pasted())
    assert all(it in preview for it in ("5 CP", "2 Force Points", "Credits 5,000 → 300"))
    assert "Not understood" not in preview
    asked = await play("press As my character")
    assert ("5 CP · 2 Force Points" in asked, "300" in asked) == (True, False)
    assert "Credits 5,000 → 300" in await play("as gm\npress Review")
    assert "300" not in await play("press Approve")
    assert await holdings(play) == (5, 2, 300)
    assert await play.unbalanced() == []


async def test_property_gets_only_the_cp_that_the_request_shows(play):
    asked = await play(f"{pasted()}\npress Import")
    assert ("5 CP" in asked, "Force" in asked, "Review" in asked.buttons) == (True, False, False)
    await play("as gm\npress Approve")
    assert await holdings(play) == (5, 0, 5000)


async def test_what_the_sheet_leaves_out_stays_as_the_player_had_it(play):
    await play("as gm\n/gm set target:hunter field:cp value:3")
    await play(f"{pasted('')}\npress As my character\nas gm\npress Approve")
    assert await holdings(play) == (3, 1, 5000)


async def test_an_update_of_a_droid_character_sets_its_points_after_a_yes(play):
    await play(f"{pasted()}\npress As my character\nas gm\npress Approve")
    await play(f"{pasted('FP 1 / CP 9 / Credits 450')}\npress Update")
    assert await holdings(play) == (5, 2, 300)
    assert "Credits 300 → 450" in await play("as gm\npress Review")
    await play("press Approve")
    assert await holdings(play) == (9, 1, 450)


async def test_a_members_name_leads_to_the_droid_that_they_play(play):
    await play(f"{pasted()}\npress As my character\nas gm\npress Approve")
    await play.refused("/status droid:hunter")
    assert (await play("press Tin")).startswith("Tin")
