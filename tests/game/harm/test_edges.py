"""Who may heal whom, with whose medpac, and what /hit and /heal keep to themselves."""

from tests.fighting import faces, thrown

RHEA_IS_WOUNDED = "as gm\n/hit droid:Rhea amount:4"


async def test_a_stale_resist_button_does_not_open_anothers_hit(crew):
    hit = f"as gm\n{faces((4, 4), (2, 3))}\n/hit droid:Rhea amount:4D"
    await crew("as hunter\n/droid add model:r2 name:Five\nas gm\n/gm award to:Five cp:1")
    await crew(f"{hit}\n{faces((4, 4), (2, 1))}\n/hit droid:Five amount:4D\nas hunter\n/status")
    await crew("as gm\ntap take_hit")
    assert "No hit is waiting" in await crew("as hunter\ntap resist")


async def test_a_seen_npc_gives_first_aid_without_showing_its_dice(crew):
    await crew(f"{RHEA_IS_WOUNDED}\n/npc add model:stormtrooper name:Medic shown:seen")
    await crew("/heal who:Rhea by:Medic\ndice 5 5\ntap heal")
    seen = crew.read_in("general", "pilot") + await crew("as pilot\n/log")
    assert "Medic treats Rhea Voss: now unhurt" in seen
    assert "first aid 2D" not in seen


async def test_nobody_is_treated_from_another_place(crew):
    await crew("as hunter\n/droid add model:r5 name:Five\n/field place place:Ship droid:Five")
    await crew("as gm\n/hit droid:Rhea amount:13\nas hunter")
    assert "different places" in await crew.refused("/heal who:Rhea by:Five")


async def test_rest_can_worsen_a_wound_so_its_player_is_asked(crew):
    asked = await crew(f"{RHEA_IS_WOUNDED}\nas hunter\n/heal who:Rhea how:rest")
    assert asked.pings == ["pilot"]


async def test_a_patients_medpac_is_taken_only_once_they_are_out(crew):
    assert "no medpac" in await crew.refused(f"{RHEA_IS_WOUNDED}\nas hunter\n/heal who:Rhea")
    await crew("as gm\n/hit droid:Rhea amount:9\nas hunter")
    await crew("/heal who:Rhea\ntap heal")
    assert [part.count for part in (await crew.character()).gear if "medpac" in part.name] == [1]


async def test_a_physical_hit_meets_physical_armor(crew):
    assert await thrown(crew, "as gm\n/hit droid:Rhea amount:1D physical:true") == "1D 4D"
    assert await thrown(crew, "/hit droid:Rhea amount:1D") == "1D 3D+1"


async def test_the_hidden_and_the_known_are_not_hit_on_one_card(play):
    await play("as gm\n/npc add model:thug name:Lurker")
    assert "its own command" in await play.refused('/hit droid:"Box, Lurker" amount:5')
