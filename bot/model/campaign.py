"""A campaign's own record: its channels, GMs, clock and settings."""

from collections.abc import Container
from dataclasses import field
from hashlib import sha256
from typing import Annotated

from pydantic import Field

from bot.data.tables import printed_rules
from bot.model.records import Room
from bot.model.schedule import Schedule
from bot.rules.book import Book, HouseRules, Settings
from bot.rules.clock import Clock, Time
from bot.rules.record import Record
from bot.rules.traits import Trait
from bot.rules.values import Count, Id, Name, Snowflake, value


@value
class Market:
    open: bool = True
    rarity: Annotated[int, Field(ge=1, le=4)] = 4  # The rarest availability that is on sale.
    # The most restricted class that is on sale.
    legality: Annotated[str, Field(pattern="^[FRX]?$")] = "X"
    percent: Annotated[int, Field(ge=1, le=1000)] = 100
    technicians: tuple[Name, ...] = ()  # The named technicians who are for hire.


@value
class PostState:
    scheduled_to: Time = 0  # The real time up to which scheduled posts have been made.
    timers_ran_at: Time = 0  # The real time of the last catch-up, since some timers make no entry.
    outages_to: Time = 0  # The real time up to which waits have been extended for outages.
    told_to: Count = 0  # The number of the newest entry at the last status post.
    posted: str = ""  # A digest of whom that post was waiting for.
    board: tuple[Snowflake, Snowflake] | None = None  # Its channel and message.
    board_shows: str = ""  # A digest of the board's text.
    boards_lost: Count = 0  # The count gives each new board a nonce of its own.
    news: tuple[str, ...] = ()  # It is gathered during a catch-up, to go out as one post.
    news_entries: tuple[Count, ...] = ()  # the entry of each line of that news
    news_about: tuple[Id, ...] = ()  # the records that the news is about
    more_news: Count = 0
    pings: tuple[Snowflake, ...] = ()
    blocked: tuple[Snowflake, ...] = ()  # The channels whose trouble the GM has been told of.
    accepted_in: Snowflake | None = None  # The GM channel whose readers the GM last accepted.
    accepted: tuple[Snowflake, ...] = ()  # Those roles and members, apart from the GMs.


@value
class Campaign(Record):
    guild_id: Annotated[Snowflake, Trait.UNTRACKED, Trait.LOCAL]
    name: Name
    secret: Annotated[str, Trait.UNTRACKED]  # It seeds the timers' dice.
    gms: Annotated[tuple[Id, ...], Field(max_length=10), Trait.BOUNDED] = ()
    gm_role: Annotated[Snowflake | None, Trait.LOCAL] = None
    channels: Annotated[tuple[Snowflake, ...], Field(max_length=50), Trait.LOCAL]
    status_channel: Annotated[Snowflake, Trait.LOCAL]
    board_channel: Annotated[Snowflake, Trait.LOCAL]
    # It is False if the member who placed the board couldn't pin messages there.
    pin_board: Annotated[bool, Trait.LOCAL] = True
    gm_channel: Annotated[Snowflake | None, Trait.LOCAL] = None
    clock: Annotated[Clock, Trait.WHOLE] = field(default=Clock())
    schedule: Schedule = field(default=Schedule())
    settings: Settings = field(default=Settings())
    market: Market = field(default=Market())
    house: HouseRules = field(default_factory=dict)
    harsh: bool = False  # Whether new droids start in a harsh climate.
    archived: bool = False
    # When a member last acted, on the campaign's clock. Droids wear only while there is play.
    played_at: Annotated[Time, Trait.UNTRACKED] = 0
    # Whether it began before wear was the default, and its GM has yet to be offered that.
    offers_wear: Annotated[bool, Trait.UNTRACKED] = False
    # Whether the clock is paused only because the campaign has no channel.
    awaits_channel: Annotated[bool, Trait.UNTRACKED] = False
    post_state: Annotated[PostState, Trait.UNTRACKED] = field(default=PostState())

    @property
    def label(self) -> str:
        return self.name

    def make_book(self) -> Book:
        return Book(printed_rules(), self.house, self.settings)

    def is_gm(self, member_id: str | None, roles: Container[int | None]) -> bool:
        return member_id in self.gms or (self.gm_role is not None and self.gm_role in roles)

    def private_room(self, room: Room | None) -> int | None:
        """Return the room's id if it holds a private scene. The status channel never does."""
        return room.id if room and room.restricted and room.id != self.status_channel else None

    def fingerprint(self, user_id: int) -> str:
        """Return a digest that recognizes a returning member without keeping their id."""
        return sha256(f"{self.secret} {user_id}".encode()).hexdigest()[:8]
