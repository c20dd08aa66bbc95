"""/gm set: any number of any droid or character. Whatever the rules refuse, this can do."""

import re

from bot.engine.actions import Access, action
from bot.engine.scene import Scene
from bot.engine.timers import Timer
from bot.game.common.fields import CHARACTER_FIELDS, DROID_FIELDS
from bot.game.common.lookup import find_actor, find_skill
from bot.model.cards import Card, public
from bot.model.character import Character
from bot.model.text import small
from bot.rules.actor import Actor
from bot.rules.cells import read_whole
from bot.rules.clock import read_duration, show_duration
from bot.rules.droid import Droid
from bot.rules.growth import with_skill
from bot.rules.item import Item
from bot.rules.names import Unknown, name_key, read_name
from bot.rules.pips import read_code, show_code
from bot.rules.pools import droid_skill
from bot.rules.refusal import Refusal, check_range
from bot.rules.sheet import Attribute, Skill
from bot.rules.shop.software import MAX_CARDS
from bot.rules.values import replace
from bot.rules.wording import listed

NONE = ("-", "none")
OTHER_NAMES = {
    "hp": "hull",
    **dict.fromkeys(("ic", "ion", "charge"), "ion charge"),
    "maxic": "max ion charge",
    "xp": "cp",
    "money": "credits",
    "armour": "armor",
}


@action("edit", Access.GM, gm_edit=True)
def set_field(
    scene: Scene, target: str, field: str, value: str = "", attribute: Attribute | None = None
) -> Card:
    found = find_actor(scene, target)
    if not value:
        raise Refusal("Give the new value with the value option, or - to take a skill away.")
    if re.fullmatch(r"\+\s*[0-9][0-9dD+, ]*", value):
        raise Refusal(
            "This sets a figure, and doesn't add to it. Give the new value with no + sign."
        )
    field = OTHER_NAMES.get(name_key(field), field)
    if isinstance(found, Droid):
        name, old, new = _edit_droid(scene, found, field, value, attribute)
    else:
        assert isinstance(found, Character)
        name, old, new = _edit_character(scene, found, field, value)
    if not scene.ledger.happened:
        raise Refusal(f"That is already {new}.")
    return public(f"GM edit: {found}'s {name}, {old} → {new}", small(f"By {scene.me}"))


def field_names(scene: Scene, found: Actor | None) -> list[str]:
    if isinstance(found, Character):
        return [
            *CHARACTER_FIELDS,
            *(item.name for item in found.inventory),
            *found.skills,
            *scene.book.rows("skillware"),
        ]
    skills = found.skill_codes if found else ()
    return [*DROID_FIELDS, *_deadlines(scene), *Attribute, *skills, *scene.book.rows("skillware")]


def _deadlines(scene: Scene) -> dict[str, Timer]:
    return {timer.label: timer for timer in scene.registry.timers.of(Droid) if timer.label}


def _edit_droid(
    scene: Scene, droid: Droid, field: str, value: str, attribute: Attribute | None
) -> tuple[str, str, str]:
    sheet = droid.sheet
    if attribute:  # a skill that no list has
        name = read_name(scene.book.skill_name(field), "a skill")
    else:
        name = _field(scene, field, [*DROID_FIELDS, *_deadlines(scene)], list(droid.skill_codes))
    if name in _deadlines(scene):
        return _edit_deadline(scene, droid, name, value)
    if name in DROID_FIELDS:
        editor = DROID_FIELDS[name]
        return name, editor.show(droid), editor.show(scene.put(editor.set(scene, droid, value)))
    if name in tuple(Attribute):
        which, old = Attribute(name), sheet.attribute(Attribute(name))
        built = max(0, sheet.attributes[which] + read_code(value) - old)
        sheet = replace(sheet, attributes=sheet.attributes | {which: built})
        if sheet.attribute(which) != read_code(value):
            raise Refusal(f"TraitWare holds {name.title()} above that. Set {name} traitware first.")
        return (
            name,
            show_code(old),
            show_code(scene.put(replace(droid, sheet=sheet)).sheet.attribute(which)),
        )
    skill = droid_skill(scene.book, sheet, name) or (
        attribute and Skill(name=name, attribute=attribute)
    )
    assert skill
    old_code = show_code(sheet.code(skill))
    if value.lower() in NONE:
        scene.put(
            replace(
                droid,
                sheet=replace(sheet, skills=tuple(it for it in sheet.skills if it.name != name)),
            )
        )
        return name, old_code, "none"
    base = 0 if skill.advanced else sheet.attribute(skill.attribute)
    scene.put(replace(droid, sheet=with_skill(sheet, _with_pips(skill, read_code(value) - base))))
    return name, old_code, show_code(read_code(value))


def _edit_deadline(scene: Scene, droid: Droid, name: str, value: str) -> tuple[str, str, str]:
    timer = _deadlines(scene)[name]
    now, old, seconds = scene.time_of(droid), timer.due(droid), read_duration(value)
    if old is None:
        raise Refusal(f"{droid.name} has no {name} coming. /status shows what it has.")
    scene.put(timer.moved(droid, now + seconds))
    return name, f"in {show_duration(old - now)}", f"in {show_duration(seconds)}"


def _with_pips(skill: Skill, pips: int) -> Skill:
    """Added dice are hardwired. Dice taken away come from what a wipe would take first."""
    excess = max(0, skill.pips - pips)
    learned = max(0, skill.learned - excess)
    skillware = max(0, skill.skillware - (excess - (skill.learned - learned)))
    return replace(
        skill, learned=learned, skillware=skillware, hardwired=pips - learned - skillware
    )


def _edit_character(
    scene: Scene, character: Character, field: str, value: str
) -> tuple[str, str, str]:
    items = {item.name: item for item in character.inventory}
    name = _field(scene, field, [*CHARACTER_FIELDS, *items], list(character.skills))
    if name in items:
        return _edit_inventory(scene, character, items[name], read_whole(value))
    if name in CHARACTER_FIELDS:
        editor = CHARACTER_FIELDS[name]
        return (
            name,
            editor.show(character),
            editor.show(scene.put(editor.set(scene, character, value))),
        )
    skills = {each: pips for each, pips in character.skills.items() if each != name}
    if value.lower() not in NONE:
        skills[name] = read_code(value)
    scene.put(replace(character, skills=skills))
    old, new = (show_code(it[name]) if name in it else "none" for it in (character.skills, skills))
    return name, old, new


def _edit_inventory(
    scene: Scene, character: Character, item: Item, count: int
) -> tuple[str, str, str]:
    """Datacards stack, and anything else is held one by one."""
    check_range("The number held", count, 0, MAX_CARDS)
    held = [replace(item, count=count)] if item.degree and count else [item] * count
    others = [each for each in character.inventory if each.name != item.name]
    old = sum(each.count for each in character.inventory if each.name == item.name)
    scene.put(replace(character, inventory=(*others, *held)))
    return item.name, str(old), str(count)


def _field(scene: Scene, typed: str, fields: list[str], skills: list[str]) -> str:
    try:
        return find_skill(scene, typed, [*fields, *skills])
    except Unknown as unknown:
        raise Refusal(
            f"{unknown} A field is a skill, an attribute, or {listed(fields[:12], 'or')}…"
        ) from None
