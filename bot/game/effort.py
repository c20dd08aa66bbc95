"""The effort that a worker can give a job, and what it costs them."""

from bot.engine.context import Context
from bot.game.money import spend_cp, spend_force_point
from bot.game.workers import Worker
from bot.rules.actors.actor import Actor
from bot.rules.jobs.effort import USUAL, Effort
from bot.rules.refusal import Refusal
from bot.rules.values import replace


def most_doublings(ctx: Context) -> int:
    return int(ctx.book.peek("figures", "most time doublings"))


def has_force_point(ctx: Context, worker: Worker) -> bool:
    actor = ctx.get(Actor, worker.actor)
    return actor is not None and actor.force_points > 0


def points_held(ctx: Context, worker: Worker) -> int:
    actor = ctx.get(Actor, worker.actor)
    return actor.cp if actor else 0


def with_effort(ctx: Context, worker: Worker, wanted: Effort) -> Worker:
    """With as much of it as they have, so that an old quote is shown again with today's odds."""
    if wanted == USUAL:
        return worker
    force = wanted.force and has_force_point(ctx, worker)
    points = 0 if wanted.force else min(wanted.points, points_held(ctx, worker))
    if ctx.terms.granted and (force, points) != (wanted.force, wanted.points):
        raise Refusal(f"{worker.name} no longer has the points for that, so nothing was done.")
    doublings = min(wanted.doublings, ctx.book.number("figures", "most time doublings"))
    return replace(worker, effort=Effort(doublings=doublings, force=force, points=points))


def spend_effort(ctx: Context, worker: Worker) -> None:
    """The worker may be the droid that is worked on, so read that again afterwards."""
    actor = ctx.get(Actor, worker.actor)
    if actor and worker.effort.force:
        spend_force_point(ctx, actor)  # even in a fight, since a job outlasts its round
    elif actor and worker.effort.points:
        spend_cp(ctx, actor, worker.effort.points)
