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
ALREADY_ANSWERED = 40060
ARCHIVED = 50083
LOCKED = 160005
TOO_MANY_EDITS = 30046

# Whatever a request to Discord can end in, short of a mistake of ours.
UNDELIVERED = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)


def code_of(error: Exception) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) else None


def describe(error: BaseException) -> str:
    """An exception's own message may quote a secret of the game, so few are trusted with one."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return str(error) if isinstance(error, StorageError) else type(error).__name__


def report(error: BaseException, doing: str) -> str:
    """Log an error that nothing expected, under an id that a user can quote."""
    error_id = secrets.token_hex(4)
    frames = (
        "" if isinstance(error, StorageError) else "".join(traceback.format_tb(error.__traceback__))
    )
    log.error("Error %s while %s: %s\n%s", error_id, doing, describe(error), frames)
    return error_id
