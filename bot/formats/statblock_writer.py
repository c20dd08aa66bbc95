"""Writes a droid as a stat block in the book's layout."""

import re
from collections.abc import Iterator

from bot.formats.gear import NOTE_MARK
from bot.formats.text import BULLET, one_line
from bot.formats.weapons import harm_named
from bot.rules.model import Model
from bot.rules.pips import show_bonus, show_code
from bot.rules.sheet import DEGREES, Armor, Attribute, Bonus, Drive, Harm, Part, Sheet, Weapon
from bot.rules.wording import listed


def write_statblock(name: str, model: Model) -> str:
    """The droid's codes as they stand now, without saying where their dice came from."""
    sheet = model.sheet
    lines = [
        *_labelled(
            {
                "Name": name if name != model.name else "",
                "Model": model.name,
                "Manufacturer": model.maker,
                "Degree": DEGREES[sheet.degree - 1],
                "Class": sheet.type.capitalize(),
            }
        ),
        *_attributes(sheet),
        *_bulleted("Equipped With", [*map(_part, sheet.parts), *_skill_matrix(sheet)]),
        *_bulleted("Special Abilities", [f"{a.name}: {a.text}" for a in sheet.abilities]),
        *_labelled(
            {
                "Move": ", ".join(map(_drive, sheet.drives)),
                "Size": _size(sheet.size),
                "Cost": _cost(model),
                "Availability": model.availability.replace(",", ", "),
                "Personality Matrix": sheet.matrix.title(),
            }
        ),
    ]
    return "".join(f"{one_line(line)}\n" for line in lines)


def _labelled(values: dict[str, str]) -> list[str]:
    return [f"{label}: {value}" for label, value in values.items() if value]


def _bulleted(heading: str, items: list[str]) -> list[str]:
    bullets = [f"{BULLET} {item.removesuffix(': ')}" for item in items]
    return [f"{heading}:", *bullets] if items else []


def _attributes(sheet: Sheet) -> Iterator[str]:
    for attribute in Attribute:
        yield f"{attribute.upper()} {show_code(sheet.attribute(attribute))}"
        skills = [skill for skill in sheet.skills if skill.attribute is attribute]
        if line := ", ".join(f"{skill.label} {show_code(sheet.code(skill))}" for skill in skills):
            yield line[0].upper() + line[1:]


def _part(part: Part) -> str:
    effects = [
        *([_weapon(part.weapon, part.name)] if part.weapon else []),
        *([_armor(part.armor)] if part.armor else []),
        *map(_bonus, part.bonuses),
        *([f"stores {part.jumps} hyperspace jumps"] if part.jumps else []),
    ]
    # A note with figures is set apart, or it would be read back as an effect.
    apart = bool(re.search(r"[0-9()]", part.note))
    inside = "; ".join(filter(None, [*effects, "" if apart else part.note]))
    line = f"{part.name} ({inside})" if inside else part.name
    return f"{line}. {NOTE_MARK} {part.note}" if apart else line


def _weapon(weapon: Weapon, name: str) -> str:
    damage = "variable" if weapon.damage is None else show_code(weapon.damage)
    harm = f" {weapon.harm}"
    if weapon.harm is Harm.HULL:
        harm = "" if harm_named(name) is Harm.HULL else " lethal"
    figures = [
        f"{'STR+' if weapon.adds_strength else ''}{damage}{harm} damage",
        "" if weapon.cap is None else f"maximum {show_code(weapon.cap)}",
        f"range: {weapon.range}" if weapon.range else "",
        "" if weapon.ammo is None else f"ammo: {weapon.ammo}",
    ]
    return ", ".join(filter(None, figures))


def _armor(armor: Armor) -> str:
    if armor.physical == armor.energy:
        return f"{show_bonus(armor.physical)} against physical and energy damage"
    layers = {"physical": armor.physical, "energy": armor.energy}
    return ", ".join(f"{show_bonus(pips)} {kind}" for kind, pips in layers.items() if pips)


def _bonus(bonus: Bonus) -> str:
    targets = listed([*bonus.skills, *(attribute.title() for attribute in bonus.attributes)])
    when = f" [{bonus.when}]" if bonus.when else ""
    cap = "" if bonus.cap is None else f", maximum {show_code(bonus.cap)}"
    return f"{show_bonus(bonus.pips)} to {targets}{when}{cap}"


def _skill_matrix(sheet: Sheet) -> Iterator[str]:
    if sheet.skill_matrix:
        choices = (f"{name} {show_code(pips)}" for name, pips in sheet.skill_matrix.choices.items())
        yield f"Skill matrix holding one of: {', '.join(choices)}"


def _drive(drive: Drive) -> str:
    return f"{drive.move} ({drive.kind})" if drive.kind else str(drive.move)


def _size(metres: float | None) -> str:
    if metres is None:
        return ""
    return f"{metres:.6f}".rstrip("0").rstrip(".") + (" meter" if metres == 1 else " meters")


def _cost(model: Model) -> str:
    prices = {"new": model.price, "used": model.used_price, "per year": model.lease or None}
    return ", ".join(
        f"{credits:,} credits ({kind})" for kind, credits in prices.items() if credits is not None
    )
