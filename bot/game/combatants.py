"""What being in a fight does to an actor's rolls, wherever they are made."""

from typing import TypeVar

from bot.engine.approvals import Approval, require_approval
from bot.engine.context import Context
from bot.engine.waits import is_in_play
from bot.game.money import spend_force_point
from bot.game.refusals import Fixable, Remedy
from bot.model.character import Character
from bot.model.fights import Fight, Hit
from bot.rules.actors.actor import Actor
from bot.rules.actors.combatant import Moment, Plan, Side, Turn
from bot.rules.actors.droid import Droid
from bot.rules.actors.person import Npc
from bot.rules.values import replace

A = TypeVar("A", bound=Actor)

_KINDS: tuple[type[Actor], ...] = (Character, Droid, Npc)


def fight_of(ctx: Context, actor: Actor) -> Fight | None:
    return ctx.get(Fight, actor.fight)


def round_of(ctx: Context, actor: Actor) -> int:
    """Return the round of the actor's fight, or 0 outside one."""
    fight = fight_of(ctx, actor)
    return fight.round if fight else 0


def moment_of(ctx: Context, actor: Actor) -> Moment:
    return Moment(ctx.now, round_of(ctx, actor))


def combatants(ctx: Context, fight: Fight) -> list[Actor]:
    """Those in ambush too. They go by kind, which is an order that a restart keeps."""
    return [it for kind in _KINDS for it in ctx.linked(kind, "fight", fight)]


def in_view(ctx: Context, fight: Fight, side: Side | None = None) -> list[Actor]:
    """The fight's turns go by these alone, so that they give no ambush away."""
    return [
        it
        for it in combatants(ctx, fight)
        if not it.out_of_sight and it.combat and side in (None, it.combat.side)
    ]


def is_open_to(ctx: Context, fight: Fight) -> bool:
    """Whether the member is a GM, is where it is fought, or has a part in it."""
    if ctx.is_gm or fight.channel_id == ctx.origin.channel_id:
        return True
    return any(it.played_by == ctx.me.id for it in in_view(ctx, fight))


def turn_of(ctx: Context, actor: Actor) -> Turn:
    return actor.turn_in(round_of(ctx, actor))


def can_act(ctx: Context, actor: Actor) -> bool:
    """Whether it has anything left of this round."""
    turn = turn_of(ctx, actor)
    return not (actor.is_out or turn.done or turn.lost or turn.full)


def is_idle(ctx: Context, actor: Actor) -> bool:
    """Whether it has done nothing this round but react."""
    turn = turn_of(ctx, actor)
    return turn.taken == len(turn.reactions)


def has_the_turn(ctx: Context, actor: Actor) -> bool:
    """One in ambush acts whenever the GM likes."""
    fight = fight_of(ctx, actor)
    if not (fight and actor.combat and can_act(ctx, actor)):
        return False
    return actor.out_of_sight or turn_of(ctx, actor).sprung or actor.combat.side is fight.side


def plan_of(ctx: Context, actor: Actor) -> Plan | None:
    """Its plan that is still to come. Losing the round, or its player, loses that too."""
    fight, plan = fight_of(ctx, actor), actor.combat and actor.combat.plan
    if not (fight and plan) or actor.is_out or plan.round < fight.round:
        return None
    if plan.by != actor.played_by or not _player_in_play(ctx, actor):
        return None
    return plan if plan.round > fight.round or can_act(ctx, actor) else None


def is_due(actor: Actor) -> bool:
    """Whether the turn of its plan has come, so that a timer is about to play it."""
    return bool(actor.combat and actor.combat.plan and actor.combat.plan.due)


def with_plan(actor: A, plan: Plan | None) -> A:
    return replace(actor, combat=replace(actor.combat, plan=plan)) if actor.combat else actor


def use_the_force(ctx: Context, actor: A) -> A:
    """In a fight, one Force Point lasts the round."""
    turn = turn_of(ctx, actor)
    if turn.force:
        return actor
    return spend_force_point(ctx, actor.with_turn(replace(turn, force=True)))


def count_actions(ctx: Context, actor: A, more: int, declared: int = 0) -> A:
    if fight := fight_of(ctx, actor):
        ctx.involve(fight)
    return ctx.put(actor.with_turn(turn_of(ctx, actor).with_actions(more, declared)))


def present_player(ctx: Context, actor: Actor) -> Character | None:
    """Whoever is waited for. None where that falls to the GM."""
    player = _player_in_play(ctx, actor)
    return player if player and not player.away else None


def _player_in_play(ctx: Context, actor: Actor) -> Character | None:
    player = ctx.get(Character, actor.played_by)
    return player if player and player.user_id and is_in_play(player) else None


def waiting_hits(ctx: Context, actor: Actor) -> list[Hit]:
    return ctx.linked(Hit, "target", actor)


def check_no_hit_waits(ctx: Context, actor: Actor) -> None:
    """Before it changes hands, since the points are its present player's to spend."""
    if waiting_hits(ctx, actor):
        raise Fixable(f"A hit on {actor} is waiting. Settle that first.", Remedy.RESIST)


def require_lull(ctx: Context, actor: Actor, deed: str) -> None:
    """Shopping, training and workshop jobs take far longer than a round."""
    if fight := fight_of(ctx, actor):
        when = f", in the middle of {fight.name}" if ctx.is_known_here(fight) else ""
        unsaid = "" if when else f"{actor} is in the middle of {fight.name}"
        require_approval(
            ctx,
            Approval(
                topic="fight",
                terms={"fight": fight.id},
                text=f"{ctx.me} asks to {deed}{when}",
                private=unsaid,
            ),
        )


def can_plan(ctx: Context, actor: Actor) -> bool:
    """Only its own player plans for it, and only while it has to wait."""
    mine = actor.played_by == ctx.me.id and actor.combat is not None and not actor.concealed
    return mine and not (actor.is_out or has_the_turn(ctx, actor))


def count_dying(ctx: Context, fight: Fight, actor: Actor) -> int:
    """On its own side."""
    allies = in_view(ctx, fight, actor.combat.side) if actor.combat else []
    return sum(it.is_dying for it in allies)


def set_done(ctx: Context, actor: A) -> A:
    return ctx.put(actor.with_turn(replace(turn_of(ctx, actor), done=True)))
