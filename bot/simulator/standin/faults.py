"""Failures that a test asks the API to have."""

from dataclasses import dataclass
from fnmatch import fnmatchcase

from bot.simulator.standin.model import Channel


@dataclass(eq=False)
class Fault:
    """Fail requests that match `method` and `route`, such as `POST` and `/channels/*/messages`.

    In both, `*` stands for anything, slashes included.
    """

    method: str
    route: str
    status: int = 503
    code: int = 0  # Discord's JSON error code
    channel: Channel | None = None  # only requests that concern this channel or thread
    times: int | None = 1  # None lasts until it is cleared
    after: bool = False  # carry the request out first, so that only the answer is lost
    drop: bool = False  # close the connection in place of an answer
    retry_after: float = 0.01  # for a 429
    hits: int = 0

    def matches(self, method: str, path: str, channel_id: int | None) -> bool:
        return (
            (self.times is None or self.hits < self.times)
            and fnmatchcase(method, self.method)
            and fnmatchcase(path, self.route)
            and (self.channel is None or self.channel.id == channel_id)
        )
