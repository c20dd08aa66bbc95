"""Playing a planned turn once it has come."""

from bot.engine.context import Context
from bot.engine.notices import also_pinging
from bot.engine.timers import Event, timer
from bot.game.channels.rooms import move_to_room_of
from bot.game.combatants import (
    check_no_hit_waits,
    fight_of,
    has_the_turn,
    is_due,
    present_player,
    set_done,
    with_plan,
)
from bot.game.fights.attack_cards import tell_of
from bot.game.fights.card import turn_buttons
from bot.game.fights.plans import fire_as_planned
from bot.game.fights.rounds import awaited
from bot.game.harm.first_aid import prepare_aid, treat
from bot.game.harm.healing import needs_treating
from bot.game.places import are_together
from bot.game.views.names import names_of
from bot.model.cards import Card, Tone, public
from bot.model.fights import Fight
from bot.model.text import small, with_commands
from bot.rules.actors.actor import Actor
from bot.rules.actors.combatant import Plan, PlannedAid
from bot.rules.actors.person import Person
from bot.rules.refusal import Refusal
from bot.rules.values import replace


def _give_up(ctx: Context, actor: Actor) -> str:
    ctx.put(with_plan(actor, None))
    return ""


@timer(Actor, "combat.plan.due", "a planned turn", real_time=True, cancel=_give_up)
def follow_plan(ctx: Context, actor: Actor) -> Event:
    fight, plan = fight_of(ctx, actor), actor.combat and actor.combat.plan
    assert fight
    assert plan
    move_to_room_of(ctx, fight)
    try:
        card = _carry_out(ctx, fight, actor, plan)
    except Refusal as refused:
        ctx.ledger.roll_back()
        card = _put_aside(ctx, fight, actor, refused)
    ctx.involve(fight)
    if card.lines:  # a pass needs no post
        ctx.post(card, fight.channel_id)
    return Event(card.text, news=False, minor=bool(card.lines))


def _put_aside(ctx: Context, fight: Fight, actor: Actor, why: Refusal) -> Card:
    """Its player gets all the rest of their turn back."""
    others = [it for it in _teammates(ctx, fight, actor) if is_due(it)]
    for each in (actor, *others):
        _give_up(ctx, each)
    card = public(
        f"{actor}'s plan is put aside",
        with_commands(str(why)),
        f"So is the plan for {names_of(others)}." if others else "",
        tone=Tone.WAITING,
        buttons=turn_buttons(ctx, fight),
    )
    return also_pinging(card, present_player(ctx, actor))


def _teammates(ctx: Context, fight: Fight, actor: Actor) -> list[Actor]:
    """Its player's others, who have yet to act."""
    left = awaited(ctx, fight)
    return [it for it in left if it.played_by == actor.played_by and it.id != actor.id]


def _carry_out(ctx: Context, fight: Fight, actor: Actor, plan: Plan) -> Card:
    if not has_the_turn(ctx, actor):
        raise Refusal(f"{actor} can't act now.")
    if plan.attack or plan.aid:
        check_no_hit_waits(ctx, actor)
    shots = fire_as_planned(ctx, fight, actor, plan.attack) if plan.attack else []
    treated = _give_aid(ctx, fight, actor, plan.aid) if plan.aid else None
    set_done(ctx, with_plan(ctx.latest(actor), None))
    others = _teammates(ctx, fight, actor)
    if not any(map(is_due, others)):  # the plans are their player's whole turn
        for each in others:
            set_done(ctx, each)
    if card := tell_of(ctx, fight, shots) if shots else treated:
        return replace(card, lines=(*card.lines, small("It was planned ahead")))
    return public(f"{actor} passes")


def _give_aid(ctx: Context, fight: Fight, healer: Actor, planned: PlannedAid) -> Card:
    patient = ctx.get(Person, planned.patient)
    if patient is None or patient.concealed:
        raise Refusal("The patient is no longer here.")
    if not needs_treating(patient):
        raise Refusal("First aid would no longer help.")
    if patient.fight != fight.id and not are_together(ctx, healer, patient):
        raise Refusal(f"{patient} is no longer here.")
    return treat(ctx, patient, prepare_aid(ctx, healer, patient, planned.how), planned.how)
