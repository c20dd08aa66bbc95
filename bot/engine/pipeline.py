"""What surrounds every action: access, consent, consequences, secrecy and the ledger entry."""

from contextlib import nullcontext
from inspect import isawaitable

from bot.engine.actions import Access, Action
from bot.engine.approvals import Approval, open_request
from bot.engine.context import Context
from bot.engine.entry_types import REQUEST, EntryType
from bot.engine.gm_deeds import is_for_elsewhere, leave_gm_channel, post_for_players
from bot.engine.notices import notify_gm, take_notices
from bot.engine.options import POSTED_APART, options_are_secret
from bot.engine.viewpoint import ALL_SEEING
from bot.model.calls import Call
from bot.model.cards import Audience, Card, private
from bot.model.text import command
from bot.rules.refusal import NotNow, Refusal
from bot.rules.values import replace
from bot.rules.wording import listed


async def run_command(ctx: Context, call: Call) -> tuple[Card, tuple[Card, ...]]:
    """The reply, and the member's waiting notices."""
    from_gm_channel = ctx.in_gm_channel
    if not ctx.registry.action_for(call).minor:  # a GM's own rolls and posts stay there
        leave_gm_channel(ctx)
    kind, card = await attempt(ctx, call)
    card = finish(ctx, kind, card)
    if card.public and ctx.has_campaign and options_are_secret(ctx, call):
        card = replace(card, apart=f"{card.apart}\n{POSTED_APART}".strip())
    if isinstance(kind, Action) and not card.public and ctx.ledger.last_closed is None:
        card = ctx.registry.hooks.with_way_back(ctx, kind, card)
    if from_gm_channel and is_for_elsewhere(ctx, card):
        card = post_for_players(ctx, card)
    elif card.apart and card.public and ctx.origin.can_post:
        ctx.post(card, ctx.ledger.channel_id, ctx.ledger.last_closed)
        card = private("Done", card.apart)
    elif (card.apart or card.in_place) and card.public:
        card = replace(card, audience=Audience.PRIVATE, pings=())
    return card, () if card.form else take_notices(ctx)


async def attempt(ctx: Context, call: Call) -> tuple[EntryType, Card]:
    """Perform it or, if it needs a yes, ask for one."""
    try:
        return ctx.registry.action_for(call), await perform(ctx, call)
    except Approval as approval:
        card = open_request(ctx, call, approval)
        if not card.public:  # a private card pings nobody
            notify_gm(ctx, f"{card.title}\nIt waits in {command('gm queue')}.")
        return REQUEST, card


async def perform(ctx: Context, call: Call) -> Card:
    """Access is checked here, so it is checked again at every button."""
    action = ctx.registry.action_for(call)
    check_access(ctx, action.access)
    ctx.terms.is_minor = action.minor
    ctx.terms.confirmed = call.terms
    if action.sees_everything:
        ctx.private_scenes.note_looked_into()
    with ctx.looking_from(ALL_SEEING) if action.sees_everything else nullcontext():
        result = action.function(ctx, **action.read(call.arguments))
        return await result if isawaitable(result) else result


def check_access(ctx: Context, access: Access) -> None:
    if access is Access.ANYWHERE:
        return
    me = ctx.me
    if access.gm_only and not ctx.is_gm:
        gms = listed(map(str, ctx.members.gms), "or")
        raise Refusal(f"Only the GM can do that. Ask {gms or 'a GM'}.")
    if access in (Access.PLAY, Access.GM) and ctx.campaign.archived:
        raise NotNow("This campaign is archived. Its GM can reopen it: /gm campaign archive.")
    if access is Access.PLAY and me.benched and not ctx.is_gm:
        raise NotNow("The GM has benched you, so you can look but not act. Talk to the GM.")


def has_access(ctx: Context, access: Access) -> bool:
    """For a screen, which shows no button that would be refused."""
    try:
        check_access(ctx, access)
    except Refusal:
        return False
    return True


def finish(ctx: Context, kind: EntryType, card: Card) -> Card:
    """Make the entry, if anything happened. No action can announce a concealed droid's doings."""
    if not ctx.has_campaign:
        return card
    ledger, hooks = ctx.ledger, ctx.registry.hooks
    public_result = card.public and (not isinstance(kind, Action) or kind.recorded)
    if ledger.concealed:
        card = replace(card, audience=Audience.GM)
    happened = ledger.happened or ctx.private_scenes.anyone_appears
    if not (happened or card.logged or (public_result and ledger.last_closed is None)):
        return card
    if not kind.restores:
        if consequences := apply_consequences(ctx):
            card = replace(card, lines=(*card.lines, *consequences))
        hooks.after_command(ctx, card)
    close_entry(ctx, kind, card.logged or card.text, card.audience)
    return replace(card, logged="") if card.logged else card


def apply_consequences(ctx: Context) -> list[str]:
    """Work out what follows from the open entry in every scene. Return what to say of it here."""
    with ctx.private_scenes.behind_the_scenes():
        return ctx.registry.hooks.apply_consequences(ctx)


def close_entry(
    ctx: Context, kind: EntryType, text: str, audience: Audience, at: int | None = None
) -> None:
    """Make the open entry, once private scenes and live cards are up to date with it."""
    ctx.private_scenes.close_entry(is_undo=kind.restores)
    with ctx.looking_from(ALL_SEEING):
        ctx.registry.hooks.redraw(ctx)
    ctx.ledger.close_entry(kind, text, audience, at)
