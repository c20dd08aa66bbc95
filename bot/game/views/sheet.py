"""A whole sheet, for a droid, a model, an import or a draft."""

from collections import Counter
from collections.abc import Iterable

from bot.model.member import Member
from bot.model.text import bold, heading, joined
from bot.rules.actors.actor import Actor
from bot.rules.actors.model import Model
from bot.rules.dice.pips import show_bonus, show_code
from bot.rules.sheet import (
    DEGREES,
    Attribute,
    Bonus,
    Harm,
    Matrix,
    Part,
    Sheet,
    Weapon,
    show_availability,
    show_legality,
)
from bot.rules.wording import counted, listed

FEW_SKILLS = 8  # With more skills than this, they share lines.


def section(title: str, lines: Iterable[str], bullet: str = "• ") -> list[str]:
    shown = [bullet + line for line in lines if line]
    return [heading(title), *shown] if shown else []


def sheet_lines(sheet: Sheet) -> list[str]:
    """Return the whole sheet, with the source of every die."""
    skills = skill_lines(sheet, sources=True)
    return [kind_line(sheet), move_line(sheet), *skills, *gear_lines(sheet)]


def kind_line(sheet: Sheet) -> str:
    personality = sheet.matrix is not Matrix.NONE and f"{sheet.matrix} personality"
    return joined(f"{DEGREES[sheet.degree - 1]} degree", sheet.type.title(), personality)


def move_line(sheet: Sheet, special: Iterable[tuple[str, int]] = ()) -> str:
    drives = [
        f"{drive.move} ({drive.kind})" if drive.kind else str(drive.move)
        for drive in sheet.drives
        if drive.move
    ]
    drives += (f"{move} {when}" for when, move in special)
    move = f"Move {', '.join(drives)}" if sheet.move else "Move 0 (must be carried)"
    return joined(move, sheet.size and f"Size {sheet.size:g} m")


def skill_lines(sheet: Sheet, *, sources: bool = False) -> list[str]:
    """List the attributes and their skills. With `sources`, explain any added or lost dice."""
    by_name = sorted(sheet.skills, key=lambda skill: skill.name)
    bare, lines = [], []
    for attribute in Attribute:
        skills = [skill for skill in by_name if skill.attribute is attribute]
        title = f"{attribute.title()} {show_code(sheet.attribute(attribute))}"
        title += _attribute_sources(sheet, attribute) if sources else ""
        codes = [
            f"{skill.label} {bold(show_code(sheet.code(skill)))}"
            + (_sources((skill.skillware, "SkillWare"), (skill.learned, "CP")) if sources else "")
            for skill in skills
        ]
        if not skills:
            bare.append(title)
        elif len(sheet.skills) <= FEW_SKILLS:
            lines += section(title, codes, bullet="")
        else:
            lines += section(title, [", ".join(codes)], bullet="")
    return [*(joined(*bare[at : at + 2]) for at in range(0, len(bare), 2)), *lines]


def best_skills(sheet: Sheet, most: int) -> str:
    ranked = sorted(sheet.skills, key=lambda skill: -sheet.code(skill))
    return ", ".join(f"{skill.label} {show_code(sheet.code(skill))}" for skill in ranked[:most])


def gear_lines(sheet: Sheet) -> list[str]:
    special = [f"{ability.name}: {ability.text}" for ability in sheet.abilities]
    special += _options(sheet)
    return [*section("Equipped with", map(part_line, sheet.parts)), *section("Special", special)]


def concealed_line(actor: Actor) -> str:
    if not actor.concealed_gear:
        return ""
    names = listed(actor.concealed_gear)
    return f"🔒 The other players won't know of these until they are used in the open: {names}"


def model_lines(model: Model) -> list[str]:
    production = section("Production", production_lines(model))
    return [sale_line(model), model.summary, *sheet_lines(model.sheet), *production]


def sale_line(model: Model) -> str:
    return joined(model.maker, prices(model), show_availability(model.availability))


