"""What being in a fight does to an actor's rolls, wherever they are made."""

from typing import TypeVar

from bot.engine.consent import Consent, require
from bot.engine.scene import Scene
from bot.engine.waits import is_in_play
from bot.game.common.money import spend_force_point
from bot.game.common.remedies import Fixable, Remedy
from bot.model.character import Character
from bot.model.fights import Fight, Hit
from bot.rules.actor import Actor
from bot.rules.combatant import Plan, Side, Turn
from bot.rules.droid import Droid
from bot.rules.person import Npc, Person
from bot.rules.pips import DIE
from bot.rules.pools import Pool
from bot.rules.values import replace

A = TypeVar("A", bound=Actor)

_KINDS: tuple[type[Actor], ...] = (Character, Droid, Npc)


def fight_of(scene: Scene, actor: Actor) -> Fight | None:
    return scene.get(Fight, actor.fight)


def combatants(scene: Scene, fight: Fight) -> list[Actor]:
    """Those in ambush too. They go by kind, which is an order that a restart keeps."""
    return [it for kind in _KINDS for it in scene.linked(kind, "fight", fight)]


def in_view(scene: Scene, fight: Fight, side: Side | None = None) -> list[Actor]:
    """The fight's turns go by these alone, so that they give no ambush away."""
    return [
        it
        for it in combatants(scene, fight)
        if not it.out_of_sight and it.combat and side in (None, it.combat.side)
    ]


def is_open_to(scene: Scene, fight: Fight) -> bool:
    """Whether the member is a GM, is where it is fought, or has a part in it."""
    if scene.is_gm or fight.channel_id == scene.origin.channel_id:
        return True
    return any(it.played_by == scene.me.id for it in in_view(scene, fight))


def turn_of(scene: Scene, actor: Actor) -> Turn:
    """Blank outside a fight."""
    fight = fight_of(scene, actor)
    return actor.combat.in_round(fight.round) if fight and actor.combat else Turn()


def with_turn(actor: A, turn: Turn) -> A:
    return replace(actor, combat=replace(actor.combat, turn=turn)) if actor.combat else actor


def can_act(scene: Scene, actor: Actor) -> bool:
    """Whether it has anything left of this round."""
    turn = turn_of(scene, actor)
    return not (actor.is_out or turn.done or turn.lost or turn.full)


def is_idle(scene: Scene, actor: Actor) -> bool:
    """Whether it has done nothing this round but react."""
    turn = turn_of(scene, actor)
    return turn.taken == len(turn.reactions)


def has_the_turn(scene: Scene, actor: Actor) -> bool:
    """One in ambush acts whenever the GM likes."""
    fight = fight_of(scene, actor)
    if not (fight and actor.combat and can_act(scene, actor)):
        return False
    return actor.out_of_sight or turn_of(scene, actor).sprung or actor.combat.side is fight.side


def plan_of(scene: Scene, actor: Actor) -> Plan | None:
    """Its plan that is still to come. Losing the round, or its player, loses that too."""
    fight, plan = fight_of(scene, actor), actor.combat and actor.combat.plan
    if not (fight and plan) or actor.is_out or plan.round < fight.round:
        return None
    if plan.by != actor.played_by or not _player_in_play(scene, actor):
        return None
    return plan if plan.round > fight.round or can_act(scene, actor) else None


def is_due(actor: Actor) -> bool:
    """Whether the turn of its plan has come, so that a timer is about to play it."""
    return bool(actor.combat and actor.combat.plan and actor.combat.plan.due)


def with_plan(actor: A, plan: Plan | None) -> A:
    return replace(actor, combat=replace(actor.combat, plan=plan)) if actor.combat else actor


def in_the_fray(scene: Scene, actor: Actor, pool: Pool) -> Pool:
    """With the round's Force Point, and less any fresh stuns."""
    fight = fight_of(scene, actor)
    if not (fight and actor.combat):
        return pool
    if turn_of(scene, actor).force and not pool.forced:
        pool = pool.doubled()
    stuns = 0 if pool.resisting else actor.combat.fresh_stuns(scene.book, fight.round)
    return pool.less(stuns * scene.book.pips("penalties", "stunned") // DIE, "stunned")


def use_the_force(scene: Scene, actor: A) -> A:
    """In a fight, one Force Point lasts the round."""
    turn = turn_of(scene, actor)
    if turn.force:
        return actor
    return spend_force_point(scene, with_turn(actor, replace(turn, force=True)))


def count_actions(scene: Scene, actor: A, more: int, declared: int = 0) -> A:
    if fight := fight_of(scene, actor):
        scene.involve(fight)
    return scene.put(with_turn(actor, turn_of(scene, actor).with_actions(more, declared)))


def out_of_fight(scene: Scene, actor: A) -> A:
    return replace(actor.released_by_fight(scene.now), combat=None)


def present_player(scene: Scene, actor: Actor) -> Character | None:
    """Whoever is waited for. None where that falls to the GM."""
    player = _player_in_play(scene, actor)
    return player if player and not player.away else None


def _player_in_play(scene: Scene, actor: Actor) -> Character | None:
    player = scene.get(Character, actor.played_by)
    return player if player and player.user_id and is_in_play(player) else None


def waiting_hits(scene: Scene, actor: Actor) -> list[Hit]:
    return scene.linked(Hit, "target", actor)


def check_no_hit_waits(scene: Scene, actor: Actor) -> None:
    """Before it changes hands, since the points are its present player's to spend."""
    if waiting_hits(scene, actor):
        raise Fixable(f"A hit on {actor} is waiting. Settle that first.", Remedy.RESIST)


def require_lull(scene: Scene, actor: Actor, deed: str) -> None:
    """Shopping, training and workshop jobs take far longer than a round."""
    if fight := fight_of(scene, actor):
        when = f", in the middle of {fight.name}" if scene.is_known_here(fight) else ""
        unsaid = "" if when else f"{actor} is in the middle of {fight.name}"
        require(scene, Consent(text=f"{scene.me} asks to {deed}{when}", private=unsaid))


def can_plan(scene: Scene, actor: Actor) -> bool:
    """Only its own player plans for it, and only while it has to wait."""
    mine = actor.played_by == scene.me.id and actor.combat is not None and not actor.concealed
    return mine and not (actor.is_out or has_the_turn(scene, actor))


def count_dying(scene: Scene, fight: Fight, actor: Actor) -> int:
    """On its own side."""
    allies = in_view(scene, fight, actor.combat.side) if actor.combat else []
    return sum(isinstance(it, Person) and it.health.is_dying for it in allies)


def set_done(scene: Scene, actor: A) -> A:
    return scene.put(with_turn(actor, replace(turn_of(scene, actor), done=True)))
