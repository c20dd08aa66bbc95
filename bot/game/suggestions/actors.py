"""Droids, players and NPCs."""

from collections import Counter
from collections.abc import Iterable, Mapping

from bot.engine.context import Context
from bot.game.law.custody import confiscated_from
from bot.game.lookup import actors as lookup
from bot.game.secrecy import list_known
from bot.game.suggestions.completing import Found, Options, merged
from bot.game.workers import HIRED, for_hire
from bot.game.workshop.repairing import AT_THE_CENTRE, SERVICE
from bot.model.character import Character
from bot.model.records import Vessel
from bot.rules.actors.actor import Actor
from bot.rules.actors.droid import Droid
from bot.rules.actors.person import Person
from bot.rules.dice.throws import looks_like_code


def droids(ctx: Context, options: Options, typed: str) -> Found:
    return lookup.label_actors(ctx, _ranked_droids(ctx))


def hidden_droids(ctx: Context, options: Options, typed: str) -> Found:
    hidden = [it for it in lookup.known_actors(ctx) if it.hidden or it.private_rooms]
    return merged(batches(hidden), _only({it.id for it in hidden}, _people(ctx)))


def npcs(ctx: Context, options: Options, typed: str) -> Found:
    """Batches and the GM's own first."""
    own = _gm_actors(ctx)
    return merged(batches(own), _only({it.id for it in own}, _people(ctx)), _people(ctx))


def searchers(ctx: Context, options: Options, typed: str) -> Found:
    """Nothing for a die code, so that Enter sends it as typed."""
    own = {it.id for it in _gm_actors(ctx)}
    return [] if looks_like_code(typed) else _only(own, _people(ctx))


def _gm_actors(ctx: Context) -> list[Actor]:
    """Return none for a player, who could otherwise tell whether another has a stolen droid."""
    return [it for it in ctx.all(Actor) if ctx.is_gm and it.played_by is None]


def batches(actors: Iterable[Actor]) -> Found:
    counts = Counter(filter(None, map(lookup.batch_name, actors)))
    return {f"{name} (all {count})": name for name, count in counts.items() if count > 1}


def people(ctx: Context, options: Options, typed: str) -> Found:
    return _only({each.id for each in list_known(ctx, Person)}, _people(ctx))


def droids_or_me(ctx: Context, options: Options, typed: str) -> Found:
    return merged([lookup.ME], droids(ctx, options, typed))


def rollers(ctx: Context, options: Options, typed: str) -> Found:
    others = people(ctx, options, typed) if ctx.is_gm else {}
    return merged(droids_or_me(ctx, options, typed), others)


def rollers_or_craft(ctx: Context, options: Options, typed: str) -> Found:
    return merged(rollers(ctx, options, typed), _craft(ctx))


def players(ctx: Context, options: Options, typed: str) -> Found:
    return _only({each.id for each in ctx.all(Character)}, _people(ctx))


def anyone(ctx: Context, options: Options, typed: str) -> Found:
    return _people(ctx)


def returnable(ctx: Context, options: Options, typed: str) -> Found:
    """Droids, after the people whose gear was confiscated."""
    owed = {it.id for it in ctx.all(Person) if ctx.is_gm and confiscated_from(it)}
    return merged(_only(owed, _people(ctx)), droids(ctx, options, typed))


def droids_or_craft(ctx: Context, options: Options, typed: str) -> Found:
    return merged(droids(ctx, options, typed), _craft(ctx))


def anyone_or_craft(ctx: Context, options: Options, typed: str) -> Found:
    return merged(_people(ctx), _craft(ctx))


def _craft(ctx: Context) -> Found:
    return {f"{it.name} ({it.craft})": it.id for it in ctx.all(Vessel) if it.craft}


def opposers(ctx: Context, options: Options, typed: str) -> Found:
    return lookup.label_actors(ctx, lookup.in_sight(ctx))


def anyone_or_everyone(ctx: Context, options: Options, typed: str) -> Found:
    return merged([lookup.EVERYONE], _people(ctx))


def workers(ctx: Context, options: Options, typed: str) -> Found:
    reserved = (*for_hire(ctx), *HIRED, *AT_THE_CENTRE)
    return merged([lookup.ME, *for_hire(ctx)], _people(ctx, reserved))


def repairers(ctx: Context, options: Options, typed: str) -> Found:
    return merged([SERVICE], workers(ctx, options, typed))


def _ranked_droids(ctx: Context) -> list[Droid]:
    me = ctx.me.id
    return sorted(list_known(ctx, Droid), key=lambda it: (it.retired, it.player != me, it.hidden))


def _people(ctx: Context, reserved: Iterable[str] = ()) -> dict[str, str]:
    return lookup.label_actors(ctx, [*list_known(ctx, Person), *_ranked_droids(ctx)], reserved)


def _only(ids: set[str], labels: Mapping[str, str]) -> Found:
    return {label: each for label, each in labels.items() if each in ids}
