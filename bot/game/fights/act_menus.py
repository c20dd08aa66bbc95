"""The menus of the Act screen: what a combatant can do besides attack."""

from bot.engine.context import Context
from bot.game.combatants import can_plan, plan_of, turn_of
from bot.game.fights.ending import end_fight
from bot.game.fights.finding import played_in
from bot.game.fights.plans import drop_plan, plan_first_aid
from bot.game.fights.reactions import will_react
from bot.game.fights.turns import (
    change_fight,
    full_defence,
    next_turn,
    set_standing_order,
    take_aim,
)
from bot.game.fights.volleys import scoped_weapon
from bot.game.harm.healing import heal, patients
from bot.game.lookup.actors import batch_name
from bot.model.cards import MOST_OPTIONS, Button, link, once_only
from bot.model.fights import Fight
from bot.rules.actors.actor import Actor
from bot.rules.actors.combatant import Defence, StandingOrder
from bot.rules.combat.weapons import aiming_bonus
from bot.rules.dice.pips import show_bonus
from bot.rules.ranges import Band
from bot.rules.values import replace

MOST_PATIENTS = 10


def whole_round_options(ctx: Context, fight: Fight, actor: Actor, who: str) -> list[Button]:
    """Aiming and the full defences, for one who has had no action yet."""
    if turn_of(ctx, actor).declared:
        return []
    options = []
    if held := scoped_weapon(ctx, actor):
        bonus = show_bonus(aiming_bonus(ctx.book, held))
        told = f"The round's only action. {bonus} with the {held.part.name} in the next"
        options.append(replace(once_only("Aim", take_aim(fight.id, fight.round, who)), about=told))
    for defence in Defence:
        call = full_defence(who, defence is Defence.PARRY, fight.id, fight.round)
        told = "The round's only action. It adds to the difficulty"
        options.append(replace(once_only(f"Full {defence}", call), about=told))
    return options


def aid_options(ctx: Context, fight: Fight, healer: Actor) -> list[Button]:
    hurt = [it for it in patients(ctx) if it.fight == fight.id][:MOST_PATIENTS]
    return [link(f"Treat {it}", heal(it.id, healer.id), str(it.health)) for it in hurt]


def waiting_options(ctx: Context, fight: Fight) -> list[Button]:
    """For a member whose turn it isn't."""
    mine = played_in(ctx, fight)
    drops = [
        link(f"{it}: drop the plan", drop_plan(fight.id, it.id)) for it in mine if plan_of(ctx, it)
    ]
    healer = next((it for it in mine if can_plan(ctx, it)), None)
    plans = [
        link(f"Treat {it} on my turn", plan_first_aid(it.id, healer.id), str(it.health))
        for it in patients(ctx)
        if healer and it.fight == fight.id and not it.concealed
    ]
    return [*drops, *plans, *(order_option(ctx, it) for it in mine)][:MOST_OPTIONS]


def order_option(ctx: Context, actor: Actor, who: str = "") -> Button:
    name = batch_name(actor) if who and who != actor.id else actor.plain_name
    if will_react(ctx, actor, Defence.DODGE):
        call = set_standing_order(StandingOrder.STAND, who or actor.id)
        return link(
            f"{name}: stop dodging", call, "A dodge costs an action, and can be worse than none"
        )
    call = set_standing_order(StandingOrder.REACT, who or actor.id)
    return link(f"{name}: dodge and parry", call, "Whenever attacked, for one more action")


def gm_options(fight: Fight) -> list[Button]:
    return [
        link("Move on", next_turn(fight.id, fight.round, fight.side), "Without whoever is awaited"),
        link("End the fight", end_fight(fight.id)),
        *(
            link(f"Fight at {it} range", change_fight(it, fight.id))
            for it in Band
            if it != fight.range
        ),
    ]
