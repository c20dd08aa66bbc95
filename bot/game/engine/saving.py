"""Writing a scene: records, ledger, buttons and posts, in one transaction."""

from collections import defaultdict
from collections.abc import Sequence

from pydantic import TypeAdapter

from bot.game.engine import changes
from bot.game.engine.buttons import bind
from bot.game.engine.cards import Card
from bot.game.engine.records import TABLES, Campaign, Character, Record, Request
from bot.game.engine.scene import Scene
from db import ledger, offers, outbox, records
from db.database import transaction

CARD = TypeAdapter(Card)


async def save(scene: Scene, made: list[offers.Offer], board_delay: int) -> bool:
    """Returns whether a post is now waiting. A scene that changed nothing writes nothing."""
    posts = _posts(scene, made, board_delay) if scene.working else []
    if not (scene.written or scene.entries or scene.also or made or posts):
        return False
    async with transaction(scene.connection):
        if scene.working:
            await _save_records(scene)
            await ledger.append(scene.connection, scene.campaign.id, scene.entries, scene.changes)
        if made:
            await offers.add(scene.connection, made)
        if posts:
            await outbox.add(scene.connection, posts)
        for write in scene.also:
            await write()
    return any(post.due_at == scene.real_now for post in posts)


def board_post(campaign: Campaign, due_at: int) -> outbox.Post:
    return outbox.Post(
        f"board{campaign.id}", campaign.id, campaign.board_channel, None, None, due_at
    )


def _posts(scene: Scene, made: list[offers.Offer], board_delay: int) -> list[outbox.Post]:
    campaign, now = scene.campaign, scene.real_now
    posts = [
        outbox.Post(
            scene.chance.token(),
            campaign.id,
            channel_id,
            CARD.dump_json(bind(scene, card, made), exclude_defaults=True).decode(),
            entry,
            now,
        )
        for channel_id, card, entry in scene.posts
    ]
    off_board = (TABLES[Character], TABLES[Request])
    changed = (each.kind not in off_board and each.before != each.after for each in scene.changes)
    if scene.redraw_board:
        posts.append(board_post(campaign, now))
    elif any(changed):
        # The delay gathers a run of commands into one edit, as Discord caps edits of old messages.
        posts.append(board_post(campaign, now + board_delay))
    return posts


async def _save_records(scene: Scene) -> None:
    connection, world, saved = scene.connection, scene.world, scene.saved
    campaign = world.campaign
    if campaign.id in scene.written:
        await records.save_campaign(connection, campaign.id, changes.dump(campaign))
        if saved is None or saved.campaign.channels != campaign.channels:
            await records.set_channels(connection, campaign.id, campaign.channels)
    written = scene.written - {campaign.id}
    if saved and written:
        gone = [
            saved.records[each] for each in written - world.records.keys() if each in saved.records
        ]
        for table, found in _by_table(gone).items():
            await records.delete(connection, table, campaign.id, [each.id for each in found])
    # In the world's order, so that a reload finds the records as they were made.
    kept = [record for record_id, record in world.records.items() if record_id in written]
    for table, found in _by_table(kept).items():
        await records.save(
            connection, table, campaign.id, [(it.id, changes.dump(it)) for it in found]
        )
    if scene.written and (wake_at := world.wake_at()) != (saved and saved.wake_at()):
        await records.set_wake(connection, campaign.id, wake_at)


def _by_table(found: Sequence[Record]) -> dict[str, list[Record]]:
    tables = defaultdict(list)
    for record in found:
        tables[TABLES[type(record)]].append(record)
    return tables
