"""The menu that rolls a skill from a sheet."""

from bot.engine.context import Context
from bot.game.rights import why_unable
from bot.game.rolls.rolling import roll
from bot.model.cards import MOST_OPTIONS, Menu, link
from bot.rules.actors.actor import Actor
from bot.rules.sheet import Attribute


def roll_menu(ctx: Context, actor: Actor, actions: int = 1) -> Menu:
    """Return a menu that rolls the actor's best skills, or any of its attributes."""
    codes = {name: pips for name, pips in actor.skill_codes.items() if name not in tuple(Attribute)}
    best = sorted(codes, key=lambda name: -codes[name])[: MOST_OPTIONS - len(Attribute)]
    options = [
        link(name, roll(name, droid=actor.id, actions=actions), str(pool.code))
        for name in (*sorted(best), *Attribute)
        if (pool := actor.pool(ctx.book, name))
    ]
    return Menu(hint="Roll a skill", options=() if why_unable(ctx, actor) else options)
