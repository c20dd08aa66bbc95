"""The three states: off, unsupervised with a task, and supervised."""

from dataclasses import replace

from bot.engine.actions import Access, action
from bot.engine.context import Context
from bot.game.clock.timers import describe_check, run_check
from bot.game.lookup.actors import body_of
from bot.game.places import are_together, show_place, whereabouts
from bot.game.rights import (
    check_able,
    check_not_concealed,
    check_wakeable,
    find_droid_in_play,
    find_played_droid,
    require_approval_of,
)
from bot.game.views.status import state
from bot.model.cards import Card, Input, Tone, form_card, link, public
from bot.model.member import Member
from bot.model.text import small
from bot.rules.actors.droid import Droid, Shutdown
from bot.rules.droids import breakdown, power
from bot.rules.refusal import Refusal
from bot.rules.wording import shortened


@action("switch_on_droid", Access.PLAY)
def switch_on_droid(ctx: Context, droid: str = "") -> Card:
    found = find_played_droid(ctx, droid)
    check = activate(ctx, found, ctx.get(Member, found.player))
    lines = activation_lines(ctx, found, check)
    return public(f"{ctx.me} switches {found.name} on", *lines, tone=Tone.GOOD)


@action("switch_off_droid", Access.PLAY)
def switch_off_droid(ctx: Context, droid: str = "") -> Card:
    found = deactivate(ctx, find_played_droid(ctx, droid))
    return public(
        f"{ctx.me} switches {found.name} off",
        "It is cargo until it is switched on.",
        buttons=[link("Switch on", switch_on_droid(found.id))],
    )


@action("supervise", Access.PLAY)
def supervise(ctx: Context, droid: str = "") -> Card:
    found = check_able(ctx, check_not_concealed(find_droid_in_play(ctx, droid)))
    if found.supervisor == ctx.me.id:
        raise Refusal(f"You already supervise {found.name}. /droid task sends it off on its own.")
    if not are_together(ctx, found, ctx.my_character):
        raise Refusal(
            f"{found.name} isn't where you are ({show_place(whereabouts(ctx, found).name)}). "
            "Join it with /field place, or have it /field travel to you."
        )
    require_approval_of(ctx, found.player, f"supervise {found.name}")
    ctx.put(replace(found, supervisor=ctx.involve(ctx.me).id, task=""))
    return public(
        f"{ctx.me} supervises {found.name}",
        "Its help is a button on their own rolls, in skills that it has dice in.",
    )


@action("set_task", Access.PLAY)
def set_task(ctx: Context, text: str = "", droid: str = "") -> Card:
    found = check_able(ctx, find_played_droid(ctx, droid))
    if not text:
        example = "Watch the door"
        field = Input(name="text", label="Task", length=300, required=True, example=example)
        return form_card(f"A task for {found.name}", set_task(droid=found.id), field)
    ctx.put(replace(found, supervisor=None, task=text))
    brief = shortened(" ".join(text.split()), 60)
    return public(
        f"{found.name} has a task: {brief}",
        text if text != brief else "",
        "It is unsupervised, and helps nobody's rolls.",
    )


def activate(ctx: Context, droid: Droid, watcher: Member | None) -> breakdown.Check | None:
    """Switch the droid on, and return the breakdown check that this brought, if any.

    The watcher supervises it if they are there and it has no task.
    """
    droid = power.switch_on(ctx.book, check_wakeable(ctx, droid), ctx.time_of(droid))
    is_free = not (droid.task or droid.concealed)
    if watcher and is_free and are_together(ctx, droid, body_of(ctx, watcher)):
        droid = replace(droid, supervisor=watcher.id)
    check = run_check(ctx, droid) if breakdown.checks_on_activation(ctx.book, droid) else None
    ctx.put(check.droid if check else droid)
    return check


def activation_lines(ctx: Context, droid: Droid, check: breakdown.Check | None) -> list[str]:
    lines = [state(ctx, ctx.latest(droid))]
    if check:
        lines.append(describe_check(check) if check.lost else small(describe_check(check)))
    return lines


def deactivate(ctx: Context, droid: Droid, cause: Shutdown = Shutdown.BY_HAND) -> Droid:
    if not droid.on:
        raise Refusal(f"{droid.name} is already off.")
    return ctx.put(droid.switched_off(ctx.time_of(droid), cause))
