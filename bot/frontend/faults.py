"""Failures of Discord and of our own, and how they are logged."""

import logging
import secrets
import traceback

import aiohttp
import discord

from db.errors import StorageError

log = logging.getLogger(__name__)

UNKNOWN_CHANNEL = 10003
UNKNOWN_GUILD = 10004
UNKNOWN_MESSAGE = 10008
UNKNOWN_INTERACTION = 10062
ALREADY_ANSWERED = 40060
BLOCKED_BY_CLOUDFLARE = 40333
MISSING_ACCESS = 50001
ARCHIVED = 50083
LOCKED = 160005
TOO_FAST = (20016, 20028, 30046)  # slow mode, a channel's write rate, edits of old messages
FILTERED = (200000, 200001, 240000)  # by AutoMod, or for a harmful link

# Whatever a request to Discord can end in, short of a mistake of ours.
UNDELIVERED = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)


def code_of(error: Exception) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) else None


def describe(error: BaseException) -> str:
    """An exception's own message may quote a secret of the game, so few are trusted with one."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return str(error) if isinstance(error, StorageError) else type(error).__name__


def details(error: BaseException) -> str:
    """With its frames, unless it is the host's trouble and not the code's."""
    frames = [] if isinstance(error, StorageError) else traceback.format_tb(error.__traceback__)
    return "".join((describe(error), "\n", *frames)).rstrip()


def new_id() -> str:
    return secrets.token_hex(4)


def report(error: BaseException, doing: str) -> str:
    """Log an error that nothing expected, under an id that a user can quote."""
    log.error("Error %s while %s: %s", error_id := new_id(), doing, details(error))
    return error_id
