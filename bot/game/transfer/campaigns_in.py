"""Importing a campaign. Its history is staged in short transactions, then it goes live in one."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import IO, Any

from pydantic import ValidationError
from pydantic_core import to_json

from bot.data.tables import printed
from bot.game.engine import changes
from bot.game.engine.actions import Access, action, check_access
from bot.game.engine.cards import Audience, Card, Tone, private, public
from bot.game.engine.origin import Origin
from bot.game.engine.records import LIMITS, TABLES, Campaign, Character, Postbag, Record, Request
from bot.game.engine.scene import Scene
from bot.game.engine.world import World
from bot.game.gm.campaigns import check_may_found
from bot.game.runner import Outcome, Runner
from bot.game.transfer.archive import (
    ChangeData,
    EndLine,
    EntryLine,
    Line,
    RecordLine,
    damaged,
    read_archive,
)
from bot.rules.cells import YEAR
from bot.rules.clock import Clock
from bot.rules.droid import Droid
from bot.rules.refusal import Refusal, counted
from bot.rules.values import limit_broken
from db import ledger, records, retention
from db.database import transaction
from db.errors import Conflict
from db.ledger import Change, Entry

BATCH = 500
# What ties a campaign to the server that it left. No undo may bring one back.
_LOCAL = ("id", "guild_id", "gm_role", "channels", "status_channel", "board_channel", "gm_channel")


@action(Access.ANYWHERE)
async def allow_import(scene: Scene) -> Card:
    await _check_room(scene)
    return private("Importing…")


async def import_campaign(runner: Runner, origin: Origin, file: IO[bytes]) -> Outcome:
    exported_at, lines = await asyncio.to_thread(read_archive, file)
    staged = _Staged(runner.chance.token(), origin)
    runner.staging.add(staged.id)
    try:
        async with runner.database.writing() as connection:
            await records.save_campaign(connection, staged.id, "{}", discard=True)
        while (batch := await asyncio.to_thread(staged.take, lines)) is not None:
            async with runner.database.writing() as connection:
                await ledger.append(connection, staged.id, *batch)
        card = await _go_live(runner, origin, staged.world(exported_at, runner.clock()))
        return Outcome(card, campaign_id=staged.id, more_to_do=True)
    except Exception as error:
        await retention.purge(runner.database, staged.id)
        if isinstance(error, ValidationError | Conflict):
            why = (
                limit_broken(error)
                if isinstance(error, ValidationError)
                else "something is in it twice"
            )
            raise damaged(why.rstrip(".")) from None
        raise
    finally:
        runner.staging.discard(staged.id)


@dataclass
class _Staged:
    id: str
    origin: Origin
    found: list[Record] = field(default_factory=list)
    counts: Counter[type[Record]] = field(default_factory=Counter)
    balances: Counter[str] = field(default_factory=Counter)
    entries: int = 0
    whole: bool = False

    def take(self, lines: Iterator[Line]) -> tuple[list[Entry], list[Change]] | None:
        entries: list[Entry] = []
        made: list[Change] = []
        batch = list(islice(lines, BATCH))
        for line in batch:
            self.whole = isinstance(line, EndLine) and line.entries == self.entries
            if isinstance(line, RecordLine):
                self._add(changes.load(line.table, to_json(line.data).decode()))
            elif isinstance(line, EntryLine):
                self.entries += 1
                if line.number != self.entries:
                    raise damaged(f"entry {self.entries:,} is missing")
                entries.append(Entry(*(getattr(line, name) for name in Entry._fields[:-1])))
                made += (self._change(line.number, change) for change in line.changes)
        return (entries, made) if batch else None

    def world(self, exported_at: int, now: int) -> World:
        if not self.whole or self.counts[Campaign] != 1:
            raise damaged("it is cut short")
        world = World.of(self._moved(record, exported_at, now) for record in self.found)
        world.last_number = self.entries
        if len(world.records) != len(self.found):
            raise damaged("a record is in it twice")
        if any(each.credits != self.balances[each.id] for each in world.all(Character)):
            raise damaged("a character's credits don't match its history")
        long_ago = world.campaign.clock.read(now) - 10 * YEAR
        if any(due < long_ago for due in world.deadlines.values()):
            raise damaged("a timer is over ten years overdue")
        _check_house_rules(world.campaign)
        return world

    def _add(self, record: Record) -> None:
        kind = type(record)
        self.counts[kind] += 1
        # Droids have their limit twice: once for the visible, and once for the hidden.
        if self.counts[kind] > LIMITS.get(kind, 1) * (2 if kind is Droid else 1):
            raise Refusal(f"That archive has more {TABLES[kind]} than a campaign can hold.")
        self.found.append(record)

    def _change(self, number: int, change: ChangeData) -> Change:
        self.balances[change.id] += change.credits
        own = change.table == TABLES[Campaign]
        before, after = (self._state(it, own) for it in (change.before, change.after))
        if own:  # a campaign is never made or removed by an undo
            before, after = before or "{}", after or "{}"
        return Change(
            number, change.table, self.id if own else change.id, before, after, change.credits
        )

    def _state(self, data: dict[str, Any] | None, own: bool) -> str | None:
        if data is None:
            return None
        if own:
            data = {name: it for name, it in data.items() if name not in _LOCAL}
        elif "channel_id" in data:
            data = data | {"channel_id": self.origin.channel_id}
        return to_json(data).decode()

    def _moved(self, record: Record, exported_at: int, now: int) -> Record:
        origin = self.origin
        if isinstance(record, Request):
            return replace(record, channel_id=origin.channel_id)
        if not isinstance(record, Campaign):
            return record
        stopped = Clock(paused_at=record.clock.read(exported_at))  # no time passes in the file
        return replace(
            record,
            id=self.id,
            guild_id=origin.guild_id,
            gm_role=record.gm_role if record.guild_id == origin.guild_id else None,
            channels=(origin.home_id,),
            status_channel=origin.channel_id,
            board_channel=origin.channel_id,
            gm_channel=None,
            clock=stopped if record.clock.paused else stopped.resume(now),
            postbag=Postbag(checked_at=now),
        )


def _check_house_rules(campaign: Campaign) -> None:
    for name, rows in campaign.house.items():
        table = printed().tables.get(name)
        for row, cells in rows.items():
            if (
                table is None
                or not (row in table.rows or table.open)
                or cells.keys() - set(table.columns)
            ):
                raise damaged(f"it has a house rule for no known cell of {name[:40]}")
            for column in cells if row in table.rows else table.columns:
                if table.read(row, column, cells.get(column, "")) != cells.get(column, ""):
                    raise damaged(f"a house rule in {name} isn't in its plain form")


async def _check_room(scene: Scene) -> None:
    """An import takes the place of a campaign only if that has never been played."""
    if scene.working is None:
        await check_may_found(scene)
        return
    check_access(scene, Access.GM)
    if (
        any(not isinstance(it, Campaign | Character) for it in scene.world.records.values())
        or scene.world.last_number > 10
    ):
        raise Refusal(
            f"{scene.campaign.name} is being played here. Import in a channel with no campaign."
        )


async def _go_live(runner: Runner, origin: Origin, world: World) -> Card:
    async with runner.looking(origin) as scene:
        await _check_room(scene)
        if scene.working:
            runner.evict(scene.campaign.id)
            async with transaction(scene.connection):
                await retention.discard(scene.connection, scene.campaign.id)
    async with runner.founding(origin) as scene:
        scene.working, scene.written = world, set(world.records)
        me, campaign = scene.me, world.campaign
        scene.touch_up(replace(campaign, gms=tuple(dict.fromkeys((me.id, *campaign.gms)))[:10]))
        shown = sum(not droid.hidden for droid in world.all(Droid))
        card = public(
            f"{campaign.name} is imported, with {me} as GM",
            f"It has {counted(shown, 'droid')}, its history and its house rules. "
            "Timers go on from where they were.",
            "Posts go to this channel, and no GM channel is set. "
            "See /gm schedule and /gm settings.",
            tone=Tone.GOOD,
        )
        scene.append("import_campaign", card.text, Audience.PUBLIC, me.id)
        scene.redraw_board = True
    return card
