"""One campaign in memory. Its records are frozen, so a copy to work on costs next to nothing."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import TypeVar

from bot.engine.limits import footprint
from bot.engine.timers import next_timer
from bot.model import changes
from bot.model.records import Campaign, Character, Record
from db import ledger, records
from db.database import Connection

R = TypeVar("R", bound=Record)


@dataclass
class World:
    campaign: Campaign
    last_number: int = 0  # of its ledger
    last_at: int = 0
    records: dict[str, Record] = field(default_factory=dict)
    deadlines: dict[str, int] = field(default_factory=dict)  # by record, on the campaign's clock
    members: dict[int, str] = field(default_factory=dict)  # each user's latest character
    next_post: int | None = None
    sizes: dict[str, int] = field(default_factory=dict)  # as last saved, so copies share them
    size: int = 0  # their sum

    @staticmethod
    def of(found: Iterable[Record]) -> "World":
        found = list(found)
        world = World(next(record for record in found if isinstance(record, Campaign)))
        for record in found:
            world.put(record)
        return world

    def copy(self) -> "World":
        return replace(
            self,
            records=dict(self.records),
            deadlines=dict(self.deadlines),
            members=dict(self.members),
        )

    def all(self, kind: type[R]) -> list[R]:
        return [record for record in self.records.values() if isinstance(record, kind)]

    def put(self, record: Record) -> None:
        self.records[record.id] = record
        if isinstance(record, Campaign):
            self.campaign = record
            self.next_post = record.schedule.next_after(record.postbag.checked_at)
        elif isinstance(record, Character) and record.user_id:
            self.members[record.user_id] = record.id
        if first := next_timer(record):
            self.deadlines[record.id] = first[0]
        else:
            self.deadlines.pop(record.id, None)

    def remove(self, record_id: str) -> None:
        del self.records[record_id]
        self.deadlines.pop(record_id, None)

    def wake_at(self) -> int | None:
        """The real time at which something next falls due."""
        if self.campaign.archived:
            return None
        clock, times = self.campaign.clock, [self.next_post]
        if (first := min(self.deadlines.values(), default=None)) is not None:
            # A paused clock can still be skipped past a deadline.
            overdue = clock.paused_at is not None and first <= clock.paused_at
            times.append(0 if overdue else clock.reaches(first))
        return min((time for time in times if time is not None), default=None)


async def load_world(
    connection: Connection, campaign_id: str, staged_in: int | None = None
) -> World | None:
    rows = await records.load(connection, campaign_id, staged_in)
    if not any(table == records.CAMPAIGNS for table, _ in rows):
        return None
    world = World.of(changes.load(table, data) for table, data in rows)
    world.sizes = dict(zip(world.records, (footprint(data) for _, data in rows), strict=True))
    world.size = sum(world.sizes.values())
    world.last_number, world.last_at = await ledger.last(connection, campaign_id)
    return world
