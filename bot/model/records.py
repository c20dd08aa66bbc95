"""The records of a campaign, besides its droids. Saved data leaves out fields at their default."""

from collections.abc import Container
from dataclasses import field
from enum import StrEnum
from hashlib import sha256
from typing import Annotated

from pydantic import Field

from bot.model.calls import Call
from bot.model.schedule import Schedule
from bot.model.text import person
from bot.rules.book import HouseRules
from bot.rules.build import Draft
from bot.rules.clock import Clock, Time
from bot.rules.droid import Droid, Id, Journey
from bot.rules.item import Item
from bot.rules.model import Model
from bot.rules.settings import Settings
from bot.rules.sheet import MAX_SKILLS
from bot.rules.values import Count, Credits, Name, Phrase, Pips, value

MAX_INVENTORY = 100
NOWHERE = 0  # the channel of a request from a private place that has been left behind

Snowflake = Annotated[int, Field(ge=0, lt=2**63)]


@value
class Market:
    open: bool = True
    rarity: Annotated[int, Field(ge=1, le=4)] = 4  # the rarest that is on sale
    legality: Annotated[str, Field(pattern="^[FRX]?$")] = "X"  # the least legal that is
    percent: Annotated[int, Field(ge=1, le=1000)] = 100
    technicians: tuple[Name, ...] = ()  # the named ones who are for hire


@value
class Postbag:
    """How far the campaign's posts have got."""

    checked_at: Time = 0  # the real time up to which the schedule has been served
    posted: str = ""  # a digest of the last status post
    board: tuple[Snowflake, Snowflake] | None = None  # its channel and message
    board_shows: str = ""  # a digest
    boards_lost: Count = 0  # gives each new board a nonce of its own
    news: tuple[str, ...] = ()  # gathered over a catch-up, to go out as one post
    more_news: Count = 0
    pings: tuple[Snowflake, ...] = ()
    blocked: tuple[Snowflake, ...] = ()  # channels whose trouble the GM has been told of
    accepted_in: Snowflake | None = None  # the GM channel whose readers the GM last accepted
    accepted: tuple[Snowflake, ...] = ()  # those roles and members, apart from the GMs


@value
class Campaign:
    id: Id
    guild_id: Snowflake
    name: Name
    secret: str  # seeds the timers' dice
    gms: Annotated[tuple[Id, ...], Field(max_length=10)] = ()
    gm_role: Snowflake | None = None
    channels: Annotated[tuple[Snowflake, ...], Field(max_length=50)]
    status_channel: Snowflake
    board_channel: Snowflake
    pin_board: bool = True  # unless whoever placed it couldn't pin there themselves
    gm_channel: Snowflake | None = None
    clock: Clock = field(default=Clock())
    schedule: Schedule = field(default=Schedule())
    settings: Settings = field(default=Settings())
    market: Market = field(default=Market())
    house: HouseRules = field(default_factory=dict)
    harsh: bool = False  # whether new droids start in a harsh climate
    archived: bool = False
    awaits_channel: bool = False  # whether its clock is paused only for want of one
    postbag: Postbag = field(default=Postbag())

    def is_gm(self, character_id: str | None, roles: Container[int | None]) -> bool:
        return character_id in self.gms or (self.gm_role is not None and self.gm_role in roles)

    def mark_of(self, user_id: int) -> str:
        """Recognizes a member who comes back, without keeping their id."""
        return sha256(f"{self.secret} {user_id}".encode()).hexdigest()[:8]


@value
class Character:
    id: Id
    user_id: Snowflake | None = None  # None once the member has had their data removed
    former: str = ""  # then, a keyed digest that stops a second grant
    name: Name
    credits: Credits = 0
    cp: Count = 0
    skills: Annotated[dict[Name, Pips], Field(max_length=MAX_SKILLS)] = field(default_factory=dict)
    inventory: Annotated[tuple[Item, ...], Field(max_length=MAX_INVENTORY)] = ()
    free_droid_taken: bool = False
    trusted: bool = False  # whether the GM has allowed their first gift
    groups: Annotated[tuple[Name, ...], Field(max_length=20)] = ()
    place: Phrase = ""
    aboard: Id | None = None
    benched: bool = False
    away: bool = False
    pings: bool = True
    default_droid: Id | None = None
    draft: Draft | None = None
    notices: tuple[str, ...] = ()  # shown to them privately at their next command
    gm_notices: tuple[str, ...] = ()  # the same, if they are still a GM by then
    seen_role: Snowflake | None = None  # the GM role, if they had it when they were last seen
    left_server: bool = False  # as far as is known
    invited_by: Id | None = None  # the player who named them, until their own first command

    def __str__(self) -> str:
        return person(self.id, self.name)


class VesselClass(StrEnum):
    """Each is named by the skill that flies or drives it."""

    STARFIGHTER = "starfighter piloting"
    TRANSPORT = "space transports"
    CAPITAL_SHIP = "capital ship piloting"
    GROUND = "ground vehicle operation"
    HOVER = "hover vehicle operation"
    REPULSORLIFT = "repulsorlift operation"
    SWOOP = "swoop operation"
    WALKER = "walker operation"
    AQUATIC = "aquatic vehicle operation"
    SUBMERSIBLE = "submersible vehicle operation"
    POD_RACER = "pod racer operation"


@value
class Vessel:
    id: Id
    name: Name
    skill: VesselClass
    pilot: Id
    at_controls: bool = True
    autopilot: Id | None = None  # the droid that keeps it on course
    place: Phrase = ""
    journey: Journey | None = None


@value
class Room:
    """Where something is done: a channel with its public threads, or a private thread."""

    id: Snowflake
    aside: bool = False  # whether only some of the campaign can see there


@value
class Request:
    """Something that waits for an answer: a yes, or a roll."""

    id: Id
    asker: Id
    addressee: Id | None = None  # None is the GM
    text: str
    call: Call
    label: Name = "Approve"
    granted: tuple[str, ...] = ()  # the consents that an answer would bring together
    review: Id | None = None  # an entry whose undoing the GM can preview
    for_roll: bool = False
    group: str = ""  # shared by the requests of one call for everyone to roll
    secret: bool = False
    at: Time  # real time
    channel_id: Snowflake  # or NOWHERE
    room: Room | None = None
    remind_at: Time | None = None


@value
class Design:
    """One of the campaign's own models."""

    id: Id
    model: Model
    hidden: bool = False  # until the GM publishes it


Record = Campaign | Character | Droid | Vessel | Request | Design

TABLES: dict[type[Record], str] = {
    Campaign: "campaigns",
    Character: "characters",
    Droid: "droids",
    Vessel: "vessels",
    Request: "requests",
    Design: "designs",
}
KINDS = {table: kind for kind, table in TABLES.items()}

# Not game state: changing one makes no entry, and no undo brings an old value back.
UNTRACKED: dict[type[Record], frozenset[str]] = {
    Campaign: frozenset({"guild_id", "secret", "awaits_channel", "postbag"}),
    Character: frozenset(
        {"user_id", "former", "name", "draft", "notices", "pings", "away", "default_droid"}
        | {"gm_notices", "seen_role", "left_server", "invited_by"}
    ),
}


def is_hidden(record: Record | None) -> bool:
    return isinstance(record, Droid | Design) and record.hidden


def is_concealed(record: Record | None) -> bool:
    """Whether what happens to it is kept from the players."""
    return is_hidden(record) or (isinstance(record, Droid) and record.concealed)
