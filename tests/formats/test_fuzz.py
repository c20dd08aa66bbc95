"""Whatever a reader is given, it answers with a reading or a refusal."""

import json
from contextlib import suppress
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.formats.character_file import write_character_file
from bot.formats.documents import read_json
from bot.formats.foundry import read_actor
from bot.formats.importing import read_droid_document, read_person
from bot.formats.spreadsheet import read_house_table
from bot.formats.statblock import read_statblock
from bot.formats.writing import write_person_block, write_statblock
from bot.rules.refusal import Refusal
from tests.formats import test_forms, test_person_forms
from tests.formats.test_foundry import actor
from tests.formats.test_other_programs import ANVIL, GENERATED
from tests.formats.test_people import ILSA

WORDS = [
    *("Type:", "Equipped With:", "Special Abilities:", "Move:", "Size:", "Cost:", "Availability:"),
    *("Degree:", "Skills:", "Note:", "(A)", "(s)", "search", "blaster", "STR", "damage", "energy"),
    *("4D", "+1D", "-2", "3D+2", "99D", "1,200", "0.5", "m", "3-10/30/90", "ammo:", "max", "to"),
    *("Credits:", "CP/FP:", "Force Skills:", "Force Powers:", "control", "\t", "\n    ", "\n-2"),
    *("skill matrix", "at", "when", "physical", "stun/ion", "5D/4D/3D", "“", "”", "↳", "²", "٣"),
    *"\n\n•()[]|,.;:*_+-\x00\x1b\u202e",
]
fragments = st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=40).map(" ".join)
scalars = st.none() | st.booleans() | st.integers(-9, 400) | fragments
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)

SHEETS = [*test_forms.FORMS.values(), *test_person_forms.FORMS.values()]
DOCUMENTS = [
    ANVIL,
    GENERATED,
    actor(("skill", "Sense", {"base": 3}), ("armor", "Suit", {"pr": 3}), credits={"value": 5}),
    json.loads(write_character_file(ILSA, ())),
]


def mutated_text(text, random):
    for _ in range(random.randint(1, 6)):
        start = random.randrange(len(text) + 1)
        end = start + random.choice([0, 0, 1, 3, 20])
        words = " ".join(random.choices(WORDS, k=random.randint(1, 4)))
        text = text[:start] + random.choice(["", words, text[start:end] * 3]) + text[end:]
    return text


def mutated_data(data, random):
    if isinstance(data, dict | list) and data and random.random() < 0.9:
        copy = data.copy()
        key = random.choice(list(data) if isinstance(data, dict) else range(len(data)))
        copy[key] = mutated_data(data[key], random)
        return copy
    text = mutated_text(data if isinstance(data, str) else "", random)
    return random.choice([text, text, text, None, True, -4, 2.5, 10**12, [], [data], {text: data}])


def read_both_ways(text, book):
    """What the readers would show, having read the text as a droid and as a person."""
    shown = []
    with suppress(Refusal):
        document = read_json(text)
        read = (
            read_statblock(text, book) if document is None else read_droid_document(document, book)
        )
        shown += [write_statblock(read.name, read.model), *read.unread, *read.oddities]
    with suppress(Refusal):
        read = read_person(text, book)
        shown += [*read.unread, *read.oddities]
        if read.inventory is None:  # our own file's text is for the caller to clean
            shown.append(write_person_block(read.sheet, book))
    return "".join(shown).replace("\n", "")


def test_damaged_sheets_and_files_are_read_or_refused(book):
    random = Random(7)
    texts = [mutated_text(random.choice(SHEETS), random) for _ in range(200)]
    texts += [json.dumps(mutated_data(random.choice(DOCUMENTS), random)) for _ in range(200)]
    shown = [read_both_ways(text, book) for text in texts]
    assert all(text.isprintable() for text in shown)
    assert sum(map(bool, shown)) > len(texts) / 3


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
