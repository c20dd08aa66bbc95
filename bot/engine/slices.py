"""Long work shares the event loop, by stopping now and then to let other campaigns run."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from time import perf_counter
from typing import TypeVar

T = TypeVar("T")

# A command needs some dozens of turns of the event loop, and may wait this long for each.
SLICE = 0.002  # seconds


async def in_slices(items: Iterable[T]) -> AsyncIterator[T]:
    """Yield the items, pausing now and then so that long work lets other campaigns run.

    A slice's time includes whatever the caller does with each item.
    """
    until = perf_counter() + SLICE
    for item in items:
        yield item
        if perf_counter() > until:
            await asyncio.sleep(0)
            until = perf_counter() + SLICE
