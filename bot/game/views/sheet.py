"""A whole sheet, for a droid, a model, an import or a draft."""

from collections import Counter
from collections.abc import Iterable

from bot.model.character import Character
from bot.model.text import bold, joined
from bot.rules.book import Book
from bot.rules.model import Model
from bot.rules.movement import landspeed
from bot.rules.pips import show_bonus, show_code
from bot.rules.sheet import DEGREES, Attribute, Bonus, Harm, Part, Sheet, Skill, Weapon
from bot.rules.wording import counted, listed


def section(heading: str, lines: Iterable[str]) -> list[str]:
    bullets = [f"• {line}" for line in lines if line]
    return [bold(heading), *bullets] if bullets else []


def sheet_lines(book: Book, sheet: Sheet) -> list[str]:
    return [
        joined(
            f"{DEGREES[sheet.degree - 1]} degree", sheet.type.title(), f"Matrix: {sheet.matrix}"
        ),
        *(_attribute_line(sheet, attribute) for attribute in Attribute),
        joined(_move(book, sheet), sheet.size and f"Size {sheet.size:g} m"),
        *section("Equipped with", map(part_line, sheet.parts)),
        *section(
            "Special", (*(f"{it.name}: {it.text}" for it in sheet.abilities), *_options(sheet))
        ),
    ]


def model_lines(book: Book, model: Model) -> list[str]:
    materials = [f"{count:,} {name}" for name, count in model.materials.items()]
    return [
        joined(
            model.maker, prices(model), model.availability and f"Availability {model.availability}"
        ),
        model.summary,
        *sheet_lines(book, model.sheet),
        f"Produced by {listed(model.groups, 'or')}" if model.groups else "",
        f"Raw materials: {listed(materials)}" if materials else "",
    ]


def prices(model: Model) -> str:
    if model.lease:
        return f"{model.list_price:,} credits to lease, then {model.lease:,} a year"
    both = (("new", model.price), ("used", model.used_price))
    return ", ".join(f"{price:,} credits {how}" for how, price in both if price is not None)


def part_line(part: Part) -> str:
    armor, found = part.armor, part.detection
    figures = [
        *map(_bonus, part.bonuses),
        armor and f"armor {show_bonus(armor.physical)} physical, {show_bonus(armor.energy)} energy",
        part.weapon and _weapon(part.weapon),
        part.jumps and f"stores {counted(part.jumps, 'jump')}",
        found and f"found by {detection(part)}",
        part.availability[-1:].isalpha() and f"rated {part.availability[-1]}",
    ]
    shown = "; ".join(str(figure) for figure in figures if figure)
    return part.name + (f" ({shown})" if shown else "") + (f". {part.note}" if part.note else "")


def detection(part: Part) -> str:
    found = part.detection
    ways = (("sensors", found.sensors), ("search", found.search)) if found else ()
    return listed((f"{level} {skill}" for skill, level in ways if level), "or")


def _attribute_line(sheet: Sheet, attribute: Attribute) -> str:
    changes = _sources(
        (sheet.traitware.get(attribute, 0), "TraitWare"),
        (-sheet.lost.get(attribute, 0), "breakdowns"),
        (-sheet.grit if attribute is Attribute.DEXTERITY else 0, "grit"),
    )
    skills = sorted(
        (it for it in sheet.skills if it.attribute is attribute), key=lambda it: it.name
    )
    heading = bold(f"{attribute.title()} {show_code(sheet.attribute(attribute))}") + changes
    return heading + (": " if skills else "") + ", ".join(_skill(sheet, it) for it in skills)


def _skill(sheet: Sheet, skill: Skill) -> str:
    sources = _sources((skill.skillware, "SkillWare"), (skill.learned, "CP"))
    return f"{skill.label} {show_code(sheet.code(skill))}{sources}"


def _sources(*sources: tuple[int, str]) -> str:
    shown = ", ".join(f"{show_bonus(pips)} {name}" for pips, name in sources if pips)
    return f" ({shown})" if shown else ""


def _move(book: Book, sheet: Sheet) -> str:
    drives = (
        f"{it.move} ({it.kind})" if it.kind else str(it.move) for it in sheet.drives if it.move
    )
    if not sheet.move:
        return "Move 0 (must be carried)"
    return f"Move {', '.join(drives)}; top speed {float(landspeed(book, sheet.move)):.1f} km/h"


def _bonus(bonus: Bonus) -> str:
    targets = listed((*bonus.skills, *(attribute.title() for attribute in bonus.attributes)))
    cap = "" if bonus.cap is None else f", up to {show_code(bonus.cap)}"
    return f"{show_bonus(bonus.pips)} {targets}{cap}" + (f": {bonus.when}" if bonus.when else "")


def _weapon(weapon: Weapon) -> str:
    damage = "varying" if weapon.damage is None else show_code(weapon.damage)
    harm = "" if weapon.harm is Harm.HULL else f" {weapon.harm}"
    figures = (
        f"{'Strength+' if weapon.adds_strength else ''}{damage}{harm} damage",
        weapon.cap and f"at most {show_code(weapon.cap)}",
        weapon.range and f"range {weapon.range}",
        weapon.ammo and f"ammo {weapon.ammo - weapon.fired}/{weapon.ammo}",
    )
    return ", ".join(str(figure) for figure in figures if figure)


def _options(sheet: Sheet) -> Iterable[str]:
    if matrix := sheet.skill_matrix:
        choices = listed(
            (f"{name} {show_code(pips)}" for name, pips in matrix.choices.items()), "or"
        )
        yield f"Runs {matrix.chosen or 'no skill yet'}. /buy item:skill matrix swaps in {choices}."
    if modules := sheet.modules:
        limit = f", up to {modules.limit}" if modules.limit else ""
        yield f"/buy item:module adds a {modules.name} for {modules.price:,} credits{limit}."


def inventory_line(character: Character) -> str:
    counts: Counter[str] = Counter()
    for item in character.inventory:
        counts[item.name] += item.count
    return "; ".join(name + (f" ×{count}" if count > 1 else "") for name, count in counts.items())
