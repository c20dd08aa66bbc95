"""The hourly chores: deleting what has had its time, and the daily backup."""

import asyncio

from bot.game.runner import Runner
from bot.rules.cells import DAY
from db import files, offers, retention
from db.errors import Damaged

KEPT_AFTER_REMOVAL = 30 * DAY
BUTTON_LIFE = 90 * DAY


async def tidy_up(runner: Runner) -> None:
    database, now = runner.database, runner.clock()
    # Behind the servers' events, one of which may say that the bot is back.
    async with database.writing_aside() as connection:
        for campaign_id in await retention.removed_before(connection, now - KEPT_AFTER_REMOVAL):
            await retention.discard(connection, campaign_id)
            runner.evict(campaign_id)
        discarded = set(await retention.discarded(connection)) - runner.staging
    for campaign_id in discarded:
        await retention.purge(database, campaign_id)
    expired = True
    while expired:
        async with database.writing() as connection:
            expired = await offers.expire(connection, now - BUTTON_LIFE, retention.BATCH) > 0


async def back_up(runner: Runner) -> None:
    try:
        await asyncio.to_thread(files.back_up_daily, runner.database.path, runner.clock())
    except Damaged as damage:  # a backup reads every page, so it may be the first to find out
        runner.database.damage = damage
        raise
