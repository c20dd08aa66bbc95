"""/character edit: a form for a sheet, for whoever has none to paste or wants to change theirs."""

from bot.engine.actions import Access, action
from bot.engine.pipeline import perform
from bot.engine.scene import Scene
from bot.formats.gear_writer import gear_text
from bot.game.characters.describing import describe_character
from bot.game.common.lookup import find_person
from bot.game.transfer.character_import import (
    ImportedCharacter,
    preview_character,
    read_person_text,
)
from bot.model.cards import Card, Input, form_card
from bot.rules.names import MAX_NAME
from bot.rules.person import Person
from bot.rules.pips import show_code
from bot.rules.refusal import Refusal
from bot.rules.sheet import Attribute
from bot.rules.values import replace

_FIGURES = {
    "Character Points": "cp",
    "Force Points": "force_points",
    "Dark Side Points": "dark_side_points",
    "Move": "move",
    "Credits": "credits",
}
_LENGTH = 4000


@action("fill_sheet", Access.PLAY)
async def fill_sheet(
    scene: Scene,
    name: str = "",
    attributes: str = "",
    skills: str = "",
    equipment: str = "",
    figures: str = "",
) -> Card:
    """Any change to a figure goes through the import's preview, and so to the GM."""
    me = find_person(scene, "")
    now = _as_fields(scene, me)
    if not attributes:
        return _form(me, now)
    filled = {
        "attributes": attributes,
        "skills": skills,
        "equipment": equipment,
        "figures": figures,
    }
    if filled == now and me.has_attributes:
        return await perform(scene, describe_character(name or me.plain_name))
    parts = (
        attributes,
        figures,
        skills and f"Skills: {skills}",
        equipment and f"Equipment: {equipment}",
    )
    reading = read_person_text(scene, "\n".join(filter(None, parts)), name)
    # Text holds less than a sheet does, so what wasn't touched is kept as it is.
    sheet = replace(
        reading.sheet,
        profile=replace(me.profile, name=reading.sheet.profile.name if name else me.profile.name),
        unlisted=tuple({it.name: it for it in (*reading.sheet.unlisted, *me.unlisted)}.values()),
        carried=me.carried if equipment == now["equipment"] else reading.sheet.carried,
    )
    return preview_character(scene, ImportedCharacter(reading=replace(reading, sheet=sheet)))


def _as_fields(scene: Scene, person: Person) -> dict[str, str]:
    sheet = person.as_sheet()
    skills = {name: it for name, it in person.skills.items() if name not in tuple(Attribute)}
    figures = {label: getattr(sheet, field) for label, field in _FIGURES.items()}
    return {
        "attributes": "\n".join(
            f"{it.title()} {show_code(person.attribute(scene.book, it))}" for it in Attribute
        ),
        "skills": ", ".join(f"{name} {show_code(pips)}" for name, pips in skills.items()),
        "equipment": "\n".join(f"- {gear_text(part)}" for part in person.gear),
        "figures": "\n".join(f"{label}: {it}" for label, it in figures.items() if it is not None),
    }


def _form(person: Person, fields: dict[str, str]) -> Card:
    if max(map(len, fields.values())) > _LENGTH:
        raise Refusal(
            "That sheet is too long for a form. /character export it, edit the file, and import it."
        )
    labels = {
        "attributes": ("Attributes", ""),
        "skills": ("Skills", "blaster 5D, dodge 4D+1"),
        "equipment": ("Equipment", "blaster pistol (4D), blast vest (+1D physical, +1 energy)"),
        "figures": ("Points and credits", ""),
    }
    inputs = [
        Input(
            name=name,
            label=label,
            text=fields[name],
            example=example,
            length=_LENGTH,
            long=True,
            required=name == "attributes",
        )
        for name, (label, example) in labels.items()
    ]
    own_name = Input(name="name", label="Name", text=person.profile.name, length=MAX_NAME)
    return form_card("Your character", fill_sheet(), own_name, *inputs)
