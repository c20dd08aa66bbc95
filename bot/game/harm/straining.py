"""A welding laser that is run too long on the droid's own power."""

from typing import NamedTuple

from bot.engine.context import Context
from bot.game.harm.strikes import Blow, Strike, strike
from bot.rules.actors.actor import Actor
from bot.rules.combat.weapons import WIRING
from bot.rules.dice.throws import Code
from bot.rules.jobs.skill_tests import Result
from bot.rules.rolls.difficulty import at_level
from bot.rules.rolls.pools import Pool
from bot.rules.sheet import Attribute


class Strain(NamedTuple):
    result: Result
    struck: Strike | None  # None where it bore it


def bear_strain(ctx: Context, actor: Actor) -> Strain:
    book = ctx.book
    pools = filter(None, (actor.pool(book, name) for name in ("stamina", Attribute.STRENGTH)))
    code = max((it.code for it in pools), key=lambda code: (code.dice, code.flat))
    result = Result(throw=ctx.throw(code), difficulty=at_level(book, book.level(WIRING, "strain")))
    if result.passed:
        return Strain(result, None)
    damage = Pool(name="damage", code=Code.of(book.pips(WIRING, "damage")))
    return Strain(result, strike(ctx, actor, Blow(damage, scale=actor.scale)))
