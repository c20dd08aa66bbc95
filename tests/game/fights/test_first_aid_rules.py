"""First aid in a fight takes an action, and a patient within reach.

Rhea has first aid 4D, dodge 4D and two medpacs.
"""

import pytest

from tests.fighting import faces, thrown
from tests.sheets import RHEA, move_in

PASSING = faces((4, 4))


@pytest.fixture
async def wounded(crew, tmp_path):
    """Give hunter a character, Dex, who is wounded, and the GM a trooper."""
    await move_in(crew, tmp_path, "hunter", RHEA.replace("Rhea Voss", "Dex Orlo"))
    await crew("as gm\n/hit droid:Dex amount:4\n/npc add model:stormtrooper name:Trooper")
    return crew


@pytest.mark.parametrize(
    ("turn", "dodge"),
    [("", "4D"), (f"\n/heal who:Dex\n{PASSING}\ntap heal", "3D")],
    ids=["idle", "first aid"],
)
async def test_first_aid_takes_a_die_from_a_later_dodge(wounded, turn, dodge):
    await wounded(f"dice 4 4 4 2 2\n/fight start foes:Trooper\nas pilot{turn}")
    codes = await thrown(wounded, "as gm\n/fight next\n/attack target:Rhea mod:-30")
    assert codes.split()[0] == dodge


@pytest.mark.parametrize(
    ("leaving", "wound", "medpacs"),
    [("", "unhurt", 1), ("\n/field place place:Cantina member:hunter", "wounded", 2)],
    ids=["still beside her", "elsewhere"],
)
async def test_planned_first_aid_needs_the_patient_to_be_there(wounded, leaving, wound, medpacs):
    await wounded("dice 2 2 2 5 5\n/fight start foes:Trooper")
    await wounded("as pilot\n/heal who:Dex\ntap plan_treatment")
    await wounded(f"as gm\n/fight remove who:Dex{leaving}\n{PASSING}\n/fight next")
    left = sum(part.count for part in (await wounded.character()).gear if "medpac" in part.name)
    assert ((await wounded.character("hunter")).health.wound, left) == (wound, medpacs)
