"""Writing a scene: records, ledger, buttons and posts, in one transaction."""

from collections import defaultdict
from collections.abc import Sequence

from pydantic import TypeAdapter

from bot.engine import limits
from bot.engine.buttons import bind
from bot.engine.scene import Scene
from bot.engine.world import World
from bot.model import changes
from bot.model.cards import Card
from bot.model.records import TABLES, Campaign, Character, Record, Request
from bot.rules.droid import Droid
from db import ledger, outbox, records, stored_buttons
from db.database import transaction

CARD = TypeAdapter(Card)
SLIGHT_GROWTH = 1000  # bytes


async def save(scene: Scene, made: list[stored_buttons.Offer], board_delay: int) -> bool:
    """Returns whether a post is now waiting. A scene that changed nothing writes nothing."""
    posts = _posts(scene, made, board_delay) if scene.working else []
    if not (scene.written or scene.entries or scene.also or made or posts):
        return False
    async with transaction(scene.connection):
        if scene.working:
            await _save_records(scene)
            await ledger.append(scene.connection, scene.campaign.id, scene.entries, scene.changes)
        if made:
            await stored_buttons.add(scene.connection, made)
        if posts:
            await outbox.add(scene.connection, posts)
        for write in scene.also:
            await write()
    return any(post.due_at == scene.real_now for post in posts)


def board_post(campaign: Campaign, due_at: int) -> outbox.Post:
    return outbox.Post(
        f"board{campaign.id}", campaign.id, campaign.board_channel, None, None, due_at
    )


def _posts(scene: Scene, made: list[stored_buttons.Offer], board_delay: int) -> list[outbox.Post]:
    campaign, now = scene.campaign, scene.real_now
    posts = [
        outbox.Post(
            nonce=scene.chance.token(),
            campaign_id=campaign.id,
            channel_id=post.channel_id,
            card=CARD.dump_json(bind(scene, post.card, made), exclude_defaults=True).decode(),
            entry=post.entry,
            due_at=now,
            readers=post.readers,
            tried_after=post.tried_after,
        )
        for post in scene.posts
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
    data = {it: changes.dump(world.records[it]) for it in scene.written if it in world.records}
    _weigh(scene, data)
    if campaign.id in scene.written:
        await records.save_campaign(connection, campaign.id, data[campaign.id])
        if saved is None or saved.campaign.channels != campaign.channels:
            await records.set_channels(connection, campaign.id, campaign.channels)
    written = scene.written - {campaign.id}
    if saved and written:
        gone = [
            saved.records[each] for each in written - world.records.keys() if each in saved.records
        ]
        for table, found in _by_table(gone).items():
            await records.delete(connection, table, campaign.id, [each.id for each in found])
    if len(renamed := [it for it in data if saved and _renamed(saved, world, it)]) > 1:
        await records.release_names(connection, campaign.id, renamed)
    # In the world's order, so that a reload finds the records as they were made.
    kept = [record for record_id, record in world.records.items() if record_id in written]
    for table, found in _by_table(kept).items():
        await records.save(connection, table, campaign.id, [(it.id, data[it.id]) for it in found])
    if scene.written and (wake_at := world.wake_at()) != (saved and saved.wake_at()):
        await records.set_wake(connection, campaign.id, wake_at)


def _weigh(scene: Scene, data: dict[str, str]) -> None:
    """Only a command that adds something sizeable is refused, so a full campaign plays on."""
    world = scene.world
    for record_id in scene.written:
        size = limits.footprint(data.get(record_id, ""))
        growth = size - world.sizes.pop(record_id, 0)
        world.size += growth
        if size:
            world.sizes[record_id] = size
        if scene.member and growth > SLIGHT_GROWTH:
            limits.check_size(type(world.records[record_id]), size)
            limits.check_total(world.size)


def _renamed(before: World, after: World, record_id: str) -> bool:
    old, new = before.records.get(record_id), after.records[record_id]
    return isinstance(new, Droid) and (
        not isinstance(old, Droid) or (old.name, old.hidden) != (new.name, new.hidden)
    )


def _by_table(found: Sequence[Record]) -> dict[str, list[Record]]:
    tables = defaultdict(list)
    for record in found:
        tables[TABLES[type(record)]].append(record)
    return tables
