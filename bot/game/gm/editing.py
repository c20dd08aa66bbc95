"""/gm set: any number of any actor. Whatever the rules refuse, this can do."""

import re

from bot.engine.actions import Access, action
from bot.engine.context import Context
from bot.engine.timers import Timer
from bot.game.fields.droids import DROID_FIELDS
from bot.game.fields.people import fields_of
from bot.game.lookup.actors import find_actor, find_skill
from bot.game.views.person import replacement_warning
from bot.model.cards import Card, public, secret
from bot.model.character import Character
from bot.model.text import small
from bot.rules.actors.actor import Actor
from bot.rules.actors.droid import Droid
from bot.rules.actors.person import Person
from bot.rules.actors.person_sheet import FORCE_SKILLS
from bot.rules.cells import read_whole, read_yes_no
from bot.rules.clock import read_duration, show_duration
from bot.rules.dice.pips import read_code, show_code
from bot.rules.droids.growth import with_skill
from bot.rules.gear.counts import count_gear, count_of, gear_key, with_count, without_counts
from bot.rules.gear.item import Item
from bot.rules.gear.tables import gear_names, gear_part
from bot.rules.names import Unknown, name_key, read_name
from bot.rules.refusal import Refusal, check_range
from bot.rules.rolls.pools import droid_skill
from bot.rules.sheet import MAX_PARTS, Attribute, Skill
from bot.rules.shop.software import MAX_CARDS
from bot.rules.values import replace
from bot.rules.wording import listed

AWAY = "away"
NONE = ("-", "none")
OTHER_NAMES = {
    "hp": "hull",
    **dict.fromkeys(("ic", "ion", "charge"), "ion charge"),
    "maxic": "max ion charge",
    "xp": "cp",
    "money": "credits",
    "wounds": "wound",
    "fp": "force points",
    "dsp": "dark side points",
    "armour": "armor",
}


@action("edit", Access.GM, gm_edit=True)
def set_field(
    ctx: Context, target: str, field: str, value: str = "", attribute: Attribute | None = None
) -> Card:
    found = find_actor(ctx, target)
    if not value:
        raise Refusal("Give the new value with the value option, or - to take a skill away.")
    if re.fullmatch(r"\+\s*[0-9][0-9dD+, ]*", value):
        raise Refusal(
            "This sets a figure, and doesn't add to it. Give the new value with no + sign."
        )
    field = OTHER_NAMES.get(name_key(field), field)
    if name_key(field) == AWAY and isinstance(found, Character):
        return _mark_away(ctx, found, read_yes_no(value))
    if isinstance(found, Droid):
        name, old, new = _edit_droid(ctx, found, field, value, attribute)
    else:
        assert isinstance(found, Person)
        name, old, new = _edit_person(ctx, found, field, value, attribute)
    if not ctx.ledger.happened:
        raise Refusal(f"That is already {new}.")
    if name in found.concealed_gear and not ctx.private_room:
        return secret(f"GM edit: {found}'s concealed {name}, {old} → {new}")
    if name == "credits":  # a balance is private
        card = public(f"GM edit: {found}'s credits", small(f"By {ctx.me}"))
        return replace(card, apart=f"{found}'s credits, {old} → {new}")
    player = ctx.get(Character, found.played_by)
    took_over = (
        isinstance(found, Droid) and not found.is_character and ctx.latest(found).is_character
    )
    return public(
        f"GM edit: {found}'s {name}, {old} → {new}",
        replacement_warning(player) if took_over and player else "",
        small(f"By {ctx.me}"),
    )


def field_names(ctx: Context, found: Actor | None) -> list[str]:
    if isinstance(found, Person):
        return [*_person_fields(ctx, found), *found.skills, *ctx.book.rows("skillware")]
    skills = found.skill_codes if found else ()
    return [*DROID_FIELDS, *_deadlines(ctx), *Attribute, *skills, *ctx.book.rows("skillware")]


def _deadlines(ctx: Context) -> dict[str, Timer]:
    return {timer.label: timer for timer in ctx.registry.timers.of(Droid) if timer.label}


def _edit_droid(
    ctx: Context, droid: Droid, field: str, value: str, attribute: Attribute | None
) -> tuple[str, str, str]:
    sheet = droid.sheet
    if attribute:  # a skill that no list has
        name = read_name(ctx.book.skill_name(field), "a skill")
    else:
        name = _field(ctx, field, [*DROID_FIELDS, *_deadlines(ctx)], list(droid.skill_codes))
    if name in _deadlines(ctx):
        return _edit_deadline(ctx, droid, name, value)
    if name in DROID_FIELDS:
        editor = DROID_FIELDS[name]
        return name, editor.show(droid), editor.show(ctx.put(editor.set(ctx, droid, value)))
    if name in tuple(Attribute):
        which, old = Attribute(name), sheet.attribute(Attribute(name))
        built = max(0, sheet.attributes[which] + read_code(value) - old)
        sheet = replace(sheet, attributes=sheet.attributes | {which: built})
        if sheet.attribute(which) != read_code(value):
            raise Refusal(f"TraitWare holds {name.title()} above that. Set {name} traitware first.")
        return (
            name,
            show_code(old),
            show_code(ctx.put(replace(droid, sheet=sheet)).sheet.attribute(which)),
        )
    skill = droid_skill(ctx.book, sheet, name) or (
        attribute and Skill(name=name, attribute=attribute)
    )
    assert skill
    old_code = show_code(sheet.code(skill))
    if value.lower() in NONE:
        ctx.put(
            replace(
                droid,
                sheet=replace(sheet, skills=tuple(it for it in sheet.skills if it.name != name)),
            )
        )
        return name, old_code, "none"
    base = 0 if skill.advanced else sheet.attribute(skill.attribute)
    ctx.put(replace(droid, sheet=with_skill(sheet, _with_pips(skill, read_code(value) - base))))
    return name, old_code, show_code(read_code(value))


