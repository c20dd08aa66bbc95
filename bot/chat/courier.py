"""Delivering the outbox. Each campaign has its own lane, so a broken server delays no other."""

import asyncio
import logging
from contextlib import suppress

import discord
from aiolimiter import AsyncLimiter

from bot.chat import faults, render
from bot.game import postbag
from bot.game.engine.saving import CARD
from bot.game.runner import Runner
from bot.game.views.board import board, digest
from bot.rules.refusal import Refusal
from db import outbox
from db.outbox import Post

log = logging.getLogger(__name__)

FIRST_RETRY = 5  # seconds, doubling; early retries fall within the few minutes that a nonce lasts
LAST_RETRY = 900

_TROUBLE = {
    faults.UNKNOWN_CHANNEL: "it has been deleted",
    faults.UNKNOWN_GUILD: "its server is gone",
    faults.LOCKED: "the thread is locked",
    faults.ARCHIVED: "the thread is archived and I can't reopen it",
}


class Courier:
    def __init__(self, client: discord.Client, runner: Runner, per_second: int) -> None:
        self.lanes: dict[str, asyncio.Task[None]] = {}
        self._client = client
        self._runner = runner
        self._pace = AsyncLimiter(per_second, 1)
        self._again: set[str] = set()

    async def dispatch_due(self) -> None:
        async with self._runner.database.session() as connection:
            due = await outbox.campaigns_due(connection, self._runner.clock())
        for campaign_id in due:
            self.dispatch(campaign_id)

    def dispatch(self, campaign_id: str) -> None:
        # A lane that is just finishing may have looked before this post was saved.
        self._again.add(campaign_id)
        if campaign_id not in self.lanes:
            self.lanes[campaign_id] = asyncio.create_task(self._lane(campaign_id))

    async def close(self) -> None:
        """A post that is cut off stays in the outbox, and its nonce stops a duplicate."""
        lanes = list(self.lanes.values())
        for lane in lanes:
            lane.cancel()
        await asyncio.gather(*lanes, return_exceptions=True)

    async def _lane(self, campaign_id: str) -> None:
        try:
            while campaign_id in self._again:
                self._again.discard(campaign_id)
                while post := await self._next(campaign_id):
                    await self._deliver(post)
        except Refusal:
            pass  # the campaign was deleted meanwhile, and its posts with it
        except Exception as error:
            faults.report(error, "posting")
        finally:
            del self.lanes[campaign_id]

    async def _next(self, campaign_id: str) -> Post | None:
        # Waiting here keeps thousands of lanes, after an outage, out of the database's queue.
        await self._pace.acquire()
        async with self._runner.database.session() as connection:
            return await outbox.next_for(connection, campaign_id, self._runner.clock())

    async def _deliver(self, post: Post) -> None:
        try:
            await (self._send(post, post.card) if post.card else self._draw_board(post))
        except faults.UNDELIVERED as error:
            await self._set_back(post, error)

    async def _send(self, post: Post, card: str) -> None:
        channel = self._client.get_partial_messageable(post.channel_id)
        sent = [
            await channel.send(**page, nonce=f"{post.nonce}{number}")
            for number, page in enumerate(render.messages(CARD.validate_json(card)))
        ]
        async with self._runner.tending(post.campaign_id) as scene:
            postbag.delivered(scene, post)
            if post.entry:
                self._runner.link(
                    post.campaign_id,
                    post.entry,
                    f"{scene.campaign.guild_id}/{channel.id}/{sent[0].id}",
                )

    async def _draw_board(self, post: Post) -> None:
        async with self._runner.tending(post.campaign_id) as scene:
            card, bag = board(scene), scene.campaign.postbag
            shows = digest([str(post.channel_id), card.text])
            # An edit that changed nothing would still tell the players that something had.
            if shows == bag.board_shows:
                return postbag.drop(scene, post)
        channel, page = (
            self._client.get_partial_messageable(post.channel_id),
            render.messages(card)[0],
        )
        if bag.board and bag.board[0] == channel.id:
            message = await channel.get_partial_message(bag.board[1]).edit(**page)
        else:
            message = await channel.send(
                **page, nonce=digest([post.nonce, str(channel.id), str(bag.boards_lost)])
            )
            await self._take_over(message, bag.board)
        async with self._runner.tending(post.campaign_id) as scene:
            postbag.board_drawn(scene, channel.id, message.id, shows)
            postbag.delivered(scene, post)
        return None

    async def _take_over(self, message: discord.Message, old: tuple[int, int] | None) -> None:
        """The board works unpinned, and /gm setup names the permission, so a refusal is let be."""
        try:
            await message.pin()
        except discord.HTTPException as error:
            if _passing(error):
                raise
        if old:
            with suppress(*faults.UNDELIVERED):
                await (
                    self._client.get_partial_messageable(old[0])
                    .get_partial_message(old[1])
                    .delete()
                )

    async def _set_back(self, post: Post, error: Exception) -> None:
        code, is_board = faults.code_of(error), post.card is None
        log.warning(
            "Campaign %s: a post wasn't delivered: %s", post.campaign_id, faults.describe(error)
        )
        async with self._runner.tending(post.campaign_id) as scene:
            if _passing(error):
                wait = min(LAST_RETRY, FIRST_RETRY * 2 ** min(post.attempts, 10))
                postbag.postpone(scene, post, max(wait, int(getattr(error, "retry_after", 0))))
            elif is_board and code == faults.UNKNOWN_MESSAGE:
                postbag.board_lost(scene)
            elif is_board and code == faults.ARCHIVED:
                postbag.postpone(scene, post, None)  # a post would reopen it, but an edit can't
            elif code in _TROUBLE or getattr(error, "status", None) in (401, 403):
                postbag.blocked(
                    scene,
                    post.channel_id,
                    _TROUBLE.get(code or 0, "I lack a permission there, which /gm setup names"),
                )
            else:
                postbag.drop(scene, post)  # sent and since deleted, or barred by AutoMod


def _passing(error: Exception) -> bool:
    """Whether the same request may well work later."""
    if not isinstance(error, discord.HTTPException):
        return True
    return error.status >= 500 or error.status == 429 or error.code == faults.TOO_MANY_EDITS
