"""First aid, with a medpac or without: its dice, and what it mends."""

from dataclasses import dataclass
from enum import StrEnum

from bot.engine.context import Context
from bot.game.character_points import spend_until_passed
from bot.game.combatants import count_actions, in_the_fray, turn_of, use_the_force
from bot.game.places import are_together
from bot.game.views.rolls import dice_line, pool_line, result_line
from bot.model.cards import Card, Tone, public
from bot.model.character import Character
from bot.model.text import bold, digest, small
from bot.rules.actors.actor import Actor
from bot.rules.actors.person import Person
from bot.rules.actors.wounds import Health, Treatment, Wound
from bot.rules.dice.odds import show_rough_chance
from bot.rules.dice.pips import DIE
from bot.rules.gear.counts import one_used
from bot.rules.jobs.skill_tests import Result
from bot.rules.refusal import Refusal
from bot.rules.rolls.difficulty import Difficulty, at_level
from bot.rules.rolls.pools import Pool
from bot.rules.sheet import Part, Quality
from bot.rules.values import replace

FIRST_AID = "first aid"


class Spending(StrEnum):
    CP = "cp"  # as many as it takes, if the roll would miss
    FORCE = "force point"


@dataclass(frozen=True)
class Aid:
    healer: Actor
    pool: Pool
    difficulty: Difficulty
    supplier: Actor | None  # whose medpac is used up
    spending: Spending | None

    @property
    def terms(self) -> str:
        return digest([str(self.pool.code), str(self.difficulty)])[:8]


def needs_first_aid(patient: Person) -> bool:
    return patient.health.is_dying or patient.health.unconscious


def _medpac_of(actor: Actor) -> Part | None:
    return next((part for part in actor.gear if Quality.MEDPAC in part.qualities), None)


def find_supplier(ctx: Context, healer: Actor, patient: Person) -> Actor | None:
    """The healer's own, then their player's, then that of a patient who can't object."""
    player = ctx.get(Character, healer.played_by)
    near = player and are_together(ctx, player, healer)
    holders = (
        healer,
        player if near else None,
        patient if patient.is_out and not patient.hidden else None,
    )
    return next((it for it in holders if it and _medpac_of(it)), None)


def usual_treatment(ctx: Context, healer: Actor, patient: Person) -> Treatment:
    has_one = find_supplier(ctx, healer, patient) or healer.played_by is None
    return Treatment.MEDPAC if has_one or not needs_first_aid(patient) else Treatment.FIRST_AID


def prepare_aid(
    ctx: Context, healer: Actor, patient: Person, how: Treatment, spending: Spending | None = None
) -> Aid:
    book, health, supplier = ctx.book, patient.health, None
    if how is Treatment.MEDPAC:
        supplier = find_supplier(ctx, healer, patient)
        if supplier is None and healer.played_by:  # the GM's NPCs have what the GM says
            raise Refusal(
                f"{healer} has no medpac. /buy one with droid:me, or ask for rest or bacta with "
                "the how option."
            )
        row = "stunned" if health.wound is Wound.NONE else health.wound
        level = book.level("first aid", row) + health.medpacs
    elif needs_first_aid(patient):
        level = book.level("first aid", "stopping the dying" if health.is_dying else "waking")
    else:
        raise Refusal("Without a medpac, first aid only wakes the unconscious or stops the dying.")
    pool = healer.pool(book, FIRST_AID)
    assert pool
    pool = in_the_fray(ctx, healer, pool)
    if spending is Spending.FORCE and not pool.forced:
        pool = pool.doubled()
    if healer.id == patient.id:
        pool = pool.less(book.pips("penalties", "treating yourself") // DIE, "treating yourself")
    if healer.fight:
        pool = pool.for_actions(turn_of(ctx, healer).with_actions(1).declared)
    return Aid(healer, pool, at_level(book, level), supplier, spending)


def show_state(patient: Person) -> str:
    return str(patient.health) if patient.health.is_hurt else "stunned"


def treated(health: Health, how: Treatment) -> Health:
    if how is Treatment.MEDPAC:
        return replace(health.stepped(-1), unconscious=False)
    return replace(health, stable=True) if health.is_dying else replace(health, unconscious=False)


def whom(aid: Aid, patient: Person) -> str:
    return "themself" if aid.healer.id == patient.id else str(patient)


def odds_line(ctx: Context, patient: Person, aid: Aid, how: Treatment) -> str:
    chance = show_rough_chance(ctx.book.chance(aid.pool.code, aid.difficulty.target))
    return f"{bold(chance)} to go from {show_state(patient)} to {treated(patient.health, how)}"


def treat(ctx: Context, patient: Person, aid: Aid, how: Treatment) -> Card:
    if aid.supplier and (medpac := _medpac_of(aid.supplier)):
        ctx.put(aid.supplier.with_gear(one_used(aid.supplier.gear, medpac)))
    if aid.healer.fight:
        count_actions(ctx, ctx.latest(aid.healer), 1)
    if aid.spending is Spending.FORCE:
        use_the_force(ctx, ctx.latest(aid.healer))
    thrown = ctx.throw(aid.pool.code)
    if aid.spending is Spending.CP:
        thrown = spend_until_passed(
            ctx, aid.healer, aid.pool, thrown, aid.difficulty.target, aid.healer.cp
        )
    patient = ctx.latest(patient)
    passed = thrown.total >= aid.difficulty.target
    health = treated(patient.health, how) if passed else patient.health
    if how is Treatment.MEDPAC:
        health = replace(health, medpacs=health.medpacs + 1)
        if passed and patient.combat:
            patient = replace(patient, combat=replace(patient.combat, stuns=()))
    patient = ctx.put(replace(patient, health=health))
    outcome = f"now {health}" if passed else f"still {show_state(patient)}"
    return public(
        f"{aid.healer} treats {whom(aid, patient)}: {outcome}",
        result_line(Result(throw=thrown, difficulty=aid.difficulty)),
        small(pool_line(str(aid.healer), aid.pool), aid.supplier and "a medpac is used up"),
        small(dice_line(thrown)),
        tone=Tone.GOOD if passed else Tone.BAD,
    )
