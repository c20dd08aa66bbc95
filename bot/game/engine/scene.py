"""Where an action runs: a working copy of one campaign, and all that is to be saved with it."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from bot.data.tables import printed
from bot.game.engine import changes
from bot.game.engine.cards import Audience, Card, from_text
from bot.game.engine.origin import Chance, Member, Origin
from bot.game.engine.records import LIMITS, TABLES, Campaign, Character, Record
from bot.game.engine.text import credits
from bot.game.engine.world import World
from bot.rules.book import Book
from bot.rules.droid import Droid
from bot.rules.names import key
from bot.rules.refusal import Refusal
from db.database import Connection
from db.ledger import Change, Entry

R = TypeVar("R", bound=Record)

JOIN = "join"
NO_CAMPAIGN = (
    "There is no campaign here. Someone who manages this channel can start one: /gm setup."
)


class Scene:
    def __init__(
        self,
        connection: Connection,
        world: World | None,
        real_now: int,
        chance: Chance,
        origin: Origin | None = None,
    ) -> None:
        self.connection = connection  # for reading the history; writes go through `also`
        self.saved = world
        self.working = world and world.copy()
        self.real_now = real_now
        self.now = world.campaign.clock.read(real_now) if world else real_now
        self.chance = chance
        self.book = Book(
            printed(), *((world.campaign.house, world.campaign.settings) if world else ())
        )
        self._origin = origin
        self.member = origin.member if origin else None
        self.granted: frozenset[str] = frozenset()
        self.replied_entry: int | None = None  # the entry that the reply tells of
        self.redraw_board = False  # even if no entry changes what it shows
        self.discarded = False  # whether the action deleted the campaign
        self.faces: list[int] = []
        self.pending: dict[str, Record | None] = {}  # what the open entry involves, as it was
        self.written: set[str] = set()
        self.entries: list[Entry] = []
        self.changes: list[Change] = []
        self.posts: list[tuple[int, Card, int | None]] = []  # each with its channel and entry
        self.also: list[Callable[[], Awaitable[object]]] = []  # further writes for the transaction

    @property
    def world(self) -> World:
        if self.working is None:
            raise Refusal(NO_CAMPAIGN)
        return self.working

    @property
    def campaign(self) -> Campaign:
        return self.world.campaign

    @property
    def origin(self) -> Origin:
        assert self._origin, "a timer has no origin"
        return self._origin

    @property
    def character(self) -> Character | None:
        """The acting member's, if they have one yet."""
        return self.character_of(self.member.user_id) if self.working and self.member else None

    @property
    def me(self) -> Character:
        assert self.member, "a timer has no character"
        return self.join(self.member)

    @property
    def is_gm(self) -> bool:
        if self.working is None or self.member is None:
            return False
        me, campaign = self.character, self.campaign
        return campaign.gm_role in self.member.roles or (me is not None and me.id in campaign.gms)

    @property
    def gms(self) -> list[Character]:
        return [gm for each in self.campaign.gms if (gm := self.get(Character, each))]

    def act_as(self, character: Character) -> None:
        """Go on as another member, whose request or roll this is."""
        if character.user_id is None:
            raise Refusal(f"{character} has left the campaign, so nobody can act for them.")
        if character.id != self.me.id:
            self.member = Member(user_id=character.user_id, name=character.name)

    def character_of(self, user_id: int) -> Character | None:
        character = self.get(Character, self.world.members.get(user_id))
        return character if character and character.user_id else None

    def join(self, member: Member) -> Character:
        """A member's character. The starting grant is an entry, so that credits always add up."""
        known = self.character_of(member.user_id)
        if known and known.name == member.name:
            return known
        if known:
            character = replace(known, name=member.name)
        else:
            character = self._newcomer(member)
            self.check_room(character)
            text = f"{character} joins with {credits(character.credits)}"
            self.append(
                JOIN, text, Audience.PRIVATE, character.id, {character.id: (None, character)}
            )
        self.touch_up(character)
        return character

    def _newcomer(self, member: Member) -> Character:
        character = Character(id=self.chance.token(), user_id=member.user_id, name=member.name)
        mark = self.campaign.mark_of(member.user_id)
        if before := [each for each in self.all(Character) if each.former == mark]:
            return replace(character, free_droid_taken=True, benched=before[-1].benched)
        return replace(character, credits=int(self.book.peek("costs", "starting credits")))

    def all(self, kind: type[R]) -> list[R]:
        return self.world.all(kind)

    def get(self, kind: type[R], record_id: str | None) -> R | None:
        record = self.world.records.get(record_id or "")
        return record if isinstance(record, kind) else None

    def involve(self, record: R) -> R:
        """Note that the entry relies on a record, so that an undo knows what depends on what."""
        self.pending.setdefault(record.id, self.world.records.get(record.id))
        return record

    def put(self, record: R) -> R:
        self.put_all([record])
        return record

    def put_all(self, records: Sequence[Record]) -> None:
        """Names and limits are checked once all are in, so that two can trade names."""
        arriving = [each for each in records if _takes_room(self.world.records.get(each.id), each)]
        for record in records:
            self.touch_up(self.involve(record))
        for record in arriving:
            self.check_room(record)

    def touch_up(self, record: Record) -> None:
        """Save a change that isn't game state, and that the open entry doesn't depend on."""
        self.world.put(record)
        self.written.add(record.id)

    def remove(self, record: Record) -> None:
        self.involve(record)
        self.world.remove(record.id)
        self.written.add(record.id)

    def die(self) -> int:
        self.faces.append(face := self.chance.die())
        return face

    def time_of(self, droid: Droid) -> int:
        return droid.clock.read(self.now)

    def post(self, card: Card, channel_id: int | None = None, entry: int | None = None) -> None:
        self.posts.append((channel_id or self.campaign.status_channel, card, entry))

    @property
    def happened(self) -> bool:
        """Whether the open entry has anything in it to keep."""
        now = self.world.records
        return bool(self.faces) or any(
            changes.differs(before, now.get(record_id))
            for record_id, before in self.pending.items()
        )

    @property
    def concealed(self) -> bool:
        """Whether the open entry involves a droid that was and still is kept from the players."""
        return any(
            all(not state or (isinstance(state, Droid) and state.concealed) for state in states)
            for record_id, before in self.pending.items()
            if any(states := (before, self.world.records.get(record_id)))
        )

    def record(self, action: str, text: str, audience: Audience, at: int | None = None) -> int:
        """Close the open entry, and return its number."""
        states = {
            record_id: (before, self.world.records.get(record_id))
            for record_id, before in self.pending.items()
        }
        actor = self.character
        dice = " ".join(map(str, self.faces))
        number = self.append(action, text, audience, actor.id if actor else None, states, dice, at)
        self.pending, self.faces = {}, []
        return number

    def append(
        self,
        action: str,
        text: str,
        audience: Audience,
        actor: str | None = None,
        states: dict[str, tuple[Record | None, Record | None]] | None = None,
        dice: str = "",
        at: int | None = None,
    ) -> int:
        """Add an entry of its own. The GMs' channel gets a copy of whatever only they may see."""
        world = self.world
        world.last_number = number = world.last_number + 1
        world.last_at = self.real_now if at is None else at
        ref = self.chance.token()
        self.entries.append(Entry(number, ref, world.last_at, actor, action, audience, text, dice))
        pairs = (pair for pair in (states or {}).values() if any(pair))
        self.changes += (changes.change(number, *pair) for pair in pairs)
        if audience is Audience.GM and self.member and self.campaign.gm_channel:
            self.post(from_text(text, audience), self.campaign.gm_channel, number)
        return number

    def check_room(self, record: Record) -> None:
        kind = type(record)
        peers = [each for each in self.world.all(kind) if each.id != record.id]
        if isinstance(record, Droid):
            droids = [
                each for each in peers if isinstance(each, Droid) and each.hidden == record.hidden
            ]
            if any(key(each.name) == key(record.name) for each in droids):
                raise Refusal(f"A droid here is already called {record.name}. Pick another name.")
            peers = [*droids]
        if len(peers) >= LIMITS.get(kind, 1):
            raise Refusal(f"A campaign holds at most {LIMITS[kind]:,} {TABLES[kind]}.")


def _takes_room(old: Record | None, new: Record) -> bool:
    if isinstance(old, Droid) and isinstance(new, Droid):
        return (old.name, old.hidden) != (new.name, new.hidden)
    return old is None
