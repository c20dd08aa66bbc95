"""Who is in a private thread. A mention adds its member to the thread, so outsiders get none."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

import discord

from bot.engine.runner import Runner
from bot.frontend import faults
from bot.model.cards import Card
from bot.rules.values import replace

TIMEOUT = 1.5  # seconds, so that a reply is still in time


async def thread_members_among(
    client: discord.Client, thread_id: int, user_ids: Sequence[int]
) -> set[int]:
    """Ask about each member in turn, since listing them all takes a privileged intent."""

    async def is_member(user_id: int) -> bool:
        try:
            await client.http.get_thread_member(thread_id, user_id)
        except discord.NotFound:
            return False
        return True

    answers = await asyncio.gather(*map(is_member, user_ids))
    return {user_id for user_id, is_in in zip(user_ids, answers, strict=True) if is_in}


async def without_outsiders_pings(
    client: discord.Client, runner: Runner, campaign_id: str, channel: object, card: Card
) -> Card:
    """In a private thread, ping only its members and the GMs, from whom nothing is secret."""
    if not (card.pings and isinstance(channel, discord.Thread) and channel.is_private()):
        return card
    async with runner.system_context(campaign_id) as ctx:
        allowed = {gm.user_id for gm in ctx.members.gms}
    with suppress(*faults.UNDELIVERED):  # a ping that is missed does less harm than a leak
        async with asyncio.timeout(TIMEOUT):
            players = [user_id for user_id in card.pings if user_id not in allowed]
            allowed |= await thread_members_among(client, channel.id, players)
    return replace(card, pings=tuple(user_id for user_id in card.pings if user_id in allowed))
