"""Whom a scan covers: those who are named, the party, or as much of it as is at one place."""

from collections.abc import Sequence

from bot.engine.context import Context
from bot.game.gm.confiscating import confiscated_from
from bot.game.lookup.actors import EVERYONE, droid_character_of, find_bodies
from bot.game.places import read_place, show_place, vessel_of, whereabouts
from bot.model.character import Character
from bot.model.records import Vessel
from bot.rules.actors.actor import Actor
from bot.rules.actors.droid import Droid
from bot.rules.names import name_key, pick_word
from bot.rules.refusal import Refusal
from bot.rules.wording import counted, listed


def find_scanned(ctx: Context, typed: str, place: str = "") -> list[Actor]:
    whole = not typed or name_key(typed) in (EVERYONE, "party", "theparty")
    found = _party(ctx) if whole else find_bodies(ctx, typed)
    if not place:
        return found
    places = by_place(ctx, found)
    for vessel in ctx.all(Vessel):
        if aboard := [it for it in found if vessel_of(ctx, it) == vessel.id]:
            places.setdefault(vessel.name, aboard)
    hint = f"They are at: {listed(list(places)[:10])}."
    wanted = place if place in places else show_place(read_place(place))
    return places[pick_word(wanted, places, "place with someone to scan", hint)]


def by_place(ctx: Context, actors: Sequence[Actor]) -> dict[str, list[Actor]]:
    spelt: dict[str, str] = {}
    places: dict[str, list[Actor]] = {}
    for each in actors:
        name = show_place(whereabouts(ctx, each).name)
        places.setdefault(spelt.setdefault(name_key(name), name), []).append(each)
    return places


def head_count(actors: Sequence[Actor]) -> str:
    """As in 2 droids and 1 person."""
    droids = sum(isinstance(it, Droid) for it in actors)
    kinds = ((droids, "droid", ""), (len(actors) - droids, "person", "people"))
    return listed(counted(*kind) for kind in kinds if kind[0])


def _party(ctx: Context) -> list[Actor]:
    """A member with no sheet and nothing on them has nobody to search."""
    droids = [
        it for it in ctx.all(Droid) if (it.player or it.owner) and not (it.retired or it.concealed)
    ]
    people = [
        it
        for it in ctx.all(Character)
        if it.user_id and not it.left_server
        if it.has_attributes or it.gear or it.inventory or confiscated_from(it)
        if not droid_character_of(ctx, it)
    ]
    if not (droids or people):
        raise Refusal("No player has a droid or a character here. Name the one to scan.")
    return [*droids, *people]
