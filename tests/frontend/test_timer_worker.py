import asyncio
from types import SimpleNamespace

from bot.frontend import scheduler
from db.errors import StorageError


async def catch_up(monkeypatch, step, *campaigns):
    """Returns the campaigns whose posts were sent, in order."""
    monkeypatch.setattr(scheduler, "AT_ONCE", 1)
    posted = []
    worker = scheduler.TimerWorker(
        SimpleNamespace(catch_up_step=step), SimpleNamespace(dispatch=posted.append)
    )
    for each in campaigns:
        worker.add(each)
    await worker.idle()
    await worker.close()
    return posted


async def test_a_short_catch_up_does_not_wait_for_a_long_one(monkeypatch):
    left, order = {"long": 3, "short": 1}, []

    async def step(campaign_id):
        await asyncio.sleep(0)
        order.append(campaign_id)
        left[campaign_id] -= 1
        return left[campaign_id] > 0

    assert await catch_up(monkeypatch, step, "long", "long", "short") == ["short", "long"]
    assert order == ["long", "short", "long", "long"]


async def test_a_full_disk_is_logged_once_and_not_for_each_campaign(monkeypatch, caplog):
    async def step(campaign_id):
        raise StorageError("The disk is full")

    await catch_up(monkeypatch, step, "a", "b", "c")
    assert caplog.text.count("The disk is full") == 1
