"""Finding a craft, and who may give it orders."""

from bot.data.datalog import crafts
from bot.engine.context import Context
from bot.game.lookup.actors import ME, known_actors, names_for
from bot.model.member import Member
from bot.model.records import Vessel
from bot.rules.actors.actor import Actor
from bot.rules.actors.model import Craft
from bot.rules.names import Named, matches, name_key, pick
from bot.rules.refusal import Refusal


def find_craft(name: str) -> Craft:
    return pick(name, [((craft.name,), craft) for craft in crafts()], "craft")


def find_craft_named(ctx: Context, typed: str) -> Vessel | None:
    """Find a craft for an option that also takes an actor. Return None if an actor is meant.

    A name that fits both means the actor.
    """
    vessels = {vessel.id: vessel for vessel in ctx.all(Vessel) if vessel.craft}
    if not (vessels and typed.strip()) or name_key(typed) == ME:
        return None
    if typed in vessels:
        return ctx.involve(vessels[typed])
    named = [((vessel.name,), vessel) for vessel in vessels.values()]
    actors = [((name,), actor) for actor in known_actors(ctx) for name in names_for(ctx, actor)]
    choices: list[Named[Actor | Vessel]] = [*named, *actors]
    found = {record.id for _, record in matches(typed, choices)}
    if not found or not found <= vessels.keys() or ctx.get(Actor, typed):
        return None
    return ctx.involve(pick(typed, named, "craft"))


def check_craft_owner(ctx: Context, vessel: Vessel) -> Vessel:
    if not (ctx.is_gm or vessel.pilot == ctx.me.id):
        owner = ctx.get(Member, vessel.pilot)
        raise Refusal(f"{vessel.name} belongs to {owner}. Only they or the GM can do that.")
    return vessel


def vessel_called(ctx: Context, name: str) -> Vessel | None:
    wanted = name_key(name)
    return next((vessel for vessel in ctx.all(Vessel) if name_key(vessel.name) == wanted), None)
