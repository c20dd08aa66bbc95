"""Reads a droid from an actor exported by Foundry VTT's od6s system."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from bot.formats.bonuses import Targets
from bot.formats.figures import read_degree, read_move
from bot.formats.foundry_schema import Actor, ActorFields, Item, ItemFields
from bot.formats.gear import described_part, read_part
from bot.formats.lists import make_ability
from bot.formats.reading import (
    LONGEST_NAME,
    LONGEST_PROSE,
    PLACEHOLDER_DEGREE,
    UNNAMED,
    Reading,
    Remarks,
    refusing_invalid,
)
from bot.formats.skills import ListedSkill, build_skills
from bot.formats.weapons import harm_named
from bot.rules.book import Book
from bot.rules.model import Model
from bot.rules.refusal import Refusal, check_range
from bot.rules.sheet import TYPE_BY_DEGREE, Armor, Attribute, Harm, Part, Sheet, Skill, Weapon
from bot.rules.values import MAX_PIPS
from bot.rules.wording import listed, quoted, shortened

MAX_ITEMS = 400

_KEYS = dict(zip(("agi", "kno", "mec", "per", "str", "tec"), Attribute, strict=True))
_SKILLS = ("skill", "specialization")
_PARTS = ("weapon", "armor", "gear", "cybernetic")
_ABILITIES = ("specialability", "advantage", "disadvantage")
_LONGEST_RULES_TEXT = 200  # a longer description is a catalog's prose about the item
_NEXT_STEP = "In Foundry, right-click the droid's character or NPC and choose Export Data."

_Entry = tuple[Item, ItemFields]


def read_actor(actor: Mapping[str, Any], book: Book) -> Reading:
    if isinstance(items := actor.get("items"), list) and len(items) > MAX_ITEMS:
        raise Refusal(f"That actor has over {MAX_ITEMS} items. Remove some and export it again.")
    with refusing_invalid():
        return _read(Actor.model_validate(dict(actor)), book)


def _read(actor: Actor, book: Book) -> Reading:
    remarks = Remarks()
    fields = _character(actor)
    attributes = _attributes(actor.name, fields)
    _remark_on_unused(actor, fields, remarks)
    skills = _skills(_entries(actor, _SKILLS), attributes, book, remarks)
    targets = Targets(book, (skill.name for skill in skills))
    parts = [_part(*entry, targets, remarks) for entry in _entries(actor, _PARTS)]
    if fields.pr.mod > 0 or fields.er.mod > 0:
        armor = Armor(physical=max(0, fields.pr.mod), energy=max(0, fields.er.mod))
        parts.append(Part(name="Built-in armor", armor=armor))
    move = "" if fields.move.value is None else str(max(0, fields.move.value + fields.move.mod))
    degree = read_degree("", f"{fields.chartype.content}\n{fields.species.content}", remarks)
    sheet = Sheet(
        degree=degree or PLACEHOLDER_DEGREE,
        type=TYPE_BY_DEGREE[degree or PLACEHOLDER_DEGREE],
        attributes=attributes,
        skills=skills,
        parts=tuple(parts),
        drives=read_move(move, parts, remarks),
        abilities=tuple(
            make_ability(item.name, about.description, remarks)
            for item, about in _entries(actor, _ABILITIES)
        ),
    )
    model = Model(
        name=shortened(fields.chartype.content or actor.name or UNNAMED, LONGEST_NAME),
        summary=shortened(fields.description.content, LONGEST_PROSE),
        sheet=sheet,
    )
    return remarks.attach_to(
        model, degree_known=degree is not None, name=shortened(actor.name, LONGEST_NAME)
    )


def _character(actor: Actor) -> ActorFields:
    if actor.type in ("starship", "vehicle", "container"):
        raise Refusal(f"{quoted(actor.name)} is a {actor.type}, not a droid. {_NEXT_STEP}")
    if "attributes" not in actor.fields or actor.type not in ("", "character", "npc", "creature"):
        raise Refusal(f"That JSON isn't a droid file or a Foundry od6s actor. {_NEXT_STEP}")
    scores = actor.fields["attributes"]
    if not isinstance(scores, dict) or scores.keys().isdisjoint(_KEYS):
        raise Refusal("That actor isn't from Foundry's od6s system. Paste its stat block instead.")
    return ActorFields.model_validate(actor.fields)


def _attributes(name: str, fields: ActorFields) -> dict[Attribute, int]:
    given = {key for key, score in fields.attributes.items() if "base" in score.model_fields_set}
    if missing := [attribute.title() for key, attribute in _KEYS.items() if key not in given]:
        raise Refusal(
            f"{quoted(name)} has no {listed(missing, 'or')}. "
            "Fill in its attributes in Foundry and export it again."
        )
    attributes = {
        attribute: check_range(
            f"{attribute.title()} in pips", fields.attributes[key].pips, 0, MAX_PIPS
        )
        for key, attribute in _KEYS.items()
    }
    if not any(attributes.values()):
        raise Refusal(
            f"{quoted(name)} is an empty sheet: all six attributes are 0D. "
            "Set them in Foundry and export it again."
        )
    return attributes


def _remark_on_unused(actor: Actor, fields: ActorFields, remarks: Remarks) -> None:
    species = fields.species.content
    if species and not re.search("droid|degree", f"{species} {fields.chartype.content}".lower()):
        remarks.note_oddity(f"Its species is {quoted(species)}, so this may not be a droid.")
    for key, score in fields.attributes.items():
        if key not in _KEYS and score.pips:
            remarks.note_unread(f"The attribute {key!a}")
    for item in actor.items:
        if item.type not in (*_SKILLS, *_PARTS, *_ABILITIES):
            remarks.note_unread(f"{item.name} ({item.type})")
    for effect in (*actor.effects, *(effect for item in actor.items for effect in item.effects)):
        if not effect.disabled:
            remarks.note_unread(f"Active effect: {effect.name}")


def _entries(actor: Actor, types: Iterable[str]) -> list[_Entry]:
    return [(i, ItemFields.model_validate(i.fields)) for i in actor.items if i.type in types]


def _skills(
    entries: list[_Entry], attributes: dict[Attribute, int], book: Book, remarks: Remarks
) -> tuple[Skill, ...]:
    listings = []
    for item, fields in entries:
        narrows = item.type == "specialization" and fields.skill and ":" not in item.name
        name = book.skill_name(f"{fields.skill}: {item.name}" if narrows else item.name)
        under = _KEYS.get(fields.attribute)
        if not fields.pips:
            continue  # sheets often list every skill, trained or not
        if not under or not name:
            remarks.note_unread(f"{item.name} ({item.type})")
            continue
        marked = fields.advanced or "(a)" in f"{fields.skill} {item.name}".lower()
        code = max(0, fields.pips + (0 if fields.advanced else attributes[under]))
        standard = book.untrained(name)
        if not fields.advanced and (marked or (standard and standard.advanced)):
            code, marked = max(0, fields.pips), True
            remarks.note_oddity(
                f"Foundry adds {under.title()} to {name}. It is an advanced skill, so I didn't."
            )
        listings.append(ListedSkill(name, code, marked, under))
    return build_skills(listings, attributes, book, remarks)


def _part(item: Item, fields: ItemFields, targets: Targets, remarks: Remarks) -> Part:
    name = shortened(item.name, LONGEST_NAME) or item.type.title()
    note = shortened(fields.description, LONGEST_PROSE)
    if fields.quantity != 1:
        remarks.note_oddity(f"Foundry counts {fields.quantity:,} of {name}. I kept it once.")
    if item.type == "weapon":
        return Part(name=name, note=note, weapon=_weapon(name, fields))
    if item.type == "armor":
        if fields.equipped is False:
            remarks.note_oddity(f"{name} isn't equipped in Foundry, but here its armor counts.")
        return Part(
            name=name, note=note, armor=Armor(physical=fields.physical, energy=fields.energy)
        )
    if not note:
        return read_part(shortened(item.name, _LONGEST_RULES_TEXT), targets, remarks)
    if len(note) <= _LONGEST_RULES_TEXT:
        return described_part(name, note, targets, remarks)
    if re.search(r"[0-9]D\b", note):
        remarks.note_oddity(f"The description of {name} is kept as text. Its dice aren't applied.")
    return Part(name=name, note=note)


def _weapon(name: str, fields: ItemFields) -> Weapon:
    damage, reach = fields.damage, fields.range
    melee = "melee" in fields.subtype and damage.adds_strength is not False
    adds_strength = melee or damage.muscle
    pips = (fields.stun if fields.stun_only else None) or damage.score
    return Weapon(
        damage=pips if pips or adds_strength else None,  # a grenade's is in its blast zones
        adds_strength=adds_strength,
        harm=Harm.STUN if fields.stun_only else harm_named(name),
        range="" if reach.long == "0" else f"{reach.short}/{reach.medium}/{reach.long}",
        ammo=fields.ammo or None,
    )
