"""A working copy of one campaign, and all that is to be saved with it. Only the engine sees it."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from bot.engine.origin import Member
from bot.engine.outages import Outages
from bot.engine.world import World
from bot.model.cards import Card
from bot.model.character import Character
from bot.model.records import NOWHERE
from bot.rules.record import Record
from bot.rules.refusal import Refusal
from db.connection import Connection
from db.ledger import Entry
from db.outbox import Readers
from db.stored_buttons import StoredButtons

NO_CAMPAIGN = (
    "There is no campaign here. Someone who manages this channel can start one: /gm setup. "
    "The same command moves a campaign here if its own channel has been deleted."
)


class PendingPost(NamedTuple):
    card: Card
    channel_id: int
    readers: Readers
    entry: int | None
    tried_after: int | None


class RecordChange(NamedTuple):
    entry: int
    before: Record | None
    after: Record | None


class Journal:
    def __init__(
        self, original: World | None, real_now: int, outages: Outages, member: Member | None = None
    ) -> None:
        self.real_now, self.outages = real_now, outages
        self.member = member  # who is acting; None for a timer
        self.buttons: list[StoredButtons] = []
        self.extra_writes: list[Callable[[Connection], Awaitable[object]]] = []
        self.redraw_board = False  # even if no entry changes what it shows
        self.deleted_campaign: str | None = None
        self.erased_member = False  # whether the action removed a member's data
        self.open(original)

    def open(self, original: World | None) -> None:
        """Start afresh on a campaign as it is saved."""
        self.original = original
        self.working = original and original.copy()
        self.written: set[str] = set()
        self.entries: list[Entry] = []
        self.changes: list[RecordChange] = []
        self.posts: list[PendingPost] = []

    @property
    def world(self) -> World:
        if self.working is None:
            raise Refusal(NO_CAMPAIGN)
        return self.working

    @property
    def character(self) -> Character | None:
        """The acting member's, if they have one yet."""
        return self.character_of(self.member.user_id) if self.working and self.member else None

    def character_of(self, user_id: int) -> Character | None:
        found = self.world.records.get(self.world.members.get(user_id, ""))
        return found if isinstance(found, Character) and found.user_id else None

    def put(self, record: Record) -> None:
        self.world.put(record)
        self.written.add(record.id)

    def remove(self, record_id: str) -> None:
        self.world.remove(record_id)
        self.written.add(record_id)

    def post(
        self, card: Card, channel_id: int | None, entry: int | None, tried_after: int | None = None
    ) -> None:
        campaign = self.world.campaign
        if not card.public:
            channel_id, readers = campaign.gm_channel, Readers.GMS
        elif channel_id is None:
            channel_id, readers = campaign.status_channel, Readers.CAMPAIGN
        else:
            readers = Readers.CHANNEL
        if channel_id is not None and channel_id != NOWHERE:
            self.posts.append(PendingPost(card, channel_id, readers, entry, tried_after))
