import asyncio

from bot.engine import limits


async def test_other_tasks_run_between_slices_and_only_then(monkeypatch):
    done = []
    monkeypatch.setattr(limits, "perf_counter", lambda: len(done) * limits.SLICE * 0.4)
    asyncio.get_running_loop().call_soon(done.append, "other")
    async for item in limits.in_slices("abcde"):
        done.append(item)
    assert done == ["a", "b", "c", "other", "d", "e"]
