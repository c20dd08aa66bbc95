"""The hourly chores: deleting expired data, and making the daily backup."""

import asyncio

from bot.engine.runner import Runner
from bot.rules.clock import DAY
from db import files, retention, staging, stored_buttons
from db.errors import Damaged

KEPT_AFTER_REMOVAL = 30 * DAY
BUTTON_LIFE = 90 * DAY
STAGED_LIFE = DAY  # An import waits this long to be confirmed.


async def tidy_up(runner: Runner) -> None:
    database = runner.database
    now = runner.clock()
    async with database.writing() as connection:
        for campaign_id in await retention.removed_before(connection, now - KEPT_AFTER_REMOVAL):
            await retention.discard(connection, campaign_id)
        await staging.expire(connection, now - STAGED_LIFE)
        discarded = await retention.discarded(connection)
    for campaign_id in discarded:
        await runner.evict(campaign_id)
        await retention.purge(database, campaign_id)
    while True:
        async with database.writing() as connection:
            if not await stored_buttons.expire(connection, now - BUTTON_LIFE, retention.BATCH):
                break
    await database.clear_log()


async def back_up(runner: Runner) -> None:
    try:
        await asyncio.to_thread(files.back_up_daily, runner.database.path, runner.clock())
    except Damaged as damage:  # A backup reads every page, so it may be the first to notice.
        runner.database.damage = damage
        raise
