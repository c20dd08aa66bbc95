"""A request that failed may still have been carried out. These keep it from being made twice."""

from collections.abc import Callable

import aiohttp
import discord

from bot.frontend import faults

RECENT = 100  # the messages that one request can fetch


def may_have_succeeded(error: Exception) -> bool:
    """Whether Discord may have stored the message, and only its answer been lost."""
    if isinstance(error, discord.HTTPException):
        # "Already answered" is what the library's retry hears when its first try got through.
        return error.status >= 500 or error.code == faults.ALREADY_ANSWERED
    return isinstance(error, aiohttp.ClientError | OSError)


async def find_sent(
    channel: discord.PartialMessageable, after: int, is_it: Callable[[discord.Message], bool]
) -> discord.Message | None:
    """Look for it among the messages that came after an id."""
    async for message in channel.history(limit=RECENT, after=discord.Object(after)):
        if is_it(message):
            return message
    return None


def no_blind_retries() -> aiohttp.TraceConfig:
    """discord.py repeats a webhook's post after a 5xx, and a webhook has no nonce to stop that."""

    async def check(_: object, __: object, request: aiohttp.TraceRequestEndParams) -> None:
        to_webhook = request.method == "POST" and "webhooks" in request.url.parts[:-1]
        if to_webhook and request.response.status >= 500:
            request.response.close()
            raise discord.DiscordServerError(request.response, None)

    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(check)
    return trace
