"""Telling a campaign what its timers did: one post for a whole catch-up."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from bot.engine.context import Context
from bot.engine.notices import notify_gm, pings
from bot.engine.post_state import amend_post_state
from bot.engine.timers import Event
from bot.model.cards import Card, link, secret
from bot.model.member import Member
from bot.model.text import command, joined
from bot.rules.wording import first_few

NEWS_LINES = 12
_NO_NEWS = {"news": (), "news_entries": (), "more_news": 0, "pings": ()}


def gather_news(ctx: Context, events: list[Event]) -> None:
    """Post the secret and private events now, and save up the public ones.

    A long catch-up takes several transactions, and its public news should be one post.
    """
    if secrets := [event.text for event in events if event.secret]:
        card = secret("Out of the players' sight", *first_few(secrets, NEWS_LINES))
        if ctx.campaign.gm_channel:
            ctx.post(card)
        else:
            notify_gm(ctx, card.text)
    by_room: dict[int | None, list[Event]] = defaultdict(list)
    for event in (event for event in events if not event.secret):
        by_room[event.room].append(event)
    public = by_room.pop(None, [])
    for room, room_events in by_room.items():
        card = _news_card(ctx, first_few([event.text for event in room_events], NEWS_LINES))
        ctx.post(replace(card, pings=_pings_of(ctx, room_events)), room)
    if public:
        state = ctx.campaign.post_state
        lines = (*state.news, *(event.text for event in public))
        users = _pings_of(ctx, public)
        amend_post_state(
            ctx,
            news=lines[:NEWS_LINES],
            news_entries=(*state.news_entries, *(event.entry for event in public))[:NEWS_LINES],
            more_news=state.more_news + len(lines[NEWS_LINES:]),
            pings=tuple(dict.fromkeys((*state.pings, *users))),
        )


async def post_news(ctx: Context) -> None:
    """Post the saved-up news, as part of the scheduled status post if that is due too."""
    state = ctx.campaign.post_state
    news = list(state.news)
    if state.more_news:
        news.append(f"…and {state.more_news:,} more. {command('log')} has them.")
    card = None
    if due := _status_is_due(ctx):
        card = await ctx.registry.hooks.status_post(ctx, news)
    if card is None and news:
        card = _news_card(ctx, news)
    if card:
        alert = joined(*news[:1], len(news) > 1 and "and more")
        ctx.post(replace(card, pings=state.pings, alert=alert))
    scheduled_to = ctx.real_now if due else state.scheduled_to
    amend_post_state(ctx, **_NO_NEWS, timers_ran_at=ctx.real_now, scheduled_to=scheduled_to)


def skip_post(ctx: Context) -> str:
    """Skip the status post if one is due, or else drop the news. Return words for what was lost."""
    if _status_is_due(ctx):
        amend_post_state(ctx, scheduled_to=ctx.real_now)
        return "a status post"
    amend_post_state(ctx, **_NO_NEWS)
    return "a post of the droids' news"


def _news_card(ctx: Context, news: Sequence[str]) -> Card:
    title, *lines = news[0].split("\n") if len(news) == 1 else ("Droid news", *news)
    button = link("My status", ctx.registry.hooks.home(""))
    return Card(title=title, lines=lines, buttons=[button])


def _pings_of(ctx: Context, events: list[Event]) -> tuple[int, ...]:
    return pings(*(ctx.get(Member, member_id) for event in events for member_id in event.ping))


def _status_is_due(ctx: Context) -> bool:
    campaign = ctx.campaign
    slot = campaign.schedule.next_after(campaign.post_state.scheduled_to)
    return slot is not None and slot <= ctx.real_now
