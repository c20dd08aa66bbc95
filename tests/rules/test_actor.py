from dataclasses import replace

import pytest

from bot.model.character import Character
from bot.rules.sheet import Armor, Attribute, Harm, Part, Skill
from tests.droids import stock

VEST = Part(name="vest", armor=Armor(physical=3, energy=1))


def droid():
    skills = (Skill(name="search", attribute=Attribute.PERCEPTION, hardwired=6),)
    attributes = dict.fromkeys(Attribute, 6)
    sheet = replace(stock("R2").sheet, attributes=attributes, skills=skills, parts=(VEST,))
    return replace(stock("R2"), sheet=sheet)


def character():
    skills = {**dict.fromkeys(Attribute, 6), "search": 12}
    return Character(id="0" * 12, name="Sam", skills=skills, carried=(VEST,), player="1" * 12)


@pytest.fixture(params=[droid, character])
def actor(request):
    """It has 2D in each attribute, search 4D, and a vest."""
    return request.param()


def test_it_rolls_a_skill_or_else_its_attribute(actor, book):
    assert [str(actor.pool(book, name).code) for name in ("search", "dodge")] == ["4D", "2D"]
    assert actor.pool(book, "droid engineering") is None
    assert not actor.qualifies_for(book, "droid engineering")


def test_it_resists_with_strength_and_its_armor_except_against_ion(actor, book):
    hits = ((Harm.HULL, False), (Harm.HULL, True), (Harm.ION, True))
    codes = [str(actor.resistance(book, harm, energy=energy).code) for harm, energy in hits]
    assert codes == ["3D", "2D+1", "2D"]


def test_hiding_it_conceals_it(actor):
    hidden = replace(actor, hidden=True)
    assert (actor.concealed, hidden.concealed, hidden.label) == (False, True, f"{actor} (hidden)")
