"""Asking Discord about members. The guilds intent brings no list of them."""

import asyncio
import re
from collections.abc import Iterable

import discord

from bot.chat.faults import UNDELIVERED
from bot.chat.origins import member_of
from bot.game.engine.origin import Member
from bot.rules.names import key

PATIENCE = 5  # seconds


async def named_member(guild: discord.Guild | None, typed: str) -> Member | None:
    """The one member with exactly that name, or the one mentioned."""
    name = typed.strip().removeprefix("@")
    if guild is None or not 1 <= len(name) <= 32:
        return None
    try:
        if mention := re.fullmatch(r"<@!?([0-9]{1,19})>", name):
            return member_of(await guild.fetch_member(int(mention[1])))
        found = await asyncio.wait_for(guild.query_members(name, limit=10, cache=False), PATIENCE)
    except UNDELIVERED:
        return None
    exact = [it for it in found if key(name) in (key(it.display_name), key(it.name))]
    return member_of(exact[0]) if len(exact) == 1 else None


async def departed(guild: discord.Guild | None, user_ids: Iterable[int]) -> tuple[int, ...]:
    """Those who have certainly left. If Discord can't say, they haven't."""
    gone = []
    for user_id in user_ids if guild else ():
        assert guild
        try:
            await guild.fetch_member(user_id)
        except discord.NotFound:
            gone.append(user_id)
        except UNDELIVERED:
            continue
    return tuple(gone)
