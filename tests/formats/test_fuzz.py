"""Whatever a reader is given, it answers with a reading or a refusal."""

from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.formats.foundry import read_actor
from bot.formats.spreadsheet import read_house_table
from bot.formats.statblock_writer import write_statblock
from bot.rules.refusal import Refusal

WORDS = [
    *("Type:", "Equipped With:", "Special Abilities:", "Move:", "Size:", "Cost:", "Availability:"),
    *("Degree:", "Skills:", "Note:", "(A)", "(s)", "search", "blaster", "STR", "damage", "energy"),
    *("4D", "+1D", "-2", "3D+2", "99D", "1,200", "0.5", "m", "3-10/30/90", "ammo:", "max", "to"),
    *"\n\n•()[]|,.;:*_+-\x00\x1b\u202e",
]
fragments = st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=40).map(" ".join)
scalars = st.none() | st.booleans() | st.integers(-9, 400) | fragments
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)


@seeded
@given(before=fragments, after=fragments)
def test_a_stat_block_keeps_no_control_characters(before, after, read_with):
    with suppress(Refusal):
        reading = read_with(after, before)
        kept = write_statblock(reading.name, reading.model).splitlines()
        assert "".join([*kept, *reading.unread, *reading.oddities]).isprintable()


@seeded
@given(
    name=scalars,
    kind=st.sampled_from(["skill", "specialization", "weapon", "armor", "gear", "advantage"]),
    fields=st.dictionaries(st.sampled_from(["base", "description", "damage", "pr"]), scalars),
)
def test_an_odd_item_leaves_an_actors_attributes_alone(name, kind, fields, book):
    attributes = {key: {"base": 4} for key in ("agi", "kno", "mec", "per", "str", "tec")}
    item = {"name": name, "type": kind, "system": {"attribute": "agi", **fields}}
    with suppress(Refusal):
        reading = read_actor({"system": {"attributes": attributes}, "items": [item]}, book)
        assert set(reading.model.sheet.attributes.values()) == {4}


@seeded
@given(body=st.text('tin,;"\n\r=1.0 \x00', max_size=30))
def test_a_table_gives_only_plain_cells(body, book):
    with suppress(Refusal):
        rows = read_house_table(f"materials,value\n{body}", "materials", book)
        assert all(row["value"] == "" or row["value"].isdecimal() for row in rows.values())
