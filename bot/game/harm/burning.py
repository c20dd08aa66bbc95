"""Whoever a flame has hit burns on, and a holed tank corrodes its droid, round by round."""

from bot.engine.context import Context
from bot.game.combatants import in_view
from bot.game.harm.effects import is_finished
from bot.game.harm.strikes import Blow, strike
from bot.model.fights import Fight
from bot.model.text import plain
from bot.rules.actors.actor import Actor
from bot.rules.actors.combatant import Burning
from bot.rules.book import Book
from bot.rules.dice.throws import Code
from bot.rules.gear.tables import FLAMES, row_of
from bot.rules.rolls.pools import Pool
from bot.rules.sheet import Part
from bot.rules.values import replace


def flames_of(book: Book, part: Part, lit: int) -> Burning | None:
    row = row_of(book, part, FLAMES)
    if not row:
        return None
    rounds = book.text(FLAMES, row, "rounds")
    until = lit + int(rounds) if rounds else None
    return Burning(damage=book.pips(FLAMES, row, "damage"), since=lit, until=until)


def set_burning(ctx: Context, actor: Actor, burning: Burning | None) -> Actor:
    assert actor.combat
    return ctx.put(replace(actor, combat=replace(actor.combat, burning=burning)))


def burn_on(ctx: Context, fight: Fight) -> list[str]:
    """At a round's end. Returns a line for each who burns or corrodes."""
    return [*_burn(ctx, fight), *_corrode(ctx, fight)]


def _corrode(ctx: Context, fight: Fight) -> list[str]:
    lines = []
    for actor in in_view(ctx, fight):
        if actor.combat and actor.combat.leak and not is_finished(actor):
            blow = Blow(Pool(name="damage", code=Code.of(actor.combat.leak)), energy=False)
            struck = strike(ctx, actor, blow, at_once=True)
            lines.append(f"🧪 {actor} corrodes: {struck.verdict}. {plain(struck.totals)}")
    return lines


def _burn(ctx: Context, fight: Fight) -> list[str]:
    lines = []
    for actor in in_view(ctx, fight):
        burning = actor.combat and actor.combat.burning
        if not burning or burning.since >= fight.round or is_finished(actor):
            continue
        if last := burning.until is not None and fight.round >= burning.until:
            actor = set_burning(ctx, actor, None)
        # It lands at once, or the round could never end without its player.
        blow = Blow(Pool(name="damage", code=Code.of(burning.damage)))
        struck = strike(ctx, actor, blow, at_once=True)
        told = f"🔥 {actor} burns: {struck.verdict}. {plain(struck.totals)}"
        lines.append(told + ". The fire dies down" * last)
    return lines
