"""The GM sees all that an approval changes, and it changes only what the player edited."""

import json
from copy import deepcopy
from pathlib import Path

import pytest

from bot.simulator.standin.forms import inputs_of
from bot.simulator.syntax import quote
from tests.sheets import ASTROMECH, saved

APPROVE = "tap import\nas gm\ntap approve\nas pilot"
# They change no roll, and the history would keep them after a removal of the player's data.
DESCRIPTION = {"type", "species", "portrait", "notes"}
FORGED = {
    "sheet": {
        "profile": {"name": "Rhea Voss", "abilities": [{"name": "Luck", "text": "Once a day"}]},
        "unlisted": [{"name": "juggling", "attribute": "dexterity", "advanced": False}],
    },
    "part": {
        "name": "holocam",
        "kind": "gear",
        "note": "Small",
        "bonuses": [{"pips": 3, "skills": ["search"], "when": "by day", "cap": 20}],
        "armor": {"physical": 1, "energy": 2},
        "weapon": {
            "damage": 9,
            "adds_strength": False,
            "range": "3-10/30/120",
            "ammo": 9,
            "fired": 2,
        },
        "jumps": 1,
        "detection": {"sensors": "easy", "search": "moderate"},
        "availability": "2",
        "price": 50,
    },
}
OTHER_WORDS = {"dexterity": "strength", "gear": "sensor", "2": "3", "equipment": "gear"}


def leaves(data, path=()):
    items = data.items() if isinstance(data, dict) else enumerate(data)
    for key, value in items:
        if isinstance(value, dict | list):
            yield from leaves(value, (*path, key))
        else:
            yield (*path, key), value


def with_another_value(data, path, value):
    holder = changed = deepcopy(data)
    for key in path[:-1]:
        holder = holder[key]
    if isinstance(value, str):
        holder[path[-1]] = OTHER_WORDS.get(value, f"{value}x")
    else:
        holder[path[-1]] = not value if isinstance(value, bool) else value + 1
    return changed


async def request_for(play, folder, data):
    path = saved(folder, json.dumps(data), "forged.json")
    await play(f"/character import file:{path}\ntap import")
    [request] = await play.requests()
    await play("tap deny")
    return request.text + request.private


@pytest.mark.parametrize("member", ["pilot", "hunter"], ids=["an update", "a first sheet"])
async def test_every_figure_of_a_character_file_shows_on_its_request(crew, tmp_path, member):
    data = json.loads(Path((await crew("/character export format:json")).files[0]).read_text())
    sheet = data["sheet"] = data["sheet"] | deepcopy(FORGED["sheet"])
    sheet["profile"]["name"] += f" {member}"
    sheet["skills"] = {"dexterity": 10, "blaster": 15, "juggling": 12}
    # A plain namesake mustn't hide the forged one.
    sheet["carried"] = [FORGED["part"], {"name": "holocam"}, {"name": "blaster"}]
    item = {"kind": "equipment", "name": "holocam", "each": 5, "count": 1, "failures": 1}
    data["inventory"] = [item | {"part": deepcopy(FORGED["part"]), "from_scratch": False}]
    await crew(f"as {member}")
    honest = await request_for(crew, tmp_path, data)
    unseen = [
        path
        for path, value in leaves({name: data[name] for name in ("sheet", "inventory")})
        if not (path[:2] == ("sheet", "profile") and path[2] in DESCRIPTION)
        if await request_for(crew, tmp_path, with_another_value(data, path, value)) == honest
    ]
    assert unseen == []


async def edit(play, field, change):
    form = (await play("/character edit")).turn.form
    [text] = [part.get("value", "") for label, part in inputs_of(form) if label == field]
    return await play(f"fill {quote(field)}:{quote(change(text))}")


async def test_adding_gear_twice_in_the_form_leaves_the_rest_as_it_was(crew):
    await crew("/roll heavy blaster pistol damage")
    before = (await crew.character()).carried
    for added in ("rope", "- knife (STR+1D), glow rod"):
        await edit(crew, "Equipment", lambda text, added=added: f"{text}\n{added}")
        await crew(APPROVE)
    after = (await crew.character()).carried
    assert (after[:3], before[0].weapon.fired) == (before, 1)
    assert [part.name for part in after[3:]] == ["rope", "knife", "glow rod"]


async def test_an_edit_that_waits_keeps_what_play_has_changed_and_needs_one_approval(crew):
    await edit(crew, "Skills", lambda text: f"{text}, hide 4D")
    await crew("tap import\n/spend amount:500\ntap spend\n/roll heavy blaster pistol damage")
    await crew(
        "as gm\n/gm award to:pilot cp:4\n/gm set target:pilot field:con value:5D\ntap approve"
    )
    rhea = await crew.character()
    assert (rhea.skills["hide"], rhea.skills["con"], rhea.cp, await crew.credits()) == (
        12,
        15,
        10,
        1800,
    )
    assert rhea.carried[0].weapon.fired == 1


async def test_a_form_that_was_open_during_play_does_not_refund_it(crew):
    await crew("/character edit\n/spend amount:500\ntap spend")
    await crew(f'fill Points:"Character Points: 7\\nCredits: 2300"\n{APPROVE}')
    rhea = await crew.character()
    assert (rhea.cp, await crew.credits()) == (7, 1800)


async def test_a_droids_update_that_waits_keeps_what_play_has_changed(play, tmp_path):
    block = Path((await play('/droid export format:"stat block"')).files[0]).read_text()
    path = saved(tmp_path, block.replace("strogation 5D", "strogation 6D"))
    await play(f"/droid import file:{path}\ntap update")
    await play("as gm\n/gm grant droid:Box item:search dice:2\ntap approve")
    assert (await play.code("astrogation"), await play.code("search")) == ("6D", "3D")


async def test_a_description_form_changes_only_the_fields_that_were_edited(play):
    await play(
        "/droid edit\nas gm\n/droid edit droid:Box nickname:Rusty\nas pilot\nfill Traits:shy"
    )
    persona = (await play.droid()).persona
    assert (persona.nickname, persona.traits) == ("Rusty", "shy")


@pytest.mark.parametrize(
    ("before", "code", "asks"),
    [
        ("", "7D", False),
        ("", "7D+1", True),
        ("/character edit name:Boba\n/undo\ntap undo", "20D", True),
        ("/character edit\nfill Skills:dodge 4D\ntap import\nas gm\ntap approve", "3D", True),
    ],
)
async def test_a_first_skill_is_free_only_to_7d_and_before_a_sheet(play, before, code, asks):
    await play(f"{before}\nas pilot\n/me skill:blaster code:{code}")
    assert ("blaster" not in (await play.character()).skills) == asks


async def test_player_and_gm_are_warned_that_a_droid_takes_a_characters_place(crew, tmp_path):
    path = saved(tmp_path, ASTROMECH.format(name="Probe"))
    warning = "takes the place of Rhea Voss"
    assert warning in await crew(f"/droid import file:{path}")
    assert warning in await crew("tap as_character")
    assert warning in await crew("/workshop build name:Unit mode:stock model:r5")
    assert warning in await crew("tap submit")
