"""What a margin of damage, or a loss of plain points, does to a person or a droid."""

from bot.engine.context import Context
from bot.game.combatants import moment_of
from bot.game.views import status
from bot.rules.actors.actor import Actor
from bot.rules.actors.droid import Droid
from bot.rules.actors.person import Person
from bot.rules.actors.wounds import (
    Outcome,
    penalty_for,
)
from bot.rules.droids.breakdown import at_risk
from bot.rules.sheet import Harm


def after_hit(ctx: Context, target: Actor, margin: int, harm: Harm) -> tuple[Actor, Outcome]:
    return target.after_hit(ctx.book, margin, harm, moment_of(ctx, target))


def state_lines(ctx: Context, before: Actor, after: Actor) -> list[str]:
    """What a hit has left, for those who may see the sheet."""
    book = ctx.book
    penalty = penalty_for(book, after.injury(book))
    lower = f"Every roll but resistance is at -{penalty}D." if penalty and not after.is_out else ""
    if isinstance(after, Person) and isinstance(before, Person):
        dying = "They may die at each round's end, until someone gives first aid."
        return [lower, dying * after.health.is_dying] if after.health != before.health else []
    assert isinstance(before, Droid)
    assert isinstance(after, Droid)
    if after.ic < before.ic:
        return [
            f"{status.charge_bar(after)} (−{before.ic - after.ic})",
            status.usable(ctx, after),
        ]
    if after.hull == before.hull:
        return []
    lost = f"{status.hull_bar(after)} (−{before.hull - after.hull})"
    if after.destroyed:
        return [lost, "💥 Its wreck is kept. With the GM's yes, it can be rebuilt."]
    if after.is_disabled(book):
        return [lost, "It stays off until it is repaired."]
    warning = "⚠️ Each breakdown check now takes a pip, until it is repaired."
    return [lost, lower, warning * at_risk(book, after)]


def is_immune(target: Actor, harm: Harm) -> bool:
    return target.is_immune(harm)


def is_finished(actor: Actor) -> bool:
    return actor.is_finished


def after_loss(ctx: Context, droid: Droid, points: int, harm: Harm) -> tuple[Droid, Outcome]:
    return droid.after_points(ctx.book, points, harm, moment_of(ctx, droid))
