"""Making a planned attack once its turn has come."""

from bot.engine.notices import also_pinging
from bot.engine.scene import Scene
from bot.engine.timers import Event, timer
from bot.game.common.combat import (
    check_no_hit_waits,
    fight_of,
    has_the_turn,
    present_player,
    turn_of,
    with_plan,
    with_turn,
)
from bot.game.common.rooms import move_to_room_of
from bot.game.fights.attack_cards import tell_of
from bot.game.fights.card import turn_buttons
from bot.game.fights.plans import carry_out
from bot.model.cards import Card, Tone, public
from bot.model.fights import Fight
from bot.model.text import small, with_commands
from bot.rules.actor import Actor
from bot.rules.combatant import Plan
from bot.rules.refusal import Refusal
from bot.rules.values import replace


def _give_up(scene: Scene, actor: Actor) -> str:
    scene.put(with_plan(actor, None))
    return ""


@timer(Actor, "combat.plan.due", real_time=True, cancel=_give_up)
def follow_plan(scene: Scene, actor: Actor) -> Event:
    fight, plan = fight_of(scene, actor), actor.combat and actor.combat.plan
    assert fight
    assert plan
    move_to_room_of(scene, fight)
    try:
        card = _attack_as_planned(scene, fight, actor, plan)
    except Refusal as refused:
        scene.ledger.roll_back()
        _give_up(scene, actor)
        card = public(
            f"{actor}'s planned attack isn't made",
            with_commands(str(refused)),
            tone=Tone.WAITING,
            buttons=turn_buttons(scene, fight),
        )
        card = also_pinging(card, present_player(scene, actor))
    scene.involve(fight)
    scene.post(card, fight.channel_id)
    return Event(card.text)


def _attack_as_planned(scene: Scene, fight: Fight, actor: Actor, plan: Plan) -> Card:
    if not has_the_turn(scene, actor):
        raise Refusal(f"{actor} can't act now.")
    check_no_hit_waits(scene, actor)
    shots = carry_out(scene, fight, actor, plan)
    actor = with_plan(scene.latest(actor), None)
    scene.put(with_turn(actor, replace(turn_of(scene, actor), done=True)))
    card = tell_of(scene, fight, shots)
    return replace(card, lines=(*card.lines, small("It was planned ahead")))
