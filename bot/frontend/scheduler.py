"""APScheduler wakes the bot. What is due is in the database, so a missed wake-up loses nothing."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime

from apscheduler.schedulers.asyncio import AsyncIOScheduler

from bot.engine import housekeeping
from bot.engine.catch_up import CLOCK_SLACK
from bot.engine.runner import Runner
from bot.frontend import faults
from bot.frontend.outbox_worker import OutboxWorker
from bot.rules.clock import HOUR, show_duration
from db import outbox, records
from db.errors import StorageError

log = logging.getLogger(__name__)

TICK = 10  # seconds


class Scheduler:
    def __init__(
        self,
        runner: Runner,
        outbox_worker: OutboxWorker,
        check_time: Callable[[], Awaitable[None]],
        *,
        backups: bool,
    ) -> None:
        self._check_time = check_time
        self._runner = runner
        self._outbox_worker = outbox_worker
        self._backups = backups
        self._jobs = AsyncIOScheduler(
            timezone=UTC, job_defaults={"misfire_grace_time": None, "coalesce": True}
        )
        self._work: dict[str, Callable[[], Awaitable[None]]] = {
            "timers": self._run_timers,
            "chores": self._do_chores,
        }
        self._running: dict[str, asyncio.Task[None]] = {}
        self._woken = {name: asyncio.Event() for name in self._work}
        self._watch: asyncio.Task[None] | None = None
        self._last_tick: int | None = None
        self._offset = _wall_clock_offset()

    def start(self) -> None:
        if self._watch:  # Discord says that it is ready again after a long disconnection
            return
        for name, seconds in (("timers", TICK), ("chores", HOUR)):
            self._jobs.add_job(
                self._wake,
                "interval",
                [name],
                id=name,
                seconds=seconds,
                next_run_time=datetime.now(UTC),
            )
        self._jobs.start()
        self._watch = asyncio.create_task(self._watch_clock())

    async def close(self) -> None:
        if self._jobs.running:
            self._jobs.shutdown(wait=False)
        tasks = [*self._running.values(), *filter(None, [self._watch])]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def run_now(self, name: str) -> None:
        """Have APScheduler run a job ahead of its time, and wait until it is done."""
        await self._finished(name)
        self._woken[name].clear()
        self._jobs.modify_job(name, next_run_time=datetime.now(UTC))
        await self._woken[name].wait()
        await self._finished(name)

    async def _finished(self, name: str) -> None:
        if task := self._running.get(name):
            await asyncio.wait([task])

    async def _wake(self, name: str) -> None:
        """The work is a task of ours, since APScheduler would warn at each tick of a long one."""
        if name not in self._running or self._running[name].done():
            self._running[name] = asyncio.create_task(self._guarded(name))
        self._woken[name].set()

    async def _guarded(self, name: str) -> None:
        try:
            await self._work[name]()
        except Exception as error:
            faults.report(error, f"running the {name}")

    async def _run_timers(self) -> None:
        await self._check_time()
        now = self._runner.clock()
        last, self._last_tick = self._last_tick, now
        async with self._runner.database.session() as connection:
            due = await records.due(connection, now)
            if last is None and (late := now - (await records.next_wake(connection) or now)) > HOUR:
                log.info("Timers are %s late. Catching up.", show_duration(late))
            if last is None or now < last - CLOCK_SLACK:  # an older run may have had a wrong clock
                due += await records.played_after(connection, now + CLOCK_SLACK)
                await outbox.hurry(connection, now)
        await self._outbox_worker.dispatch_due()
        for campaign_id in due:
            try:
                await self._runner.catch_up(campaign_id)
            except StorageError:
                raise
            except Exception as error:  # one campaign's fault mustn't stop the others' clocks
                faults.report(error, f"running the timers of campaign {campaign_id}")
            self._outbox_worker.dispatch(campaign_id)
        await self._runner.save_links()

    async def _do_chores(self) -> None:
        await housekeeping.tidy_up(self._runner)
        if self._backups:
            await housekeeping.back_up(self._runner)

    async def _watch_clock(self) -> None:
        while True:
            await asyncio.sleep(TICK)
            self.check_clock()

    def check_clock(self) -> None:
        """APScheduler goes by the wall clock, and would sleep through the whole of a jump back."""
        before, self._offset = self._offset, _wall_clock_offset()
        if abs(self._offset - before) <= CLOCK_SLACK:
            return
        for job in self._jobs.get_jobs():
            job.modify(next_run_time=datetime.now(UTC))


def _wall_clock_offset() -> float:
    return time.time() - time.monotonic()
