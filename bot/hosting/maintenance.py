"""What a host does with the database: check it, and move campaigns and members' data."""

import asyncio
import os
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import IO

from pydantic import ValidationError

from bot.engine.origin import Member, Origin, Randomness
from bot.engine.runner import Runner
from bot.engine.world import load_world
from bot.game.registry import build_registry
from bot.game.transfer.campaign_export import Export, export_campaign
from bot.game.transfer.campaign_import import import_campaign
from bot.game.transfer.privacy import erase_member
from bot.game.transfer.staging import stage
from bot.hosting.settings import HostError, Settings, token_file
from bot.model.cards import File
from bot.model.text import plain
from bot.rules.droid import Droid
from bot.rules.refusal import Refusal
from bot.rules.wording import counted
from db import files, ledger, outbox, records, retention, stored_buttons
from db.backup_names import latest_backup
from db.database import in_this_format, open_database, snapshot


async def check(path: Path, settings: Settings) -> tuple[list[str], list[str]]:
    """What there is to know, and what is wrong. It is safe beside a running bot."""
    version = files.inspect(path, thorough=True)
    notes = [
        f"{path} is sound (schema {version}).",
        f"Last backup: {latest_backup(path) or 'none yet'}.",
    ]
    notes.append("A token is set." if settings.token else "No token is set. Run: droidbay setup")
    shared = [it for it in (path, token_file()) if _others_can_read(it)]
    faults = [f"Other users can read {it}. Run: chmod 600 {it}" for it in shared]
    timers = build_registry().timers
    async with in_this_format(path) as current, snapshot(current) as database:
        async with database.session() as connection:
            campaigns = await records.every_campaign(connection)
            unbalanced, waiting = (
                await ledger.unbalanced(connection),
                await outbox.waiting(connection),
            )
        for campaign_id in campaigns:
            try:
                await load_world(database, timers, campaign_id)
            except ValidationError:
                faults.append(f"Campaign {campaign_id} has a record that can't be read.")
    for campaign_id, character_id in unbalanced:
        faults.append(
            f"Campaign {campaign_id}: the credits of {character_id} differ from the ledger."
        )
    notes.append(
        f"{counted(len(campaigns), 'campaign')}; "
        f"{counted(sum(it[2] for it in waiting), 'undelivered post')}."
    )
    for campaign_id, channel_id, _, parked in waiting:
        if parked:
            notes.append(
                f"Campaign {campaign_id}: channel {channel_id} refuses {counted(parked, 'post')}."
            )
    return notes, faults


async def list_campaigns(path: Path) -> list[str]:
    lines, timers = [], build_registry().timers
    async with in_this_format(path) as current, snapshot(current) as database:
        async with database.session() as connection:
            campaigns = await records.every_campaign(connection)
        for campaign_id in campaigns:
            if world := await load_world(database, timers, campaign_id):
                droids, campaign = counted(len(world.all(Droid)), "droid"), world.campaign
                lines.append(
                    f"{campaign_id}  server {campaign.guild_id}  {droids}  {campaign.name}"
                )
    return lines


def write_export(path: Path, campaign_id: str, folder: Path, *, csv: bool, now: int) -> list[Path]:
    async def export() -> list[File]:
        async with in_this_format(path) as current:
            how = Export.CSV if csv else Export.ARCHIVE
            return await export_campaign(current, build_registry().timers, campaign_id, how, now)

    made = asyncio.run(export())
    targets = [folder / file.name for file in made]
    if taken := next((target for target in targets if target.exists()), None):
        raise HostError(f"{taken} already exists. Move it, or name another folder with --to.")
    folder.mkdir(parents=True, exist_ok=True)
    for target, file in zip(targets, made, strict=True):
        target.touch(mode=0o600)  # it holds the campaign's secrets
        target.write_bytes(file.data)
    return targets


async def import_archive(
    path: Path,
    file: IO[bytes],
    server: int,
    channel: int,
    gm: int,
    confirm: Callable[[str], object],
    now: int,
) -> str:
    """`confirm` is asked before a campaign is replaced, and raises to keep it."""
    # Their real name comes with their first command.
    member = Member(user_id=gm, name="GM", manages=True)
    origin = Origin(member=member, guild_id=server, channel_id=channel, base_channel_id=channel)
    async with _runner(path, now) as runner:
        staged = await stage(runner, origin, file, limited=False)
        outcome = await runner.run(origin, import_campaign(staged, waits=True))
        for button in () if outcome.refused else outcome.card.buttons[:1]:
            confirm(plain(outcome.card.text))
            outcome = await runner.run(origin, button.call)
    if outcome.refused:
        raise Refusal(plain(outcome.card.text))
    return f"{plain(outcome.card.title)}. Its id is {outcome.campaign_id}."


async def forget_member(path: Path, user_id: int, now: int) -> int:
    """Returns how many campaigns knew them."""
    files.inspect(path)  # a mistyped path mustn't pass for a database that never knew them
    async with _runner(path, now) as runner:
        async with runner.database.session() as connection:
            campaigns = await records.campaigns_of(connection, user_id)
        for campaign_id in campaigns:
            async with runner.system_scene(campaign_id, trust_clock=False) as scene:
                character = scene.members.character_of(user_id)
                assert character
                await erase_member(scene, character)
        async with runner.database.writing() as connection:
            await stored_buttons.forget_outside_campaigns(connection, user_id)
    return len(campaigns)


async def delete_campaign(
    path: Path, campaign_id: str, confirm: Callable[[str], object], now: int
) -> None:
    """`confirm` is given the campaign's name, and raises to keep it."""
    files.inspect(path)
    async with _runner(path, now) as runner:
        async with runner.system_scene(campaign_id) as scene:
            if not scene.has_campaign:
                raise HostError("There is no such campaign. `droidbay campaigns` lists them.")
            confirm(scene.campaign.name)
            scene.storage.delete_campaign()
        await retention.purge(runner.database, campaign_id)


@asynccontextmanager
async def _runner(path: Path, now: int) -> AsyncIterator[Runner]:
    async with open_database(path, now) as database:
        yield Runner(database, build_registry(), lambda: now, Randomness(), board_delay=0)


def _others_can_read(path: Path) -> bool:
    return os.name == "posix" and path.exists() and bool(path.stat().st_mode & 0o077)
