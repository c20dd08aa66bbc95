"""Fighters, weapons and the wounded."""

from bot.engine.context import Context
from bot.game.fights.finding import find_acting, find_fight, nameable, played_in
from bot.game.fights.rounds import standing
from bot.game.fights.volleys import usable_weapons
from bot.game.harm import healing
from bot.game.harm.hitting import weapon_choices
from bot.game.lookup import actors as lookup
from bot.game.suggestions.actors import batches
from bot.game.suggestions.completing import Found, Options, merged
from bot.rules.dice.throws import looks_like_code
from bot.rules.ranges import Band


def weapons(ctx: Context, options: Options, typed: str) -> Found:
    return [] if looks_like_code(typed) else [it[0][0] for it in weapon_choices(ctx)] * ctx.is_gm


def fighters(ctx: Context, options: Options, typed: str) -> Found:
    fight = find_fight(ctx)
    among = nameable(ctx, fight) if ctx.is_gm else played_in(ctx, fight)
    return merged(batches(among), lookup.label_actors(ctx, among))


def targets(ctx: Context, options: Options, typed: str) -> Found:
    """Those who are up on the side that isn't acting."""
    fight = find_fight(ctx)
    up = standing(ctx, fight, fight.side and fight.side.other)
    everyone = [lookup.EVERYONE] * ctx.is_gm
    return merged(everyone, lookup.label_actors(ctx, up), batches(up))


def held_weapons(ctx: Context, options: Options, typed: str) -> Found:
    attacker = find_acting(ctx, find_fight(ctx), options.get("who", ""))[0]
    return [held.part.name for held in usable_weapons(ctx, attacker)]


def ranges(ctx: Context, options: Options, typed: str) -> Found:
    return [] if typed[:1].isdigit() else list(Band)


def patients(ctx: Context, options: Options, typed: str) -> Found:
    return lookup.label_actors(ctx, healing.patients(ctx))
