"""Customs takes a person's concealed gear only if a Moderate roll has found it."""

import pytest

from tests.fighting import faces

CONCEAL = """
    as gm
    in general/private den
    post @pilot @Droidbay
    /gm grant droid:Rhea item:thermal detonator
    in general
"""


@pytest.mark.parametrize(
    ("scan", "taken"),
    [
        ("/gm scan droid:Rhea", False),
        (f"{faces((5, 2))}\n/gm scan droid:Rhea by:2D", False),
        (f"{faces((5, 1), (6, 1))}\n/gm scan droid:Rhea by:2D", True),
    ],
    ids=["no roll", "10", "11"],
)
async def test_only_gear_in_view_or_found_is_confiscated(crew, scan, taken):
    await crew(CONCEAL)
    await crew(f"{scan}\ntap confiscate\ntap take_all")
    rhea = await crew.character()
    seized, kept = ({part.name.lower() for part in gear} for gear in (rhea.confiscated, rhea.gear))
    assert "heavy blaster pistol" in seized
    assert ("thermal detonator" in seized, "thermal detonator" in kept) == (taken, not taken)
