"""Finding a craft, and who may give it orders."""

from bot.data.datalog import crafts
from bot.engine.context import Context
from bot.game.lookup.actors import ME, known_actors, names_for
from bot.model.character import Character
from bot.model.records import Vessel
from bot.rules.actors.actor import Actor
from bot.rules.actors.model import Craft
from bot.rules.names import Named, matches, name_key, pick
from bot.rules.refusal import Refusal


def find_craft(name: str) -> Craft:
    return pick(name, [((it.name,), it) for it in crafts()], "craft")


def find_craft_named(ctx: Context, typed: str) -> Vessel | None:
    """For an option that also takes a droid or a player. A name that fits both means them."""
    own = [it for it in ctx.all(Vessel) if it.craft]
    if not (own and typed.strip()) or name_key(typed) == ME:
        return None
    if by_id := next((it for it in own if it.id == typed), None):
        return ctx.involve(by_id)
    named: list[Named[Actor | Vessel]] = [((it.name,), it) for it in own]
    others = [((name,), it) for it in known_actors(ctx) for name in names_for(ctx, it)]
    found = [it for _, it in matches(typed, [*named, *others])]
    if not found or any(isinstance(it, Actor) for it in found) or ctx.get(Actor, typed):
        return None
    return ctx.involve(pick(typed, [((it.name,), it) for it in own], "craft"))


def check_craft_owner(ctx: Context, vessel: Vessel) -> Vessel:
    if not (ctx.is_gm or vessel.pilot == ctx.me.id):
        owner = ctx.get(Character, vessel.pilot)
        raise Refusal(f"{vessel.name} belongs to {owner}. Only they or the GM can do that.")
    return vessel
