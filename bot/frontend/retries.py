"""Retrying a message: without posting it twice, and as plain text if Discord rejects the card."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import TypeVar

import aiohttp
import discord

from bot.frontend import faults, render
from bot.model.cards import Card

RECENT = 100  # the messages that one request can fetch

log = logging.getLogger(__name__)

T = TypeVar("T")


def may_have_succeeded(error: Exception) -> bool:
    """Return whether Discord may have stored the message, with only its answer being lost."""
    if isinstance(error, discord.HTTPException):
        # The library's own retry gets "already answered" when its first attempt got through.
        return error.status >= 500 or error.code == faults.ALREADY_ANSWERED
    return isinstance(error, aiohttp.ClientError | OSError)


async def find_sent(
    channel: discord.PartialMessageable, after: int, matches: Callable[[discord.Message], bool]
) -> discord.Message | None:
    """Return the first match among the 100 messages that follow the id `after`, if any."""
    async for message in channel.history(limit=RECENT, after=discord.Object(after)):
        if matches(message):
            return message
    return None


def no_blind_retries() -> aiohttp.TraceConfig:
    """Return a trace that stops discord.py from repeating a webhook's post after a 5xx.

    A webhook has no nonce, so the repeat could post the message twice.
    """

    async def check(_: object, __: object, request: aiohttp.TraceRequestEndParams) -> None:
        failed_post = request.response.status >= 500 and request.method == "POST"
        if failed_post and "webhooks" in request.url.parts[:-1]:
            request.response.close()
            raise discord.DiscordServerError(request.response, None)

    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(check)
    return trace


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
