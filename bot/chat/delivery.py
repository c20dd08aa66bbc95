"""One try at sending one post of the outbox, and what is to be saved of how it went."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial

import discord
from cachetools import LRUCache
from discord.utils import time_snowflake

from bot.chat import faults, render
from bot.chat.doubts import find_sent, in_doubt
from bot.chat.permissions import can_post
from bot.game import postbag
from bot.game.engine.saving import CARD
from bot.game.engine.scene import Scene
from bot.game.runner import Runner
from bot.game.views.board import board, digest
from bot.rules.refusal import Refusal
from db.errors import StorageError
from db.outbox import Post

log = logging.getLogger(__name__)

Receipt = Callable[[Scene], Awaitable[None]]

_NO_PERMISSION = "I lack a permission there, which /gm setup names"
_TROUBLE = {
    faults.UNKNOWN_CHANNEL: "it has been deleted",
    faults.UNKNOWN_GUILD: "its server is gone",
    faults.LOCKED: "the thread is locked",
    faults.ARCHIVED: "the thread is archived and I can't reopen it",
}


class Delivery:
    def __init__(self, client: discord.Client, runner: Runner) -> None:
        self._client = client
        self._runner = runner
        self._doubted: LRUCache[str, int] = LRUCache(100_000)  # by nonce, since when as an id

    async def attempt(self, post: Post) -> Receipt:
        try:
            return await (self._send(post, post.card) if post.card else self._draw_board(post))
        except faults.UNDELIVERED as error:
            trouble = faults.describe(error)
            log.warning("Campaign %s: a post wasn't delivered: %s", post.campaign_id, trouble)
            return partial(self._set_back, post=post, error=error)
        except (StorageError, Refusal):
            raise
        except Exception as error:  # it would fail again, and hold up every post behind it
            why = f"error {faults.report(error, 'posting')}"
            return partial(postbag.given_up, post=post, why=why)

    async def _send(self, post: Post, card: str) -> Receipt:
        sent = [
            await self._send_once(post.channel_id, page, f"{post.nonce}{number}")
            for number, page in enumerate(render.messages(CARD.validate_json(card)))
        ]

        async def receipt(scene: Scene) -> None:
            await postbag.delivered(scene, post)
            if post.entry:
                path = f"{scene.campaign.guild_id}/{post.channel_id}/{sent[0].id}"
                self._runner.link(post.campaign_id, post.entry, path)

        return receipt

    async def _send_once(
        self, channel_id: int, page: render.Message, nonce: str
    ) -> discord.Message:
        """A nonce lasts a few minutes and an outage may last longer, so a retry looks first."""
        channel = self._client.get_partial_messageable(channel_id)
        if (since := self._doubted.get(nonce)) and (
            found := await find_sent(channel, since, partial(self._shows, page["embed"]))
        ):
            return found
        now = time_snowflake(datetime.fromtimestamp(self._runner.clock(), UTC))
        try:
            return await channel.send(**page, nonce=nonce)
        except faults.UNDELIVERED as error:
            if in_doubt(error):
                self._doubted.setdefault(nonce, now - 1)
            raise

    def _shows(self, embed: discord.Embed, message: discord.Message) -> bool:
        shown = [(each.title, each.description) for each in message.embeds]
        return message.author == self._client.user and shown == [(embed.title, embed.description)]

    async def _draw_board(self, post: Post) -> Receipt:
        async with self._runner.tending(post.campaign_id) as scene:
            card, bag = board(scene), scene.campaign.postbag
        shows, page = digest([str(post.channel_id), card.text]), render.messages(card)[0]
        # An edit that changed nothing would still tell the players that something had.
        if shows == bag.board_shows:
            return partial(postbag.delivered, post=post)
        if not bag.board or bag.board[0] != post.channel_id:
            nonce = digest([post.nonce, str((post.channel_id, bag.board, bag.boards_lost))])
            message = await self._send_once(post.channel_id, page, nonce)
            if bag.board:
                with suppress(*faults.UNDELIVERED):
                    await self._message(*bag.board).delete()
            return partial(postbag.board_posted, place=(post.channel_id, message.id))
        message = await self._message(*bag.board).edit(**page)
        # Only when it is new or the GM asked for a check: they may have unpinned it on purpose.
        if not (message.pinned or bag.board_shows):
            await _pin(message)
        return partial(postbag.board_drawn, post=post, shows=shows)

    def _message(self, channel_id: int, message_id: int) -> discord.PartialMessage:
        return self._client.get_partial_messageable(channel_id).get_partial_message(message_id)

    async def _set_back(self, scene: Scene, post: Post, error: Exception) -> None:
        code, status = faults.code_of(error), getattr(error, "status", None)
        # An edit can't reopen an archived thread, but the next status post there will.
        reopens = not post.card and post.channel_id == scene.campaign.status_channel
        if _passing(error):
            postbag.postpone(scene, post, at_least=int(getattr(error, "retry_after", 0)) + 1)
        elif code == faults.UNKNOWN_MESSAGE and post.card:
            await postbag.delivered(scene, post)  # its nonce is of a message deleted since
        elif code == faults.UNKNOWN_MESSAGE:
            postbag.board_lost(scene)
        elif status == 401 or (code == faults.ARCHIVED and reopens):
            postbag.park(scene, post)  # the GM has nothing to mend
        elif code in _TROUBLE or (status == 403 and code not in faults.FILTERED):
            trouble = _TROUBLE.get(code or 0, _NO_PERMISSION)
            postbag.blocked(scene, post, trouble, partial(can_post, self._client))
        else:
            await postbag.given_up(scene, post, faults.describe(error))


async def _pin(message: discord.Message) -> None:
    """The board works unpinned, and /gm setup names the permission, so a refusal is let be."""
    try:
        await message.pin()
    except discord.HTTPException as error:
        if _passing(error):
            raise


def _passing(error: Exception) -> bool:
    """Whether the same request may well work later."""
    if not isinstance(error, discord.HTTPException):
        return True
    return error.status >= 500 or error.status == 429 or error.code in faults.TOO_FAST
