"""Who may do what with a droid, and whether the droid is fit to."""

from typing import TypeVar

from bot.engine.approvals import Approval, require_approval
from bot.engine.context import Context
from bot.engine.viewpoint import out_of_reach
from bot.game.deadlines import droid_time
from bot.game.lookup.actors import droid_character_of, find_actor, find_droid
from bot.game.refusals import DroidUnavailable, Fixable, Remedy
from bot.game.secrecy import is_out_of_sight
from bot.model.character import Character
from bot.model.text import channel
from bot.rules.actors.actor import Actor
from bot.rules.actors.droid import Droid
from bot.rules.actors.person import Person
from bot.rules.actors.wounds import Damage, Wound
from bot.rules.names import Unknown, WhichOne
from bot.rules.refusal import Refusal

A = TypeVar("A", bound=Actor)


def find_droid_in_play(ctx: Context, typed: str) -> Droid:
    """A droid that is in play. The refusal for a seized one says nothing of its state."""
    droid = find_droid(ctx, typed)
    if droid.seizure and not (ctx.is_gm or droid.player == ctx.me.id):
        raise DroidUnavailable(
            f"{droid.name} was {droid.seizure.how}, and is out of your hands. Ask the GM."
        )
    if droid.retired:
        raise Fixable(f"{droid.name} is retired.", Remedy.BRING_BACK, droid.id)
    return droid


def find_played_droid(ctx: Context, typed: str) -> Droid:
    """A droid that the member plays."""
    droid = find_droid_in_play(ctx, typed)
    if not (ctx.is_gm or droid.player == ctx.me.id):
        player = ctx.get(Character, droid.player) or "the GM"
        raise DroidUnavailable(
            f"{droid.name} is played by {player}. Ask them, or name a droid of your own."
        )
    return droid


def find_played_actor(ctx: Context, typed: str) -> Actor:
    """Whoever the member may roll and speak for. A GM may for anyone."""
    try:
        found = find_actor(ctx, typed)
    except (Unknown, WhichOne):
        found = find_droid(ctx, typed)
    if isinstance(found, Character):
        found = droid_character_of(ctx, found) or found
    if isinstance(found, Droid):
        return find_played_droid(ctx, found.id)
    if not (ctx.is_gm or found.id == ctx.me.id):
        raise Refusal(f"{found} isn't yours to play. Name a droid of your own, or me.")
    return found


def find_kept_droid(ctx: Context, typed: str) -> Droid:
    """A droid that the member plays or owns."""
    droid = find_droid_in_play(ctx, typed)
    return droid if droid.owner == ctx.me.id else find_played_droid(ctx, droid.id)


def plays(ctx: Context, seen: Droid) -> bool:
    """Whether the member may roll for it. A seized one is seen with the player that it had."""
    droid = ctx.latest(seen)
    return ctx.is_gm or droid.player == ctx.me.id


def check_owner(ctx: Context, droid: Droid) -> Droid:
    """Refuse anyone but its owner or the GM. A self-owned droid's player counts as owner."""
    if droid.seizure:
        told = f"{droid.name} was {droid.seizure.how}. The GM must return it first."
        raise Fixable(told, Remedy.RETURN, droid.id)
    if not (ctx.is_gm or droid.title_holder == ctx.me.id):
        owner = ctx.get(Character, droid.title_holder) or "the GM"
        raise Refusal(f"{droid.name} belongs to {owner}. Only they or the GM can do that.")
    return droid


def require_consent_of_keepers(ctx: Context, droid: Droid, deed: str, **terms: object) -> None:
    """Meddling with a droid takes the yes of whoever else plays or owns it, or the GM's."""
    for keeper in dict.fromkeys((droid.player, droid.title_holder)):
        require_consent_of(ctx, keeper, deed, droid=droid.id, **terms)


def require_leave_to_work_on(ctx: Context, droid: Droid, deed: str) -> None:
    """For one who pays for a job on a droid that they neither play nor own."""
    if ctx.me.id not in (droid.player, droid.owner):
        require_consent_of(ctx, droid.player or droid.owner, deed)


def require_consent_of(ctx: Context, keeper: str | None, deed: str, **terms: object) -> None:
    text = f"{ctx.me} asks to {deed}"
    require_approval(
        ctx, Approval(topic="keeper", terms=terms, text=text, addressee=ctx.get(Character, keeper))
    )


def check_not_destroyed(droid: Droid) -> Droid:
    if droid.destroyed:
        told = f"{droid.name} is destroyed. With the GM's yes, it can be rebuilt."
        raise Fixable(told, Remedy.REPAIR, droid.id)
    return droid


def check_wakeable(ctx: Context, droid: Droid) -> Droid:
    usable = check_not_destroyed(droid).time_of_ic(ctx.book, 1)
    if not droid.on and droid.is_disabled(ctx.book):
        told = f"{droid.name} is {Damage.SEVERE}, and stays off until it is repaired."
        raise Fixable(told, Remedy.REPAIR, droid.id)
    if usable is not None:
        raise DroidUnavailable(
            f"{droid.name} is stunned (ion charge {droid.ic}/{droid.max_ic}). "
            f"It can be switched on {droid_time(ctx, droid, usable)}."
        )
    return droid


def check_running(ctx: Context, droid: Droid) -> Droid:
    if not check_wakeable(ctx, droid).on:
        raise Fixable(f"{droid.name} is off. Switch it on first.", Remedy.SWITCH_ON, droid.id)
    return droid


def check_able(ctx: Context, actor: A) -> A:
    """Refuse whoever is in no state to act."""
    if isinstance(actor, Droid):
        check_running(ctx, actor)
    elif isinstance(actor, Person) and actor.is_out:
        help_is = "" if actor.health.wound is Wound.KILLED else " Someone can /heal them."
        raise Refusal(f"{actor} is {actor.health}, and can't act.{help_is}")
    return actor


def why_unable(ctx: Context, actor: Actor) -> str:
    try:
        check_able(ctx, actor)
    except Refusal as refused:
        return str(refused)
    return ""


def find_droid_on_hand(ctx: Context, typed: str) -> Droid:
    """Anyone's droid that is in play and not on a journey, so it can be worked on."""
    droid = find_droid_in_play(ctx, typed)
    if droid.is_stand_in:
        raise out_of_reach(droid)
    if droid.journey:
        raise Fixable(
            f"{droid.name} is on its way to {droid.journey.destination}. "
            "Wait for it to arrive, or halt it.",
            Remedy.HALT,
            droid.id,
        )
    return droid


def check_in_sight(ctx: Context, actor: A) -> A:
    """For what shows no more of it than its name and its totals."""
    return check_not_concealed(actor) if is_out_of_sight(ctx, actor) else actor


def check_not_concealed(actor: A) -> A:
    """Loads, crews and helpers are public, so nobody concealed can be part of one."""
    if actor.concealed:
        raise Refusal(
            f"{actor.name} is hidden or seized, and that would give it away. "
            "The GM can /npc reveal it or return it, or roll for it in secret."
        )
    return actor


def check_can_post(ctx: Context, channel_id: int | None = None) -> None:
    """The bot posts for a member only where they could themselves: here, or in another channel."""
    if channel_id is None:
        allowed, where = ctx.origin.can_post, "here"
    else:
        found, where = ctx.origin.server.channel(channel_id), f"in {channel(channel_id)}"
        if not found.bot_views:
            raise Refusal(f"I can't see {channel(channel_id)}. Give me View Channel there first.")
        allowed = found.member_posts
    if not allowed:
        raise Refusal(f"You can't post {where}, so I won't for you. Pick a channel where you can.")
