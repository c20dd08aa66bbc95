"""Sending a card as plain text when Discord rejects it, so that what was saved is still told."""

import logging
from collections.abc import Awaitable, Callable
from typing import TypeVar

import discord

from bot.frontend import faults, render
from bot.model.cards import Card
from bot.rules.values import replace

log = logging.getLogger(__name__)

T = TypeVar("T")


async def send_with_fallback(card: Card, send: Callable[[list[render.Message]], Awaitable[T]]) -> T:
    """Try the card, then its text with its buttons and menus, and then its text alone."""
    for rendering in (render.messages, render.plain_messages):
        try:
            return await send(rendering(card))
        except discord.HTTPException as error:
            if error.code != faults.INVALID_BODY:
                raise
            log.warning("Discord rejected a card: %s", faults.describe(error))
    return await send(render.plain_messages(replace(card, buttons=(), menus=())))
