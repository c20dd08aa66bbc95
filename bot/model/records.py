"""A campaign's smaller records: vessels, requests and its own models."""

from dataclasses import field
from enum import StrEnum
from typing import Annotated, Self

from bot.model.calls import Call
from bot.rules.actors.droid import Journey
from bot.rules.actors.model import Model
from bot.rules.clock import Time
from bot.rules.record import Record, Visible
from bot.rules.traits import Trait
from bot.rules.values import Count, Id, Name, Phrase, Snowflake, replace, value

NOWHERE = 0  # the channel of a request from a private place that has been left behind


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
class Vessel(Visible):
    name: Name
    skill: VesselClass
    pilot: Id
    at_controls: bool = True
    autopilot: Id | None = None  # the droid that keeps it on course
    place: Phrase = ""
    journey: Annotated[Journey | None, Trait.WHOLE] = None
    # Which of the Datalog's craft it is. Its own brain flies it, and `pilot` is its owner.
    craft: Phrase = ""
    trips: Count = 0  # the jumps that a craft has made

    @property
    def label(self) -> str:
        return self.name

    @property
    def played_by(self) -> str:
        return self.pilot

    @property
    def destination(self) -> str | None:
        return self.journey.destination if self.journey else None

    @property
    def position(self) -> tuple[object, ...]:
        return (self.place, self.journey, self.autopilot)

    def belongs_to(self, character_id: str) -> bool:
        return self.pilot == character_id


@value
class Room:
    """Where something is done: a channel with its public threads, or a private thread."""

    id: Snowflake
    restricted: bool = False  # whether only some of the campaign can see there


@value
class Asked(Record):
    """What was asked in one place, where its answers belong."""

    channel_id: Snowflake  # or NOWHERE
    room: Annotated[Room | None, Trait.WHOLE] = None
    # These are in real time.
    remind_at: Annotated[Time | None, Trait.UNTRACKED] = None
    lapses_at: Annotated[Time | None, Trait.UNTRACKED] = None
    # Since when nobody has been able to answer.
    stopped_at: Annotated[Time | None, Trait.UNTRACKED] = None

    @property
    def restricted(self) -> bool:
        return self.room is not None and self.room.restricted

    @property
    def is_private(self) -> bool:
        return self.restricted

    def in_real_time(self, deadline: int) -> int | None:
        return deadline if self.stopped_at is None else None

    def postponed(self, seconds: int) -> Self:
        return replace(
            self,
            remind_at=self.remind_at and self.remind_at + seconds,
            lapses_at=self.lapses_at and self.lapses_at + seconds,
        )


@value
class Request(Asked):
    """Something that waits for an answer: a yes, or a roll."""

    asker: Id
    addressee: Id | None = None  # None is the GM
    text: str
    private: str = ""  # what only its asker and whoever may answer it are shown
    call: Annotated[Call, Trait.WHOLE]
    button: Name = "Approve"
    # The consents that an answer would bring together.
    granted: Annotated[tuple[str, ...], Trait.WHOLE] = ()
    review: Id | None = None  # an entry whose undoing the GM can preview
    for_roll: bool = False
    skill: str = ""  # what is to be rolled
    note: str = ""  # what the roll is for
    group: str = ""  # the group roll that it is part of
    secret: bool = False
    at: Time  # real time

    @property
    def title(self) -> str:
        return self.text.partition("\n")[0]

    @property
    def is_public(self) -> bool:
        return not (self.secret or self.restricted)

    def belongs_to(self, character_id: str) -> bool:
        return self.asker == character_id


@value
class GroupRoll(Asked):
    """One roll asked of several. Its card fills in as they answer."""

    text: str
    rollers: dict[Id, str]  # by request
    results: dict[Id, str] = field(default_factory=dict)
    lapsed: tuple[Id, ...] = ()  # the requests that expired unanswered
    redraw_at: Annotated[Time | None, Trait.UNTRACKED] = None  # real time

    @property
    def label(self) -> str:
        return "A group roll"


@value
class Design(Record):
    """One of the campaign's own models."""

    model: Annotated[Model, Trait.WHOLE]
    hidden: bool = False  # until the GM publishes it

    @property
    def label(self) -> str:
        return f"The model {self.model.name}"
