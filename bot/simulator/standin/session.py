"""A shard's socket, and the numbered events that let it resume."""

import asyncio
import json
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from enum import IntEnum

from aiohttp import web

from bot.simulator.standin.model import Json

_REPLAYABLE = 5000


class Op(IntEnum):
    DISPATCH = 0
    HEARTBEAT = 1
    IDENTIFY = 2
    RESUME = 6
    REQUEST_MEMBERS = 8
    INVALID_SESSION = 9
    HELLO = 10
    HEARTBEAT_ACK = 11


class Connection:
    """One socket. Frames go through a queue, so that plain functions can send them in order."""

    def __init__(self, socket: web.WebSocketResponse) -> None:
        self.socket = socket
        self.pongs: deque[asyncio.Event] = deque()
        self._outgoing: asyncio.Queue[str | asyncio.Event] = asyncio.Queue()

    def send(self, frame: str) -> None:
        self._outgoing.put_nowait(frame)

    def send_op(self, op: Op, data: object = None) -> None:
        self.send(json.dumps({"op": op, "d": data}))

    async def flush(self) -> None:
        """A client answers a ping only once it has read all the frames before it."""
        pong = asyncio.Event()
        self.pongs.append(pong)
        self._outgoing.put_nowait(pong)
        await pong.wait()

    async def write(self) -> None:
        with suppress(ConnectionError):
            while True:
                frame = await self._outgoing.get()
                await (
                    self.socket.send_str(frame) if isinstance(frame, str) else self.socket.ping()
                )


@dataclass
class Session:
    """A shard's numbered events. It outlives its socket, so that the shard can resume."""

    id: str
    connection: Connection
    sequence: int = 0
    recent: deque[str] = field(default_factory=lambda: deque(maxlen=_REPLAYABLE))

    def dispatch(self, event: str, data: Json) -> None:
        self.sequence += 1
        frame = json.dumps({"op": Op.DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.recent.append(frame)
        if not self.connection.socket.closed:
            self.connection.send(frame)
