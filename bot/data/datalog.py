"""Loads the Datalog: the stock droids, and the craft.

A droid's entry holds the fields of `Model` and `Sheet` side by side, with these shorthands:
an attribute is its code followed by its skills, a part with no figures is only its name,
and abilities are texts under their names.
"""

from functools import cache

from bot.data.entries import Entry, read_entries, take_fields
from bot.data.tables import printed_rules
from bot.formats.identifying import identify
from bot.rules.actors.model import Craft, Model
from bot.rules.book import Book
from bot.rules.dice.pips import read_code
from bot.rules.sheet import DEGREES, Ability, Attribute, Bonus, Part, Sheet, Skill, SkillMatrix


@cache
def models() -> tuple[Model, ...]:
    return tuple(
        Model(**take_fields(entry, Model), sheet=read_sheet(degree, entry))
        for degree, ordinal in enumerate(DEGREES, start=1)
        for entry in read_entries(f"datalog/{ordinal}-degree.toml")
    )


@cache
def crafts() -> tuple[Craft, ...]:
    return tuple(Craft(**entry) for entry in read_entries("datalog/craft.toml"))


def read_sheet(degree: int, entry: Entry) -> Sheet:
    attributes: dict[Attribute, int] = {}
    skills: list[Skill] = []
    for attribute in Attribute:
        code, *lines = entry.pop(attribute)
        attributes[attribute] = read_code(code)
        skills += (_skill(line, attribute, attributes[attribute]) for line in lines)
    parts = [read_part(part) for part in entry.pop("parts")]
    abilities = [Ability(name=name, text=text) for name, text in entry.pop("abilities", {}).items()]
    choices = dict(name_and_pips(line) for line in entry.pop("skill_matrix", ()))
    return Sheet(
        degree=degree,
        attributes=attributes,
        skills=tuple(skills),
        parts=tuple(parts),
        abilities=tuple(abilities),
        skill_matrix=SkillMatrix(choices=choices) if choices else None,
        **entry,
    )


def read_part(entry: Entry | str) -> Part:
    if isinstance(entry, str):
        entry = {"name": entry}
    # A die code can't be written with a minus, so the sign is added here.
    if penalty := entry.pop("penalty", None):
        bonus = Bonus(pips=-penalty.pop("pips"), **penalty)
        entry["bonuses"] = (*entry.get("bonuses", ()), bonus)
    return identify(printed_rules(), Part(**entry))


def _skill(line: str, attribute: Attribute, attribute_pips: int) -> Skill:
    name, pips = name_and_pips(line)
    advanced = line.startswith("(A)")
    hardwired = pips if advanced else pips - attribute_pips
    return Skill(name=name, attribute=attribute, advanced=advanced, hardwired=hardwired)


def name_and_pips(line: str) -> tuple[str, int]:
    name, _, code = line.rpartition(" ")
    return Book(printed_rules()).skill_name(name), read_code(code)
