"""A player's next character is someone new."""

from tests.sheets import RHEA, move_in


async def test_the_next_character_has_none_of_the_dead_ones_past(crew, tmp_path):
    await crew("/character edit notes:debts species:Wookiee portrait:https://example.com/a.png")
    await crew("as gm\n/gm set target:pilot field:dsp value:3")
    await crew("/gm set target:pilot field:wound value:killed")
    await move_in(crew, tmp_path, text=RHEA.replace("Rhea Voss", "Tam Orlo"))
    character = await crew.character()
    profile = character.profile
    assert (profile.name, profile.notes, profile.portrait) == ("Tam Orlo", "", "")
    assert (character.dark_side_points, profile.species == "Wookiee") == (0, False)
