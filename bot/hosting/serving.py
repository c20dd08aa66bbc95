"""droidbay run."""

import asyncio
import logging
import signal
from collections.abc import Iterator
from contextlib import contextmanager

import discord

from bot.chat import faults
from bot.chat.client import Wiring, opened
from bot.hosting.settings import HostError, Unreachable

log = logging.getLogger(__name__)

AUTHENTICATION_FAILED = 4004
REJECTED = "Discord rejected the token. Reset it in the developer portal, then run: droidbay setup"


async def serve(wiring: Wiring, token: str) -> None:
    """Run until SIGTERM or Ctrl-C. `Client.run` isn't used, as it skips closing on SIGTERM."""
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    with talking_to_discord():
        async with opened(wiring) as client:
            log.info("Using %s", wiring.database)
            connected, stopped = (
                asyncio.create_task(client.start(token)),
                asyncio.create_task(stop.wait()),
            )
            await asyncio.wait([connected, stopped], return_when=asyncio.FIRST_COMPLETED)
            if connected.done():
                stopped.cancel()
                connected.result()
            await client.close()
            connected.cancel()
            await asyncio.gather(connected, return_exceptions=True)
    log.info("Stopped")


@contextmanager
def talking_to_discord() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise HostError(REJECTED) from None
    except discord.ConnectionClosed as closed:
        if closed.code == AUTHENTICATION_FAILED:
            raise HostError(REJECTED) from None
        raise Unreachable(f"Discord closed the connection for good (code {closed.code}).") from None
    except (discord.GatewayNotFound, *faults.UNDELIVERED) as error:
        raise Unreachable(
            f"Discord can't be reached ({faults.describe(error)}). Check the network."
        ) from None
