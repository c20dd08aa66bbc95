"""What a margin of damage, or a loss of plain points, does to a person or a droid."""

from typing import TypeVar

from bot.engine.context import Context
from bot.game.combatants import fight_of, turn_of, with_turn
from bot.game.views import status
from bot.rules.actors.actor import Actor
from bot.rules.actors.droid import Droid
from bot.rules.actors.person import Person
from bot.rules.actors.wounds import (
    Damage,
    Severity,
    Wound,
    hull_after_hit,
    penalty_for,
    severity_of,
    wounded,
)
from bot.rules.dice.pips import DIE
from bot.rules.droids import damage, power
from bot.rules.droids.breakdown import at_risk
from bot.rules.sheet import Attribute, Harm
from bot.rules.values import replace

A = TypeVar("A", bound=Actor)

UNHARMED = "unharmed"
STUNNED = "stunned"
KNOCKED_OUT = "knocked out"


def is_immune(target: Actor, harm: Harm) -> bool:
    """Ion doesn't hurt the living, and droids ignore stun."""
    return harm is (Harm.STUN if isinstance(target, Droid) else Harm.ION)


def is_finished(actor: Actor) -> bool:
    """Whether no hit could make it worse."""
    if isinstance(actor, Person):
        return actor.health.wound is Wound.KILLED
    return isinstance(actor, Droid) and actor.destroyed


def after_hit(ctx: Context, target: Actor, margin: int, harm: Harm) -> tuple[Actor, str]:
    """The target as a rolled hit would leave it, and the outcome in a few words."""
    if margin <= 0 or is_immune(target, harm) or is_finished(target):
        return target, UNHARMED
    if isinstance(target, Person):
        return _person_after(ctx, target, severity_of(ctx.book, margin), harm)
    assert isinstance(target, Droid)
    if harm is Harm.ION:
        return after_loss(ctx, target, damage.ic_loss(ctx.book, margin), harm)
    hull = hull_after_hit(ctx.book, target.hull, target.max_hull, margin)
    if hull == target.hull:
        return _with_stun(ctx, target), STUNNED
    return after_loss(ctx, target, target.hull - hull, harm)


def after_loss(ctx: Context, droid: Droid, points: int, harm: Harm) -> tuple[Droid, str]:
    book, now = ctx.book, ctx.time_of(droid)
    if harm is Harm.ION:
        after = power.set_ic(book, droid, droid.ic - points, now)
        return after, "stunned by the ion charge" if after.stunned else "losing ion charge"
    after = damage.set_hull(book, droid, droid.hull - points, now)
    level = after.injury(book)
    if level is not Damage.SCUFFED:
        after = _losing_the_round(ctx, after)
    return after, "destroyed" if after.destroyed else str(level)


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


def _person_after(
    ctx: Context, person: Person, severity: Severity, harm: Harm
) -> tuple[Actor, str]:
    health = person.health
    if severity is Severity.NONE:
        return person, UNHARMED
    if severity is Severity.STUNNED:
        person = _with_stun(ctx, person)
        stuns = len(person.combat.stuns) if person.combat else 0
        if stuns < max(1, person.attribute(ctx.book, Attribute.STRENGTH) // DIE):
            return person, STUNNED
    elif harm is not Harm.STUN:
        hurt = replace(person, health=wounded(health, severity))
        return _losing_the_round(ctx, hurt), str(hurt.health.wound)
    return replace(person, health=replace(health, unconscious=True)), KNOCKED_OUT


def _with_stun(ctx: Context, actor: A) -> A:
    """Outside a fight it passes before it could matter."""
    fight = fight_of(ctx, actor)
    if not (fight and actor.combat):
        return actor
    stuns = (*actor.combat.stuns, fight.round)[-100:]
    return replace(actor, combat=replace(actor.combat, stuns=stuns))


def _losing_the_round(ctx: Context, actor: A) -> A:
    return with_turn(actor, replace(turn_of(ctx, actor), lost=True))
