"""Exporting a campaign: as an archive, or as spreadsheets. Both read a snapshot, beside the bot."""

import asyncio
import gzip
import json
from collections import defaultdict
from collections.abc import AsyncIterator, Iterable
from enum import StrEnum
from io import BytesIO
from pathlib import Path
from time import gmtime, strftime

from bot.engine.actions import Access, action
from bot.engine.context import Context
from bot.engine.timers import Timers
from bot.engine.world import World
from bot.formats.spreadsheet import write_csv
from bot.game.transfer import archive
from bot.game.transfer.droid_export import file_name
from bot.game.transfer.salvage import raw_records, remove_loose_ends, salvage
from bot.game.views.person import gear_by_name
from bot.game.views.sheet import inventory_line
from bot.model.cards import Card, File, private
from bot.model.character import Character
from bot.model.kinds import dump, kind_of
from bot.model.text import plain
from bot.rules.actors.droid import Droid
from bot.rules.actors.person import Person
from bot.rules.dice.pips import show_code
from bot.rules.refusal import Refusal
from bot.rules.sheet import Attribute
from db import ledger
from db.database import Database, snapshot
from db.ledger import Change, Entry
from db.upgrades import VERSION

BATCH = 500
UNREADABLE = "unreadable.json"  # the extension of the file for records that can't be read

Row = list[str | int]
Batch = list[tuple[Entry, list[Change]]]


class Export(StrEnum):
    ARCHIVE = "archive"
    CSV = "csv"


@action("allow_export", Access.GM_VIEW)
def allow_export(ctx: Context) -> Card:
    """The files are made afterwards, so that a long export holds up nobody."""
    return private(f"{ctx.campaign.name}, exported", "🔒 This holds every secret of the campaign.")


async def export_campaign(
    path: Path, timers: Timers, campaign_id: str, how: Export, now: int
) -> list[File]:
    """Return a campaign's files. Any records that can't be read get a further file, as raw text."""
    async with snapshot(path) as database:
        found = await salvage(database, timers, campaign_id)
        if found is None:
            raise Refusal("There is no such campaign. `droidbay campaigns` lists them.")
        world, left_out = found.world, remove_loose_ends(found)
        if how is Export.ARCHIVE:
            data = await _archive(database, world, now)
            files = [File(name=file_name(world.campaign.name, "jsonl.gz"), data=data)]
        else:
            files = await _spreadsheets(database, world)
    if left_out:
        name = file_name(world.campaign.name, UNREADABLE)
        files.append(File(name=name, data=raw_records(left_out)))
    return files


def utc(real_time: int) -> str:
    return strftime("%Y-%m-%d %H:%M:%S", gmtime(max(0, real_time)))


async def _batches(database: Database, campaign_id: str) -> AsyncIterator[Batch]:
    number = 0
    async with database.session() as connection:
        while entries := await ledger.after(connection, campaign_id, number, BATCH):
            made, numbers = defaultdict(list), [entry.number for entry in entries]
            for change in await ledger.changes_of(connection, campaign_id, numbers):
                made[change.number].append(change)
            yield [(entry, made[entry.number]) for entry in entries]
            number = numbers[-1]


async def _spreadsheets(database: Database, world: World) -> list[File]:
    rows: list[Row] = [
        ["time (UTC)", "by", "seen by", "what", "dice", "undone", "account", "credits"]
    ]
    async for batch in _batches(database, world.campaign.id):
        rows += [row for entry, made in batch for row in _ledger_rows(world, entry, made)]
    sheets = {"roster": _roster(world), "characters": _characters(world), "ledger": rows}
    return [
        File(name=f"{name}.csv", data=await asyncio.to_thread(write_csv, it))
        for name, it in sheets.items()
    ]


async def _archive(database: Database, world: World, now: int) -> bytes:
    packed, count = BytesIO(), 0
    with gzip.open(packed, "wb", compresslevel=6) as file:

        def write(lines: Iterable[object]) -> None:
            file.write(
                "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines).encode()
            )

        # A time past the next deadline may be a wrong clock on the host, and mustn't run timers.
        at = now if world.last_at <= now <= (world.wake_at() or now) else world.last_at
        write([{"format": archive.FORMAT, "version": VERSION, "exported_at": at}])
        records = (
            {
                "line": "record",
                "table": kind_of(record).table,
                "data": json.loads(dump(record)),
            }
            for record in world.records.values()
        )
        await asyncio.to_thread(write, records)
        async for batch in _batches(database, world.campaign.id):
            count += len(batch)
            await asyncio.to_thread(write, (_entry_line(entry, made) for entry, made in batch))
        write([{"line": "end", "entries": count}])
    return packed.getvalue()


def _entry_line(entry: Entry, made: list[Change]) -> dict[str, object]:
    fields = {name: it for name, it in entry._asdict().items() if name != "interaction_id"}
    changed = [
        {
            "table": change.kind,
            "id": change.record_id,
            "before": change.before and json.loads(change.before),
            "after": change.after and json.loads(change.after),
            "credits": change.credits,
        }
        for change in made
    ]
    return {"line": "entry", **fields, "restricted": bool(entry.restricted), "changes": changed}


def _name(world: World, record_id: str | None) -> str:
    record = world.records.get(record_id or "")
    return record.name if isinstance(record, Character) else ""


def _ledger_rows(world: World, entry: Entry, made: list[Change]) -> list[Row]:
    """A row for each account that it changed, so that a column's sum is a balance."""
    undone = "" if entry.undone_by is None else "yes"
    row: Row = [
        utc(entry.at),
        _name(world, entry.actor),
        entry.audience,
        plain(entry.text),
        entry.dice,
        undone,
    ]
    paid: list[Row] = [[*row, _name(world, it.record_id), it.credits] for it in made if it.credits]
    return paid or [[*row, "", ""]]


def _roster(world: World) -> list[Row]:
    header: Row = [
        "name",
        "model",
        "owner",
        "player",
        "state",
        "hull",
        "max hull",
        "ic",
        "max ic",
        "cp",
        "place",
    ]
    rows = [[*header, *Attribute, "skills", "parts"]]
    for droid in world.all(Droid):
        sheet = droid.sheet
        flags = (
            ("hidden", droid.hidden),
            ("retired", droid.retired),
            ("seized", droid.seizure),
            ("destroyed", droid.destroyed),
        )
        state = [name for name, holds in flags if holds] + ["on" if droid.on else "off"]
        rows.append(
            [
                *(droid.name, droid.model, _name(world, droid.owner), _name(world, droid.player)),
                *(
                    ", ".join(state),
                    droid.hull,
                    droid.max_hull,
                    droid.ic,
                    droid.max_ic,
                    droid.cp,
                    droid.place,
                ),
                *(show_code(sheet.attribute(attribute)) for attribute in Attribute),
                ", ".join(
                    f"{skill.label} {show_code(sheet.code(skill))}" for skill in sheet.skills
                ),
                ", ".join(part.name for part in sheet.parts),
            ]
        )
    return rows


def _characters(world: World) -> list[Row]:
    header: Row = [
        "name",
        "credits",
        "cp",
        "skills",
        "inventory",
        "character",
        "force points",
        "gear",
    ]
    rows = [header]
    for each in world.all(Person):
        skills = ", ".join(f"{name} {show_code(pips)}" for name, pips in each.skills.items())
        own = each if isinstance(each, Character) else None
        rows.append(
            [
                *(each.name if own else each.label, own.credits if own else "", each.cp, skills),
                *(inventory_line(own) if own else "", each.profile.name, each.force_points),
                "; ".join(gear_by_name(each.gear)),
            ]
        )
    return rows
