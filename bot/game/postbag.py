"""The game's side of delivering posts: the board's state, and telling the GM of trouble once."""

from dataclasses import replace

from bot.game.engine import text
from bot.game.engine.cards import Card, Tone
from bot.game.engine.consent import gm_on_duty, pings
from bot.game.engine.records import Postbag
from bot.game.engine.scene import Scene
from bot.game.notify import tell_gm
from db import outbox
from db.outbox import Post


def delivered(scene: Scene, post: Post) -> None:
    bag = scene.campaign.postbag
    if post.channel_id in bag.blocked:
        _keep(
            scene,
            replace(
                scene.campaign.postbag,
                blocked=tuple(each for each in bag.blocked if each != post.channel_id),
            ),
        )
    drop(scene, post)


def drop(scene: Scene, post: Post) -> None:
    scene.also.append(lambda: outbox.remove(scene.connection, post))


def postpone(scene: Scene, post: Post, seconds: int | None) -> None:
    """With no time, it waits until something changes in the server."""
    due_at = None if seconds is None else scene.real_now + seconds
    scene.also.append(lambda: outbox.postpone(scene.connection, post, due_at))


def board_drawn(scene: Scene, channel_id: int, message_id: int, shows: str) -> None:
    _keep(scene, replace(scene.campaign.postbag, board=(channel_id, message_id), board_shows=shows))


def board_lost(scene: Scene) -> None:
    _keep(
        scene,
        replace(
            scene.campaign.postbag,
            board=None,
            board_shows="",
            boards_lost=scene.campaign.postbag.boards_lost + 1,
        ),
    )
    scene.redraw_board = True


def try_posts_again(scene: Scene) -> None:
    """For when a GM may have mended something: the parked posts go, and the board is checked."""
    guild_id = scene.campaign.guild_id
    _keep(scene, replace(scene.campaign.postbag, board_shows=""))
    scene.redraw_board = True
    scene.also.append(lambda: outbox.release(scene.connection, guild_id, scene.real_now))


def blocked(scene: Scene, channel_id: int, trouble: str) -> None:
    """Its posts wait, untried, until something changes in the server. The clock runs on."""
    campaign = scene.campaign
    scene.also.append(lambda: outbox.park(scene.connection, campaign.id, channel_id))
    if channel_id in campaign.postbag.blocked:
        return
    broken = (*campaign.postbag.blocked, channel_id)
    _keep(scene, replace(scene.campaign.postbag, blocked=broken))
    lines = (
        f"I can't post in {text.channel(channel_id)}: {trouble}.",
        "The clock runs on, and the posts wait. Mend that, or pick another channel with "
        + ("/gm settings." if channel_id == campaign.gm_channel else "/gm schedule."),
    )
    card = Card(
        title="Posts are held up", lines=lines, tone=Tone.BAD, pings=pings(gm_on_duty(scene))
    )
    working = (each for each in (campaign.status_channel, *campaign.channels) if each not in broken)
    elsewhere = (
        None if len(broken) > 1 or channel_id == campaign.gm_channel else next(working, None)
    )
    tell_gm(scene, card.text, urgent=elsewhere is None)
    if elsewhere:
        scene.post(card, elsewhere)


def _keep(scene: Scene, bag: Postbag) -> None:
    scene.touch_up(replace(scene.campaign, postbag=bag))
