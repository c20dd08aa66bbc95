"""What rises with a person's attribute, and what stands alone."""

from bot.rules.actors.improvement import improve_person
from bot.rules.actors.person import Npc

# These are pips: Technical 3D, first aid 5D, (A) medicine 1D and so on.
SKILLS = {"technical": 9, "first aid": 15, "medicine": 3, "dexterity": 6, "blaster": 12}
MEDIC = Npc(id="a" * 12, name="Ana", skills=SKILLS)


def test_an_attribute_lifts_its_own_skills_but_no_advanced_one(book):
    improved = improve_person(book, MEDIC, "technical")
    assert improved.skills == SKILLS | {"technical": 10, "first aid": 16}
    assert improved.cost == 30


def test_an_advanced_skill_and_its_prerequisite_rise_apart(book):
    advanced, basic = (improve_person(book, MEDIC, name) for name in ("medicine", "first aid"))
    assert (advanced.skills, advanced.cost) == (SKILLS | {"medicine": 4}, 2)
    assert (basic.skills, basic.cost) == (SKILLS | {"first aid": 16}, 5)
