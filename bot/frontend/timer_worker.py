"""Catching campaigns up. They take turns, a transaction each, so a long one delays no other."""

import asyncio

from bot.engine.runner import Runner
from bot.engine.unreadable import UnreadableCampaign
from bot.frontend import faults
from bot.frontend.outbox_worker import OutboxWorker
from db.errors import StorageError

AT_ONCE = 16  # some can wait for the disk or a lock while others work, and they share commits


class TimerWorker:
    def __init__(self, runner: Runner, outbox_worker: OutboxWorker) -> None:
        self._runner, self._outbox_worker = runner, outbox_worker
        self._queue: asyncio.Queue[str] = asyncio.Queue()
        self._waiting: set[str] = set()
        self._tasks: list[asyncio.Task[None]] = []

    def add(self, campaign_id: str) -> None:
        self._tasks = self._tasks or [asyncio.create_task(self._work()) for _ in range(AT_ONCE)]
        if campaign_id not in self._waiting:
            self._waiting.add(campaign_id)
            self._queue.put_nowait(campaign_id)

    async def idle(self) -> None:
        await self._queue.join()

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _work(self) -> None:
        while campaign_id := await self._queue.get():
            more = await self._take_turn(campaign_id)
            self._waiting.discard(campaign_id)
            if more:
                self.add(campaign_id)
            else:
                self._outbox_worker.dispatch(campaign_id)
            self._queue.task_done()

    async def _take_turn(self, campaign_id: str) -> bool:
        """Returns whether it has more to do. After a failure, the next tick brings it back."""
        try:
            return await self._runner.catch_up_step(campaign_id)
        except UnreadableCampaign:  # it has been logged, and its timers put off
            return False
        except Exception as error:
            faults.report(error, f"running the timers of campaign {campaign_id}")
            # Every other campaign would meet the same trouble, and log it.
            while isinstance(error, StorageError) and not self._queue.empty():
                self._waiting.discard(self._queue.get_nowait())
                self._queue.task_done()
            return False
