"""The CP, Force Points and credits on an imported droid's sheet."""

import json

import pytest

from tests.formats.test_foundry import actor
from tests.formats.test_other_programs import ANVIL
from tests.sheets import RHEA, saved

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
    asked = await play("tap as_character")
    assert ("5 CP · 2 Force Points" in asked, "300" in asked) == (True, False)
    assert "5,000 → 300" in await play("as gm\ntap review")
    assert "300" not in await play("tap approve")
    assert await holdings(play) == (5, 2, 300)
    assert await play.unbalanced() == []


async def test_property_gets_only_the_cp_that_the_request_shows(play):
    asked = await play(f"{pasted()}\ntap import")
    assert ("5 CP" in asked, "Force" in asked, "review" in asked.taps) == (True, False, False)
    await play("as gm\ntap approve")
    assert await holdings(play) == (5, 0, 5000)


async def test_what_the_sheet_leaves_out_stays_as_the_player_had_it(play):
    await play("as gm\n/gm set target:hunter field:cp value:3")
    await play(f"{pasted('')}\ntap as_character\nas gm\ntap approve")
    assert await holdings(play) == (3, 1, 5000)


async def test_an_update_of_a_droid_character_sets_its_points_after_a_yes(play):
    await play(f"{pasted()}\ntap as_character\nas gm\ntap approve")
    await play(f"{pasted('FP 1 / CP 9 / Credits 450')}\ntap update")
    assert await holdings(play) == (5, 2, 300)
    assert "300 → 450" in await play("as gm\ntap review")
    await play("tap approve")
    assert await holdings(play) == (9, 1, 450)


async def test_a_members_name_leads_to_the_droid_that_they_play(play):
    await play(f"{pasted()}\ntap as_character\nas gm\ntap approve")
    await play.refused("/status droid:hunter")
    assert (await play("press Tin")).startswith("🟢 Tin")


@pytest.mark.parametrize("stated", [5000, 300])
async def test_spending_while_an_import_waits_asks_the_gm_again(play, stated):
    await play(f"{pasted(f'Credits: {stated}')}\ntap as_character")
    await play("/spend amount:4900\ntap spend\nas gm\ntap approve")
    assert await play.credits("hunter") == 100
    assert f"100 → {stated:,}" in await play("tap review")
    await play("tap approve")
    assert await play.credits("hunter") == stated


async def test_what_is_spent_while_a_persons_first_sheet_waits_stays_spent(play, tmp_path):
    sheet = saved(tmp_path, RHEA.replace("2,300", "5,000"))
    await play(f"/character import file:{sheet}\ntap import\n/spend amount:4900\ntap spend")
    await play("as gm\ntap approve")
    assert (await play.character()).profile.name == "Rhea Voss"
    assert await play.credits() == 100


@pytest.mark.parametrize(
    "document",
    [ANVIL | {"name": "Tin"}, actor(characterpoints={"value": 7}) | {"name": "Tin"}],
    ids=["World Anvil", "Foundry"],
)
async def test_a_droid_from_another_program_brings_its_cp(play, tmp_path, document):
    file = saved(tmp_path, json.dumps(document), "tin.json")
    assert "7 CP" in await play(f"as hunter\n/droid import file:{file}\npress 2nd")
    await play("tap import\nas gm\ntap approve")
    assert await holdings(play) == (7, 0, 5000)


async def test_a_droid_characters_owner_cannot_set_its_players_credits(play):
    await play(f"{pasted()}\ntap as_character\nas gm\ntap approve")
    await play("/droid give to:pilot droid:Tin\ntap give")
    await play(f"{pasted('CP 9 / Credits 0').replace('hunter', 'pilot')}\ntap update")
    await play("as gm\ntap approve")
    assert await holdings(play) == (9, 2, 300)
