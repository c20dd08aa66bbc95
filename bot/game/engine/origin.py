"""What the game is told of the world outside it: who is asking, where, and by what dice."""

from dataclasses import dataclass, field
from random import Random, SystemRandom


@dataclass(frozen=True, kw_only=True)
class Member:
    user_id: int
    name: str
    roles: frozenset[int] = frozenset()
    manages: bool = False  # the server, or this channel


@dataclass(frozen=True, kw_only=True)
class Origin:
    member: Member
    guild_id: int
    channel_id: int
    home_id: int  # the channel itself, or the parent of a thread or forum post
    interaction_id: int | None = None


@dataclass
class Chance:
    source: Random = field(default_factory=SystemRandom)

    def die(self) -> int:
        return self.source.randrange(1, 7)

    def token(self) -> str:
        """Ids are random, because a gap in a sequence would give a hidden record away."""
        return f"{self.source.getrandbits(48):012x}"
