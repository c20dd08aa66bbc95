"""The stand-in as a whole: its parts, and the loopback server that they answer on."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Self

from aiohttp import web

from bot.simulator.standin.api import MAX_REQUEST_SIZE, Api, Fault, Request
from bot.simulator.standin.gateway import Gateway
from bot.simulator.standin.interactions import Interactions
from bot.simulator.standin.messages import Messages
from bot.simulator.standin.model import Channel, Guild, Json, Member, World
from bot.simulator.standin.redirect import GATEWAY
from bot.simulator.standin.routes.account import AccountRoutes
from bot.simulator.standin.routes.channels import ChannelRoutes
from bot.simulator.standin.routes.responses import ResponseRoutes
from bot.simulator.standin.routes.webhooks import WebhookRoutes
from bot.simulator.standin.seat import Seat
from bot.simulator.standin.servers import Servers

FIRST_SERVER = "table"
FIRST_CHANNEL = "general"
_LOOPBACK = "127.0.0.1"


class StandIn:
    """A stand-in for Discord, on a free loopback port for the length of an `async with` block.

    `clock` ages tokens, nonces and attachments. `state` is a file to begin from, if it exists.
    """

    def __init__(
        self, clock: Callable[[], float] = time.time, state: Path | None = None, shards: int = 1
    ) -> None:
        self.world = World.load(state) if state and state.exists() else World()
        self.world.clock = clock
        self.gateway = Gateway(self.world, shards)
        self.servers = Servers(self.world, self.gateway)
        self.messages = Messages(self.world, self.servers)
        self.interactions = Interactions(self.world, self.gateway)
        self.api = Api(self.world, self.interactions)
        self.channel(FIRST_CHANNEL)

    async def __aenter__(self) -> Self:
        world = self.world
        app = web.Application(client_max_size=MAX_REQUEST_SIZE)
        app.router.add_get(GATEWAY, self.gateway.serve)
        routes = [
            *ResponseRoutes(world, self.messages, self.interactions).routes(),
            *ChannelRoutes(world, self.messages, self.servers).routes(),
            *WebhookRoutes(world, self.messages).routes(),
            *AccountRoutes(world, self.gateway).routes(),
        ]
        self.api.mount(app, routes)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, _LOOPBACK, 0).start()
        world.address = f"http://{_LOOPBACK}:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.gateway.drop()
        await self._runner.cleanup()

    @property
    def address(self) -> str:
        return self.world.address

    @property
    def commands(self) -> list[Json]:
        return self.world.commands

    @property
    def requests(self) -> list[Request]:
        return self.api.requests

    @property
    def mistakes(self) -> list[str]:
        """Return a description of each request that Discord would have rejected as invalid."""
        return self.api.mistakes

    def guild(self, server: str = FIRST_SERVER) -> Guild:
        return self.servers.guild(server)

    def channel(self, path: str = FIRST_CHANNEL, server: str = FIRST_SERVER) -> Channel:
        return self.servers.channel(self.guild(server), path)

    def seat(self, member: str, channel: str = FIRST_CHANNEL, server: str = FIRST_SERVER) -> Seat:
        """Seat a member in a channel, creating the member, channel or server if it is new."""
        place = self.channel(channel, server)
        return self.seat_at(self.servers.join(self.guild(server), member), place)

    def seat_at(self, member: Member, channel: Channel) -> Seat:
        return Seat(member, channel, self.world, self.servers, self.messages, self.interactions)

    def inject(self, fault: Fault) -> Fault:
        self.api.faults.append(fault)
        return fault

    def clear_faults(self) -> None:
        self.api.faults.clear()
