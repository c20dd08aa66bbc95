"""Making a campaign that can be exported out of one with records that can't be read."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from secrets import token_hex
from typing import Any

from pydantic import ValidationError

from bot.engine.timers import Timers
from bot.engine.unreadable import UnreadableRecord
from bot.engine.world import World, read_campaign
from bot.model.campaign import Campaign
from bot.model.fights import Hit
from bot.model.kinds import BY_CLASS, dump, kind_of
from bot.model.records import Vessel
from bot.rules.actors.actor import Actor
from bot.rules.values import replace
from db.database import Database

STAND_IN_NAME = "Recovered campaign"


@dataclass(frozen=True)
class Salvage:
    world: World  # It holds all that could be read.
    unreadable: Sequence[UnreadableRecord]


async def salvage(database: Database, timers: Timers, campaign_id: str) -> Salvage | None:
    """Load whatever can be read of a campaign. Return None if there is no such campaign."""
    world, unreadable = await read_campaign(
        database, timers, campaign_id, rebuild=_rebuild_campaign
    )
    return Salvage(world, unreadable) if world else None


def remove_loose_ends(found: Salvage) -> Sequence[UnreadableRecord]:
    """Detach whatever refers to an unreadable record, so that the campaign works without it.

    Return the records that the world now lacks. They include any hit on an unreadable actor.
    """
    world = found.world
    left_out = list(found.unreadable)
    lost = {record.id for record in left_out}
    for hit in world.all(Hit):
        if hit.target in lost:
            world.remove(hit.id)
            why = "The record of this hit's target can't be read."
            left_out.append(UnreadableRecord(kind_of(hit).table, hit.id, dump(hit).encode(), why))
    for actor in world.all(Actor):
        if lost & {actor.fight, actor.aboard, actor.carrier}:
            world.put(_freed(actor, lost, world.campaign.clock.read(world.last_at)))
    for vessel in world.all(Vessel):
        if vessel.autopilot in lost:
            world.put(replace(vessel, autopilot=None, at_controls=not vessel.craft))
    return left_out


def raw_records(unreadable: Sequence[UnreadableRecord]) -> bytes:
    """Return a JSON file that holds each record's text exactly as it was stored."""
    listed = [
        {
            "table": record.table,
            "id": record.id,
            "problem": record.problem,
            # A byte that isn't UTF-8 is written as an escape from \udc80 to \udcff.
            "text": record.data.decode(errors="surrogateescape"),
        }
        for record in unreadable
    ]
    return json.dumps(listed, indent=2).encode() + b"\n"


def _freed(actor: Actor, lost: set[str], now: int) -> Actor:
    """Return the actor outside any fight, vessel or carrier whose record is lost."""
    if actor.combat and actor.fight in lost:
        actor = replace(actor.released_by_fight(now), combat=None)
    if actor.aboard in lost:
        actor = replace(actor.set_down_at(actor.place), carrier=actor.carrier)
    return replace(actor, carrier=None) if actor.carrier in lost else actor


def _rebuild_campaign(record: UnreadableRecord) -> Campaign:
    """Make a campaign's own record from those of its fields that are valid, and defaults."""
    stored = None
    with suppress(ValueError):
        stored = json.loads(record.data.decode(errors="replace"))
    # An import replaces the server and the channels in any case.
    fields: dict[str, Any] = {
        "id": record.id,
        "name": STAND_IN_NAME,
        "secret": token_hex(12),
        "guild_id": 0,
        "channels": [],
        "status_channel": 0,
        "board_channel": 0,
    }
    kind = BY_CLASS[Campaign]
    for name, value in stored.items() if isinstance(stored, dict) else ():
        with suppress(ValidationError):
            kind.load(json.dumps(fields | {name: value}))
            fields[name] = value
    campaign = kind.load(json.dumps(fields | {"id": record.id}))
    assert isinstance(campaign, Campaign)
    return campaign
