"""/character edit: a character's name, portrait and description. None of it needs a yes."""

from typing import Any, TypeVar

from bot.engine.actions import Access, action
from bot.engine.context import Context
from bot.engine.pipeline import check_access
from bot.game.images import host_portrait, read_portrait
from bot.game.lookup.actors import find_person, read_droid_name
from bot.model.cards import Card, Input, Upload, as_shown, form_card, only_edited, private
from bot.model.text import CLEAR
from bot.rules.actors.actor import Actor
from bot.rules.actors.person import Npc, Person
from bot.rules.names import MAX_NAME, name_key
from bot.rules.refusal import Refusal
from bot.rules.values import replace

P = TypeVar("P", bound=Person)


@action("describe_character", Access.PLAY, private_options=("notes",))
def describe_character(
    ctx: Context,
    name: str = "",
    portrait: str = "",
    type: str | None = None,
    species: str | None = None,
    notes: str | None = None,
    image: Upload | None = None,
    who: str = "",
    shown: dict[str, str] | None = None,
) -> Card:
    found = find_person(ctx, who)
    if found.id != ctx.me.id:
        check_access(ctx, Access.GM)
    if image and portrait:
        raise Refusal("Give an image or a portrait's address, not both.")
    is_renamed = name and only_edited({"name": name}, shown)
    edited = renamed_person(ctx, found, name) if is_renamed else found
    if image:
        then = describe_character(name, "", type, species, notes, who=found.id, shown=shown)
        return host_portrait(ctx, edited, image, then)
    given = {"type": type, "species": species, "notes": notes}
    given["portrait"] = read_portrait(portrait) if portrait else None
    texts: Any = {field: "" if it == CLEAR else it for field, it in given.items() if it is not None}
    if not (name or texts):
        return _form(ctx, found)
    texts = only_edited(texts, shown)
    edited = ctx.put(replace(edited, profile=replace(edited.profile, **texts)))
    if edited == found:
        return private("Nothing changed")
    if edited.plain_name == found.plain_name:
        return replace(private(f"{edited}'s description is saved"), portrait=edited.portrait)
    return Card(
        title=f"{found} is now called {edited}",
        portrait=edited.portrait,
    )


def renamed_person(ctx: Context, person: P, typed: str) -> P:
    """Nobody can take a name that the players know someone else by."""
    name = read_droid_name(typed, "a character")
    others = (it for it in ctx.all(Actor) if it.id != person.id and not it.hidden)
    taken = {name_key(each) for it in others for each in (it.name, it.plain_name)}
    if name != person.plain_name and not person.hidden and name_key(name) in taken:
        raise Refusal(f"Someone here is already called {name}. Pick another name.")
    if isinstance(person, Npc):
        return replace(person, name=name, numbered=person.numbered and name == person.name)
    return replace(person, profile=replace(person.profile, name=name))


def _form(ctx: Context, person: Person) -> Card:
    profile = person.profile
    name = person.name if isinstance(person, Npc) else profile.name
    notes = "Notes, for you and the GM"
    inputs = [
        Input(name="name", label="Name", text=name, length=MAX_NAME),
        Input(name="type", label="Type", text=profile.type, length=300, example="Smuggler"),
        Input(name="species", label="Species", text=profile.species, length=300),
        Input(name="notes", label=notes, text=profile.notes, length=2000, long=True),
    ]
    upload = [Input(name="image", label="Portrait", upload=True)] * ctx.origin.can_attach
    call = describe_character(who=person.id, shown=as_shown(inputs))
    return form_card("Name and portrait", call, *inputs, *upload)
