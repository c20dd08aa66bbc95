"""Awards, fines and the bench."""

from bot.engine.actions import Access, action
from bot.engine.context import Context
from bot.engine.origin import Member
from bot.game.lookup.actors import (
    EVERYONE,
    ME,
    all_players,
    droid_character_of,
    find_actor,
    read_id_tag,
    with_id_tag,
)
from bot.model.cards import Card, Tone, always_logged, public
from bot.model.character import Character
from bot.model.text import credits as show_credits
from bot.rules.actors.actor import Actor
from bot.rules.actors.droid import Droid
from bot.rules.names import Unknown, WhichOne, name_key
from bot.rules.refusal import Refusal, check_range
from bot.rules.values import MAX_CREDITS, replace
from bot.rules.wording import counted, listed


@action("award", Access.GM)
def award(
    ctx: Context,
    to: str,
    credits: int | None = None,
    cp: int | None = None,
    reason: str = "",
    force_points: int | None = None,
) -> Card:
    if credits is None and cp is None and force_points is None:
        raise Refusal("Give credits, cp or force_points.")
    if min(credits or 0, cp or 0) < 0:
        raise Refusal("An award can't be negative. /gm fine takes credits, and /gm set changes CP.")
    gain = 0 if credits is None else check_range("The credits", credits, 1, MAX_CREDITS)
    points = 0 if cp is None else check_range("The CP", cp, 1, 1000)
    force = 0 if force_points is None else check_range("The Force Points", force_points, 1, 100)
    names = []
    for taker in all_players(ctx) if name_key(to) == EVERYONE else [_find_recipient(ctx, to)]:
        if isinstance(taker, Character):
            taker = ctx.put(replace(taker, credits=taker.credits + gain, trusted=True))
        elif gain:
            raise Refusal(f"{taker} holds no credits. Award them to a player.")
        elif isinstance(taker, Droid) and taker.is_character:
            player = ctx.get(Character, taker.player)
            ctx.put_all([replace(player, trusted=True)] if player else [])
        learner = droid_character_of(ctx, taker) or taker
        if force and isinstance(learner, Droid) and learner.owner and not learner.is_character:
            raise Refusal(f"{learner} is nobody's character, so it can't hold Force Points.")
        ctx.put(replace(learner, cp=learner.cp + points, force_points=learner.force_points + force))
        names.append(str(taker))
    gains = (
        gain and show_credits(gain),
        points and f"{points} CP",
        force and counted(force, "Force Point"),
    )
    what = listed(str(each) for each in gains if each)
    whom = names[0] if len(names) == 1 else "each player"
    return public(f"{ctx.me} awards {whom} {what}", _reason(reason), tone=Tone.GOOD)


@action("fine", Access.GM)
def fine_player(ctx: Context, who: str, credits: int, reason: str = "") -> Card:
    """Whoever can't pay in full pays what they have. Only the GM is told how much that was."""
    payer = ctx.get(Character, find_actor(ctx, who).title_holder)
    if payer is None:
        raise Refusal("That one is the GM's, and has no owner to fine.")
    paid = min(check_range("The fine", credits, 1, MAX_CREDITS), payer.credits)
    ctx.put(replace(payer, credits=payer.credits - paid))
    card = public(f"{payer} is fined {show_credits(credits)}", _reason(reason), tone=Tone.BAD)
    if paid < credits:
        unpaid = f"{show_credits(credits - paid)} of it can't be paid. The rest is up to you."
        card = replace(card, lines=(*card.lines, "They can't pay it all."), apart=unpaid)
    return always_logged(card)


@action("bench", Access.GM)
def bench_player(ctx: Context, member: Member, release: bool = False) -> Card:
    player = ctx.members.join(member)
    ctx.members.look_up([player])
    player = ctx.latest(player)
    if ctx.campaign.is_gm(player.id, {player.seen_role}) and not release:
        raise Refusal("A GM can't be benched. /gm campaign co-gm removes one.")
    if player.benched != release:
        raise Refusal(f"{player} is {'not' if release else 'already'} benched.")
    ctx.put(replace(player, benched=not release))
    if release:
        return public(f"{player} is back in play")
    return public(f"{player} is benched", "They keep everything, and can look but not act.")


def _find_recipient(ctx: Context, typed: str) -> Actor:
    """Also finds a member who hasn't played yet, even if a droid has a like name."""
    try:
        found = find_actor(ctx, typed)
    except Unknown:
        if len(members := ctx.members.ask(ctx.origin.server.members_named, typed)) != 1:
            raise
        return ctx.members.join(members[0])
    by_name = isinstance(found, Character) and name_key(typed.removeprefix("@")) == name_key(
        found.name
    )
    if (
        by_name
        or typed == found.id
        or read_id_tag(typed)
        or typed.startswith("<@")
        or name_key(typed) == ME
    ):
        return found
    members = ctx.members.ask(ctx.origin.server.members_named, typed)
    if new := [each for each in members if not ctx.members.character_of(each.user_id)]:
        choices = {with_id_tag(found.name, found.id): found.id}
        raise WhichOne(typed, choices | {f"@{it.name}": f"<@{it.user_id}>" for it in new})
    return found


def _reason(typed: str) -> str:
    check_range("The length of a reason", len(typed), 0, 300)
    return typed