def production_lines(model: Model) -> list[str]:
    materials = [f"{count:,} {name}" for name, count in model.materials.items()]
    return [
        f"Produced by {listed(model.groups, 'or')}" if model.groups else "",
        f"Raw materials: {listed(materials)}" if materials else "",
    ]


def prices(model: Model) -> str:
    if model.lease:
        return f"{model.list_price:,} credits to lease, then {model.lease:,} a year"
    both = (("new", model.price), ("used", model.used_price))
    return ", ".join(f"{price:,} credits {how}" for how, price in both if price is not None)


def part_line(part: Part) -> str:
    shown = part_figures(part)
    return part.name + (f" ({shown})" if shown else "") + (f". {part.note}" if part.note else "")


def part_figures(part: Part) -> str:
    armor = part.armor
    figures = [
        *map(_bonus, part.bonuses),
        armor and f"armor {show_bonus(armor.physical)} physical, {show_bonus(armor.energy)} energy",
        part.weapon and _weapon(part.weapon),
        part.jumps and f"stores {counted(part.jumps, 'jump')}",
        part.detection and f"found by {detection(part)}",
        show_legality(part.availability),
    ]
    return "; ".join(str(figure) for figure in figures if figure)


def detection(part: Part) -> str:
    found = part.detection
    ways = (("sensors", found.sensors), ("search", found.search)) if found else ()
    return listed((f"{level} {skill}" for skill, level in ways if level), "or")


def _attribute_sources(sheet: Sheet, attribute: Attribute) -> str:
    return _sources(
        (sheet.traitware.get(attribute, 0), "TraitWare"),
        (-sheet.lost.get(attribute, 0), "breakdowns"),
        (-sheet.grit if attribute is Attribute.DEXTERITY else 0, "grit"),
    )


def _sources(*sources: tuple[int, str]) -> str:
    shown = ", ".join(f"{show_bonus(pips)} {name}" for pips, name in sources if pips)
    return f" ({shown})" if shown else ""


def _bonus(bonus: Bonus) -> str:
    targets = listed((*bonus.skills, *(attribute.title() for attribute in bonus.attributes)))
    cap = "" if bonus.cap is None else f", up to {show_code(bonus.cap)}"
    return f"{show_bonus(bonus.pips)} {targets}{cap}" + (f": {bonus.when}" if bonus.when else "")


def weapon_use(weapon: Weapon) -> str:
    """Say which skill a weapon takes, whether it is swung, and which armor stops it."""
    kind = "energy" if weapon.energy else "physical"
    return f"{weapon.skill} skill, {'melee' if weapon.melee else 'ranged'}, {kind}"


def _weapon(weapon: Weapon) -> str:
    damage = "varying" if weapon.damage is None else show_code(weapon.damage)
    harm = "" if weapon.harm is Harm.HULL else f" {weapon.harm}"
    figures = (
        f"{'Strength+' if weapon.adds_strength else ''}{damage}{harm} damage",
        weapon.cap and f"at most {show_code(weapon.cap)}",
        weapon.range and f"range {weapon.range}",
        weapon.corrected and weapon_use(weapon),
        weapon.ammo and f"ammo {weapon.ammo - weapon.fired}/{weapon.ammo}",
        weapon.load and f"loaded with {weapon.load}s",
        weapon.setting and f"setting: {weapon.setting}",
    )
    return ", ".join(str(figure) for figure in figures if figure)


def _options(sheet: Sheet) -> Iterable[str]:
    if matrix := sheet.skill_matrix:
        codes = (f"{name} {show_code(pips)}" for name, pips in matrix.choices.items())
        choices = listed(codes, "or")
        yield f"Runs {matrix.chosen or 'no skill yet'}. Another skill matrix swaps in {choices}."
    if modules := sheet.modules:
        limit = f", up to {modules.limit}" if modules.limit else ""
        yield f"It takes a further {modules.name} for {modules.price:,} credits{limit}."


def inventory_line(member: Member) -> str:
    counts: Counter[str] = Counter()
    for item in member.inventory:
        counts[item.name] += item.count
    return "; ".join(name + (f" ×{count}" if count > 1 else "") for name, count in counts.items())
