"""The fields of characters, and of NPCs who are no droids."""

from collections.abc import Callable
from typing import Any

from bot.engine.context import Context
from bot.game.fields.actors import ACTOR_FIELDS, PERMITS
from bot.game.fields.field import Field, as_typed
from bot.model.character import Character
from bot.rules.actors.person import Person
from bot.rules.actors.wounds import Wound
from bot.rules.cells import read_whole, read_yes_no
from bot.rules.names import name_key, pick_word, read_names
from bot.rules.values import replace


def _health(name: str, read: Callable[[str], Any]) -> Field[Person]:
    return Field(
        lambda person: getattr(person.health, name),
        lambda _, person, typed: replace(
            person, health=replace(person.health, **{name: read(typed)})
        ),
    )


def _wound(ctx: Context, person: Person, typed: str) -> Person:
    healed = name_key(typed) in ("none", "no", "healthy", "-")
    wound = Wound.NONE if healed else pick_word(typed.replace("dead", "killed"), Wound, "wound")
    return replace(person, health=person.health.with_wound(wound))


PERSON_FIELDS: dict[str, Field[Any]] = {
    "cp": as_typed("cp"),
    "force points": as_typed("force_points"),
    "dark side points": as_typed("dark_side_points"),
    "move": as_typed("move"),
    "permits": PERMITS,
    "wound": Field(lambda person: person.health.wound, _wound),
    "unconscious": _health("unconscious", read_yes_no),
    "stable": _health("stable", read_yes_no),
    "rounds dying": _health("dying_rounds", read_whole),
    "medpacs today": _health("medpacs", read_whole),
    **ACTOR_FIELDS,
}
CHARACTER_FIELDS: dict[str, Field[Any]] = {
    "credits": as_typed("credits"),
    **PERSON_FIELDS,
    "groups": as_typed("groups", lambda typed: read_names(typed, "a group")),
    "free droid taken": as_typed("free_droid_taken", read_yes_no),
    "may give freely": as_typed("trusted", read_yes_no),
}


def fields_of(person: Person) -> dict[str, Field[Any]]:
    return CHARACTER_FIELDS if isinstance(person, Character) else PERSON_FIELDS
