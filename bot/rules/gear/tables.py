"""Ordinary gear, weapons and armor, as the tables give them."""

import re
from collections.abc import Sequence
from typing import TypeVar

from bot.rules.book import Book
from bot.rules.sheet import Armor, Attribute, Bonus, Harm, Part, Sheet, Weapon
from bot.rules.values import replace

T = TypeVar("T")

GEAR = "gear"
ARMOR = "armor"
RANGED = "ranged weapons"
MELEE = "melee weapons"
# A stat block seldom lists a biped's hands.
_HANDS = re.compile(
    r"\b(?:arms?|hands?|limbs?|grasp\w*|gripp\w*|manipulators?|claws?|humanoid|shaped body"
    r"|two (?:\S+ )?legs)\b",
    re.IGNORECASE,
)


def gear_names(book: Book) -> list[str]:
    return [*book.rows(GEAR), *book.rows(ARMOR)]


def table_of(book: Book, name: str) -> str:
    return GEAR if book.has(GEAR, name) else ARMOR


def gear_part(book: Book, name: str) -> Part:
    """A row of the gear table or the armor table, at its list price."""
    table = table_of(book, name)
    part = Part(
        name=name.capitalize(),
        availability=book.text(table, name, "availability"),
        price=int(book.text(table, name, "price") or 0),
    )
    if table == ARMOR:
        return _as_armor(book, name, part)
    skill, bonus = book.skill_name(book.text(GEAR, name, "skill")), book.pips(GEAR, name, "bonus")
    bonuses = (Bonus(pips=bonus, skills=(skill,)),) if skill and bonus else ()
    return replace(part, bonuses=bonuses, weapon=gear_weapon(book, name))


def gear_weapon(book: Book, name: str) -> Weapon | None:
    if not (damage := book.pips(GEAR, name, "damage")):
        return None
    harm = Harm.ION if book.text(GEAR, name, "ion") == "yes" else Harm.HULL
    if book.has(MELEE, name):
        strength = book.text(MELEE, name, "adds strength") == "yes"
        cap = book.pips(MELEE, name, "most damage") or None
        return Weapon(damage=damage, harm=harm, adds_strength=strength, cap=cap)
    if not book.has(RANGED, name):
        return Weapon(damage=damage, harm=harm)
    ammo = book.text(RANGED, name, "ammo")
    return Weapon(
        damage=damage,
        harm=Harm.STUN if book.text(RANGED, name, "stun") == "yes" else harm,
        range=book.text(RANGED, name, "range"),
        ammo=int(ammo) if ammo else None,
    )


def with_listed_armor(book: Book, part: Part) -> Part:
    """A sheet often gives only the name. Its figures are then the table's."""
    name = part.name.lower()
    is_bare = not (part.armor or part.bonuses or part.weapon or part.note)
    return _as_armor(book, name, part) if is_bare and book.has(ARMOR, name) else part


def has_hands(sheet: Sheet) -> bool:
    return any(_HANDS.search(f"{part.name} {part.note}") for part in sheet.parts)


def without(things: Sequence[T], thing: T) -> tuple[T, ...]:
    """Only the first, where there are several alike."""
    at = things.index(thing)
    return (*things[:at], *things[at + 1 :])


def _as_armor(book: Book, name: str, part: Part) -> Part:
    hindered = (Attribute.DEXTERITY, Attribute.PERCEPTION)
    penalties = {attribute: book.pips(ARMOR, name, attribute) for attribute in hindered}
    return replace(
        part,
        armor=Armor(
            physical=book.pips(ARMOR, name, "physical"), energy=book.pips(ARMOR, name, "energy")
        ),
        bonuses=tuple(
            Bonus(pips=-pips, attributes=(it,)) for it, pips in penalties.items() if pips
        ),
    )