def _edit_deadline(ctx: Context, droid: Droid, name: str, value: str) -> tuple[str, str, str]:
    timer = _deadlines(ctx)[name]
    now, old, seconds = ctx.time_of(droid), timer.due(droid), read_duration(value)
    if old is None:
        raise Refusal(f"{droid.name} has no {name} coming. /status shows what it has.")
    ctx.put(timer.moved(droid, now + seconds))
    return name, f"in {show_duration(old - now)}", f"in {show_duration(seconds)}"


def _with_pips(skill: Skill, pips: int) -> Skill:
    """Added dice are hardwired. Dice taken away come from what a wipe would take first."""
    excess = max(0, skill.pips - pips)
    learned = max(0, skill.learned - excess)
    skillware = max(0, skill.skillware - (excess - (skill.learned - learned)))
    return replace(
        skill, learned=learned, skillware=skillware, hardwired=pips - learned - skillware
    )


def _mark_away(ctx: Context, player: Character, away: bool) -> Card:
    if player.away == away:
        raise Refusal(f"{player} is {'already' if away else 'not'} away.")
    ctx.put_untracked(replace(player, away=away))
    told = "They aren't pinged, and the GM acts for them." * away
    return public(f"{player} is {'away' if away else 'back'}", told, small(f"By {ctx.me}"))


def _person_fields(ctx: Context, person: Person) -> list[str]:
    own = [AWAY, *(it.name for it in person.inventory)] if isinstance(person, Character) else []
    carried = (part.name.lower() for part in person.gear)
    return list(dict.fromkeys([*fields_of(person), *own, *carried, *gear_names(ctx.book)]))


def _edit_person(
    ctx: Context, person: Person, field: str, value: str, attribute: Attribute | None
) -> tuple[str, str, str]:
    fields = _person_fields(ctx, person)
    if attribute:  # a skill that no list has
        name = read_name(ctx.book.skill_name(field), "a skill")
        if not person.skill(ctx.book, name):
            unlisted = (*person.unlisted, Skill(name=name, attribute=attribute))
            person = replace(person, unlisted=unlisted)
    else:
        name = _field(ctx, field, fields, [*person.skills, *FORCE_SKILLS])
    if editor := fields_of(person).get(name):
        return name, editor.show(person), editor.show(ctx.put(editor.set(ctx, person, value)))
    if isinstance(person, Character):
        if name == AWAY:
            raise Refusal("Name the field in full: away.")
        if item := next((it for it in person.inventory if it.name == name), None):
            return _edit_inventory(ctx, person, item, read_whole(value))
    is_skill = name in person.skills or person.skill(ctx.book, name)
    if name in fields and not (is_skill and not value.isdigit()):  # a bowcaster is both
        return _edit_gear(ctx, person, name, 0 if value.lower() in NONE else read_whole(value))
    skills = {each: pips for each, pips in person.skills.items() if each != name}
    if value.lower() not in NONE:
        skills[name] = read_code(value)
    ctx.put(replace(person, skills=skills))
    old, new = (show_code(it[name]) if name in it else "none" for it in (person.skills, skills))
    return name, old, new


def _edit_gear(ctx: Context, person: Person, name: str, count: int) -> tuple[str, str, str]:
    """Set how many are carried, counting each one in a stack."""
    check_range("The number carried", count, 0, MAX_PARTS)
    named = [part for part in person.gear if part.name.lower() == name]
    part = named[0] if named else gear_part(ctx.book, name)
    key, gear = gear_key(part), list(person.gear)
    held = count_gear(gear)[key]
    if count <= held:
        gear = without_counts(gear, {key: held - count})
    elif count_of(part) > 1:
        gear[gear.index(part)] = with_count(part, count_of(part) + count - held)
    else:
        gear += [next((it for it in gear if it.name.lower() == key), part)] * (count - held)
    ctx.put(person.with_gear(gear))
    return key, str(held), str(count)


def _edit_inventory(
    ctx: Context, character: Character, item: Item, count: int
) -> tuple[str, str, str]:
    """Datacards stack, and anything else is held one by one."""
    check_range("The number held", count, 0, MAX_CARDS)
    held = [replace(item, count=count)] if item.degree and count else [item] * count
    others = [each for each in character.inventory if each.name != item.name]
    old = sum(each.count for each in character.inventory if each.name == item.name)
    ctx.put(replace(character, inventory=(*others, *held)))
    return item.name, str(old), str(count)


def _field(ctx: Context, typed: str, fields: list[str], skills: list[str]) -> str:
    try:
        return find_skill(ctx, typed, [*fields, *skills])
    except Unknown as unknown:
        raise Refusal(
            f"{unknown} A field is a skill, an attribute, or {listed(fields[:12], 'or')}…"
        ) from None
