"""An import shows what each weapon was taken to be, and the weapon then stays that."""

import json
from pathlib import Path

import pytest

ATTRIBUTES = "Dexterity 3D\nKnowledge 2D\nMechanical 2D\nPerception 2D\nStrength 2D\nTechnical 2D"
GEAR = (
    "Spike rifle (4D, 3-20/50/100, skill: firearms, physical)",
    "Blaster pistol",
    "Buzzsaw (4D)",
    "Zapper (3D)",
    "Glow rod",
)
PERSON, DROID = "Name: Tam", "Name: Tam\nModel: TM-1 security droid\nDegree: 4"


def sheet(folder, heading):
    path = folder / "tam.txt"
    path.write_text("\n".join((heading, ATTRIBUTES, "Equipment:", *(f"- {line}" for line in GEAR))))
    return path


@pytest.mark.parametrize(
    ("command", "heading"),
    [
        ("/character import", PERSON),
        ("/droid import", DROID),
        ("/npc add", PERSON),
        ("/npc add", DROID),
    ],
)
async def test_the_preview_shows_how_each_weapon_is_used(play, tmp_path, command, heading):
    preview = await play(f"as gm\n{command} file:{sheet(tmp_path, heading)}")
    assert "Spike rifle: firearms skill, ranged, physical, 3-20/50/100 m" in preview
    assert "Blaster pistol: blaster skill, ranged, energy, 3-10/30/120 m" in preview
    assert "Buzzsaw: melee combat skill, melee, physical" in preview
    assert "Zapper: blaster skill, ranged, energy, no ranges in metres" in preview
    assert "Glow rod:" not in preview


@pytest.mark.parametrize("suffix", ["txt", "json"])
async def test_an_export_imports_with_the_same_types(play, tmp_path, suffix):
    await play(f"as gm\n/character import file:{sheet(tmp_path, PERSON)}\npress Import")
    [file] = (name for name in (await play("/character export")).files if name.endswith(suffix))
    await play(f"/npc add file:{file} name:Twin\npress Add")
    assert (await play.npc("Twin")).gear == (await play.character("gm")).gear


async def test_a_file_cannot_claim_a_type_that_the_preview_would_not_show(play, tmp_path):
    await play(f"as gm\n/character import file:{sheet(tmp_path, PERSON)}\npress Import")
    [file] = (await play("/character export format:json")).files
    data = json.loads(Path(file).read_text())
    data["sheet"]["carried"][-1] |= {"qualities": ["medpac"], "count": 99}
    Path(file).write_text(json.dumps(data))
    await play(f"/npc add file:{file} name:Twin\npress Add")
    assert (await play.npc("Twin")).gear == (await play.character("gm")).gear
