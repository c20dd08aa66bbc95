"""Writes a droid as a stat block in the book's layout."""

from collections.abc import Iterator

from bot.formats.gear_writer import gear_text
from bot.formats.layout import ability_text, as_text, bulleted, labelled, skill_line
from bot.rules.actors.model import Model
from bot.rules.dice.pips import show_code
from bot.rules.sheet import DEGREES, Attribute, Drive, Sheet


def write_statblock(name: str, model: Model) -> str:
    """Write a droid's stat block, with its codes as they stand and not where they came from."""
    sheet = model.sheet
    return as_text(
        *labelled(
            {
                "Name": name if name != model.name else "",
                "Model": model.name,
                "Manufacturer": model.maker,
                "Degree": DEGREES[sheet.degree - 1],
                "Class": sheet.type.capitalize(),
            }
        ),
        *_droid_skills(sheet),
        *bulleted("Equipped With", [*map(gear_text, sheet.parts), *_skill_matrix(sheet)]),
        *bulleted("Special Abilities", [*map(ability_text, sheet.abilities)]),
        *labelled(
            {
                "Move": ", ".join(map(_drive, sheet.drives)),
                "Size": _size(sheet.size),
                "Cost": _cost(model),
                "Availability": model.availability.replace(",", ", "),
                "Personality Matrix": sheet.matrix.title(),
            }
        ),
    )


def _droid_skills(sheet: Sheet) -> Iterator[str]:
    for attribute in Attribute:
        yield f"{attribute.upper()} {show_code(sheet.attribute(attribute))}"
        skills = [skill for skill in sheet.skills if skill.attribute is attribute]
        yield skill_line({skill.label: sheet.code(skill) for skill in skills})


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
