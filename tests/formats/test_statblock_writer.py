from dataclasses import replace

import pytest

from bot.data.datalog import models
from bot.formats.statblock import read_statblock
from bot.formats.writing import write_statblock
from bot.rules.sheet import Attribute, Bonus, Harm, Skill, Weapon
from tests.gear import typed_part


def figures(model):
    sheet = model.sheet
    return (
        (model.name, model.maker, model.price, model.used_price, model.lease, model.availability),
        (sheet.degree, sheet.type, sheet.attributes, set(sheet.skills), sheet.skill_matrix),
        (sheet.drives, sheet.size, sheet.matrix, sheet.abilities),
        [(part.bonuses, part.armor, part.weapon, part.jumps) for part in sheet.parts],
    )


@pytest.mark.parametrize("model", models(), ids=lambda model: model.name)
def test_every_stock_model_reads_back_the_same(model, book):
    reading = read_statblock(write_statblock("Rusty", model), book)
    assert figures(reading.model) == figures(model)
    assert (reading.name, reading.degree_known, reading.unread) == ("Rusty", True, ())


@pytest.mark.parametrize(("used", "lines"), [(None, []), (800, ["Cost: 800 credits (used)"])])
def test_no_new_price_is_invented(used, lines, read_with, book):
    text = write_statblock("Rusty", replace(read_with().model, used_price=used))
    model = read_statblock(text, book).model
    assert [line for line in text.splitlines() if "Cost" in line] == lines
    assert (model.price, model.used_price) == (None, used)


def test_the_block_shows_codes_as_they_stand_now(read_with):
    model = read_with("Move: 6 (legs)\nCost: 1200", before="Model: DK-9\nDegree: 5").model
    dodge = Skill(name="dodge", attribute=Attribute.DEXTERITY, skillware=3, learned=2)
    sheet = replace(
        model.sheet, traitware={"dexterity": 3}, grit=1, lost={"strength": 1}, skills=(dodge,)
    )
    assert write_statblock("Rusty", replace(model, sheet=sheet)).splitlines() == [
        "Name: Rusty",
        "Model: DK-9",
        "Degree: 5th",
        "Class: Labour & production",
        "DEXTERITY 2D+2",
        "Dodge 4D+1",
        "KNOWLEDGE 1D",
        "MECHANICAL 2D",
        "PERCEPTION 2D",
        "STRENGTH 2D+2",
        "TECHNICAL 1D",
        "Move: 6 (legs)",
        "Cost: 1,200 credits (new)",
        "Personality Matrix: None",
    ]


@pytest.mark.parametrize(
    "part",
    [
        typed_part(name="Lamp", note="Once gave +1D to search, and 2D damage"),
        typed_part(name="Lens", note="fogs when wet", bonuses=(Bonus(pips=3, skills=("search",)),)),
        typed_part(name="Horn", note="Cost: 20. Move: 3"),
        typed_part(name="Stun baton", weapon=Weapon(damage=4, adds_strength=True, cap=15)),
        typed_part(name="Launcher", weapon=Weapon(harm=Harm.ION, range="as thrown", ammo=4)),
    ],
    ids=lambda part: part.name,
)
def test_a_misleading_name_or_note_changes_no_effect(part, read_with, book):
    model = read_with().model
    text = write_statblock("Rusty", replace(model, sheet=replace(model.sheet, parts=(part,))))
    assert read_statblock(text, book).model.sheet.parts == (part,)
