"""An attack that is given out of turn, and made when the turn comes. It saves a day's wait."""

from collections.abc import Sequence

from bot.engine.actions import Access, action
from bot.engine.scene import Scene
from bot.game.common.combat import (
    can_act,
    in_view,
    plan_of,
    with_plan,
)
from bot.game.common.remedies import Fixable, Remedy
from bot.game.fights.finding import find_own, join_fight, people_first
from bot.game.fights.rounds import standing
from bot.game.fights.shots import Shot
from bot.game.fights.volleys import find_weapon, fire_all
from bot.game.views.names import names_of
from bot.model.cards import Card, link, private
from bot.model.fights import Fight
from bot.model.text import small
from bot.rules.actor import Actor
from bot.rules.combatant import Aim, Plan
from bot.rules.refusal import Refusal
from bot.rules.values import replace


def next_round_of(scene: Scene, fight: Fight, actor: Actor) -> int:
    """The round of its next turn."""
    assert actor.combat
    to_come = fight.side is fight.first and actor.combat.side is not fight.first
    return fight.round + (not (to_come and can_act(scene, actor)))


def at_next_turn(scene: Scene, fight: Fight, actor: Actor) -> Scene:
    """A trial, in which this round's actions count only if the turn is still to come in it."""
    trial = scene.trial()
    trial.put(replace(fight, round=next_round_of(scene, fight, actor)))
    return trial


def make_plan(
    scene: Scene, fight: Fight, actor: Actor, targets: Sequence[Actor], weapon: str, aim: Aim
) -> Card:
    plan = Plan(
        round=next_round_of(scene, fight, actor),
        targets=tuple(it.id for it in targets),
        weapon=find_weapon(scene, actor, weapon).part.name,
        aim=aim,
    )
    carry_out(at_next_turn(scene, fight, actor), fight, actor, plan)  # it may be refused
    scene.put(with_plan(actor, plan))
    others = [
        it
        for it in in_view(scene, fight)
        if it.played_by == actor.played_by and not it.is_out
        if not (it.id == actor.id or plan_of(scene, it))
    ]
    times = f", {aim.actions} times" * (aim.actions > 1)
    card = private(
        f"{actor} will attack {names_of(targets) if targets else 'whoever is up'}",
        f"It is made in round {plan.round}, with the {plan.weapon}{times}.",
        "That ends your turn" + f", for {names_of(others)} too" * bool(others) + ".",
        small("If it can't be made, you are pinged for your turn as usual"),
        buttons=[link("Drop the plan", drop_plan(fight.id, actor.id))],
    )
    return replace(card, in_place=True)


@action("drop_plan", Access.PLAY, minor=True)
def drop_plan(scene: Scene, fight: str, who: str) -> Card:
    found = join_fight(scene, fight)
    actor = find_own(scene, found, who)[0]
    if plan_of(scene, actor) is None:
        raise Fixable(f"{actor} has no attack planned.", Remedy.SHOW_FIGHT, found.id)
    scene.put(with_plan(actor, None))
    told = "You are pinged when your turn comes."
    return replace(private(f"{actor} has no plan now", told), in_place=True)


def carry_out(scene: Scene, fight: Fight, actor: Actor, plan: Plan) -> list[Shot]:
    assert actor.combat
    if plan.targets:
        up = {it.id: it for it in standing(scene, fight)}
        targets = [up[it] for it in plan.targets if it in up]
    else:
        targets = people_first(standing(scene, fight, actor.combat.side.other))
    if not targets:
        raise Refusal("Its target is already down, or gone.")
    return fire_all(scene, [actor] * plan.aim.actions, targets, plan.weapon, plan.aim)
