"""Droids at work: orders, places, loads and vessels."""

from functools import partial

from bot.engine.context import Context
from bot.game.droids.attachments import find_part, part_settings, usable_parts
from bot.game.droids.calling import SIMPLE_ORDERS
from bot.game.field.carrying import load_choices, possible_riders
from bot.game.lookup import actors as lookup
from bot.game.secrecy import private_view
from bot.game.suggestions.completing import Found, Options, chosen_droid
from bot.model.character import Character
from bot.model.records import Vessel, VesselClass
from bot.rules.actors.actor import Actor
from bot.rules.actors.droid import Droid


def orders(ctx: Context, options: Options, typed: str) -> Found:
    return SIMPLE_ORDERS if len(typed) <= 4 else []


def terrains(ctx: Context, options: Options, typed: str) -> Found:
    return ctx.book.rows("terrain")


def places(ctx: Context, options: Options, typed: str) -> Found:
    """The places that the member knows, after what is being typed, since any name will do."""
    seen = filter(None, (private_view(ctx, droid) for droid in ctx.all(Droid)))
    things: list[Actor | Vessel] = [*seen, *ctx.all(Character), *ctx.all(Vessel)]
    return filter(None, [typed, "the party", *(thing.place for thing in things)])


def vessels(ctx: Context, options: Options, typed: str) -> Found:
    return filter(None, [*(vessel.name for vessel in ctx.all(Vessel)), typed])


def vessel_classes(ctx: Context, options: Options, typed: str) -> Found:
    return list(VesselClass)


def loads(ctx: Context, options: Options, typed: str) -> Found:
    droid = chosen_droid(ctx, options)
    return [names[0] for names, _ in load_choices(ctx, droid)] if droid else []


def riders(ctx: Context, options: Options, typed: str) -> Found:
    return lookup.label_actors(ctx, possible_riders(ctx))


def usable(ctx: Context, options: Options, typed: str) -> Found:
    droid = _user_of_parts(ctx, options)
    return [part.name for part in usable_parts(ctx.book, droid)] if droid else []


def settings(ctx: Context, options: Options, typed: str) -> Found:
    """Nothing for a bare number, so that Enter sends a range or a load as typed."""
    droid, named = _user_of_parts(ctx, options), options.get("part", "")
    if droid is None or typed.strip().isdigit():
        return []
    book = ctx.book
    parts = [find_part(book, droid, named)] if named else usable_parts(book, droid)
    found = [each for part in parts for each in part_settings(book, droid, part)]
    # The nearest choice to 60 kg would be another load.
    return [it for it in found if it.lower().startswith(typed.lower()) or not typed[:1].isdigit()]


def _user_of_parts(ctx: Context, options: Options) -> Droid | None:
    typed = lookup.able_droid(ctx, options.get("droid", ""), partial(usable_parts, ctx.book))
    return chosen_droid(ctx, {"droid": typed})
