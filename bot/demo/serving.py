"""`droidbay try --browser`: serving the demo's page on loopback, and keeping its clock going."""

import asyncio
import webbrowser
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import simcord
from simcord import Preview

from bot.demo.guide import Guide
from bot.demo.host import DemoHost
from bot.demo.opening import AGE, Cast, set_the_scene
from bot.demo.page import build_page

TICK = 5  # seconds


class Demo(NamedTuple):
    host: DemoHost
    channel: simcord.ChannelHandle
    cast: Cast
    guide: Guide
    page: Preview


async def serve_demo(seed: int | None, say: Callable[[str], None]) -> None:
    """Serve the demo until the visitor ends it, from the page or with Ctrl+C."""
    async with open_demo(seed) as demo:
        say(f"The demo is at {demo.page.url}\nNothing is saved. Press Ctrl+C to end it.")
        await asyncio.to_thread(webbrowser.open, demo.page.url)
        ticking = asyncio.create_task(_keep_time(demo))
        try:
            await demo.page.wait_closed()
        finally:
            ticking.cancel()


@asynccontextmanager
async def open_demo(seed: int | None) -> AsyncIterator[Demo]:
    with TemporaryDirectory(prefix="droidbay-") as folder:
        host = DemoHost(Path(folder, "demo.db"), seed, seconds_behind=AGE)
        await host.start()
        try:
            account = host.env.backend.bot_user
            account.name = account.avatar = "Droidbay"
            channel, cast = await set_the_scene(host)
            guide = Guide(host, channel.id)
            await guide.begin()
            async with build_page(host, channel, cast) as page:
                yield Demo(host, channel, cast, guide, page)
        finally:
            await host.stop()


async def let_seconds_pass(demo: Demo, seconds: int) -> None:
    """Run the timers that come due, and update the page if the bot posted anything."""
    requests = len(demo.host.env.http_requests)
    await demo.host.wait(seconds)
    if len(demo.host.env.http_requests) > requests:
        with suppress(simcord.SetupError):  # A tap is being answered, which updates the page too.
            await demo.page.refresh()


async def _keep_time(demo: Demo) -> None:
    while True:
        await asyncio.sleep(TICK)
        await let_seconds_pass(demo, TICK)
