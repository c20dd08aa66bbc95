"""The game's side of delivering posts: the board's state, and telling the GM of trouble once."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from bot.game.engine import text
from bot.game.engine.cards import Card, Tone
from bot.game.engine.consent import gm_on_duty, pings
from bot.game.engine.scene import Scene
from bot.game.notify import tell_gm
from db import outbox
from db.outbox import Post

FIRST_RETRY = 5  # seconds, doubling; early retries fall within the few minutes that a nonce lasts
LAST_RETRY = 900


async def delivered(scene: Scene, post: Post) -> None:
    """A channel is mended once nothing waits for it: an edit can work where a post can't."""
    if told_of := scene.campaign.postbag.blocked:
        waiting = await outbox.channels_waiting_besides(scene.connection, post)
        amend(scene, blocked=tuple(each for each in told_of if each in waiting))
    scene.also.append(lambda: outbox.remove(scene.connection, post))


async def given_up(scene: Scene, post: Post, why: str) -> None:
    """For a post that no retry would get through."""
    if post.card:
        where = text.channel(post.channel_id)
        tell_gm(scene, f"A post was lost\nI couldn't post it in {where} ({why}). /log has it all.")
    await delivered(scene, post)


def postpone(scene: Scene, post: Post, at_least: int) -> None:
    wait = max(at_least, min(LAST_RETRY, FIRST_RETRY << min(post.attempts, 10)))
    scene.also.append(lambda: outbox.postpone(scene.connection, post, scene.real_now + wait))


def park(scene: Scene, post: Post) -> None:
    """It waits, untried, until something changes in the server. The clock runs on."""
    scene.also.append(lambda: outbox.postpone(scene.connection, post, None))


def blocked(scene: Scene, post: Post, trouble: str, can_post: Callable[[int], bool]) -> None:
    """Park it. The GM hears once: in a channel that works, or else at their next command."""
    park(scene, post)
    campaign, channel_id = scene.campaign, post.channel_id
    if channel_id in campaign.postbag.blocked:
        return
    broken = (*campaign.postbag.blocked, channel_id)
    amend(scene, blocked=broken)
    secret = channel_id == campaign.gm_channel  # the players mustn't learn that it had a post
    lines = (
        f"I can't post in {text.channel(channel_id)}: {trouble}.",
        "The clock runs on, and the posts wait. Mend that, or pick another channel with "
        + ("/gm settings." if secret else "/gm schedule."),
    )
    card = Card(
        title="Posts are held up", lines=lines, tone=Tone.BAD, pings=pings(gm_on_duty(scene))
    )
    others = () if secret else (campaign.gm_channel, campaign.status_channel, *campaign.channels)
    elsewhere = next((it for it in others if it and it not in broken and can_post(it)), None)
    tell_gm(scene, card.text, urgent=elsewhere is None)
    if elsewhere:
        scene.post(card, elsewhere)


def try_posts_again(scene: Scene) -> None:
    """For when a GM may have mended something: the parked posts go, and the board is checked."""
    guild_id = scene.campaign.guild_id
    amend(scene, board_shows="")
    scene.redraw_board = True
    scene.also.append(lambda: outbox.release(scene.connection, guild_id, scene.real_now))


async def board_posted(scene: Scene, place: tuple[int, int]) -> None:
    """Its post stays in the outbox, for the pinning, which can then fail without a second board."""
    amend(scene, board=place, board_shows="")


async def board_drawn(scene: Scene, post: Post, shows: str) -> None:
    amend(scene, board_shows=shows)
    await delivered(scene, post)


def board_lost(scene: Scene) -> None:
    amend(scene, board=None, board_shows="", boards_lost=scene.campaign.postbag.boards_lost + 1)


def amend(scene: Scene, **changes: Any) -> None:
    scene.touch_up(replace(scene.campaign, postbag=replace(scene.campaign.postbag, **changes)))
