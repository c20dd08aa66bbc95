"""Where an action runs: a working copy of one campaign, and all that is to be saved with it."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from bot.data.tables import printed
from bot.engine import limits
from bot.engine.origin import Chance, Member, Origin
from bot.engine.world import World
from bot.model import changes
from bot.model.cards import Audience, Card, from_text
from bot.model.records import (
    NOWHERE,
    Campaign,
    Character,
    Record,
    Room,
    is_concealed,
    is_hidden,
)
from bot.model.text import credits, cut
from bot.rules.book import Book
from bot.rules.droid import Droid
from bot.rules.refusal import Refusal
from db.database import Connection
from db.ledger import Change, Entry
from db.outbox import Readers

R = TypeVar("R", bound=Record)
T = TypeVar("T")

JOIN = "join"
HIDDEN_PART = "hidden_part"  # what the next entry, a public one, did to concealed records
NO_CAMPAIGN = (
    "There is no campaign here. Someone who manages this channel can start one: /gm setup. "
    "The same command moves a campaign here if its own channel has been deleted."
)


class Posting(NamedTuple):
    card: Card
    channel_id: int
    readers: Readers
    entry: int | None
    tried_after: int | None = None


class Question(Exception):
    """Stops an action, so that no campaign waits on the server. It runs again with the answer."""

    def __init__(self, topic: object, ask: Callable[[], Awaitable[object]]) -> None:
        self.topic, self.ask = topic, ask


class Scene:
    def __init__(
        self,
        connection: Connection,
        world: World | None,
        real_now: int,
        chance: Chance,
        origin: Origin | None = None,
        answers: dict[object, Any] | None = None,
    ) -> None:
        self.connection = connection  # for reading the history; writes go through `also`
        self.real_now = real_now
        self.chance = chance
        self.open(world)
        self._origin = origin
        self.member = origin.member if origin else None
        self.room = _room_of(origin, world) if origin else None  # where its entries are made
        self.channel_id = origin.channel_id if origin else NOWHERE  # where its result is told
        self._answers = answers or {}
        self._looked_up = {origin.member.user_id} if origin else set()
        self.named: dict[str, str] = {}  # the id of each record that was found, by what was typed
        self.granted: frozenset[str] = frozenset()
        self.replied_entry: int | None = None  # the entry that the reply tells of
        self.redraw_board = False  # even if no entry changes what it shows
        self.discarded: str | None = None  # the campaign that the action deleted
        self.erased = False  # whether it removed a member's data
        self.faces: list[int] = []
        self.pending: dict[str, Record | None] = {}  # what the open entry involves, as it was
        self.written: set[str] = set()
        self.entries: list[Entry] = []
        self.changes: list[Change] = []
        self.posts: list[Posting] = []
        self.also: list[Callable[[], Awaitable[object]]] = []  # further writes for the transaction

    def open(self, world: World | None) -> None:
        """Work on a campaign as it is saved."""
        self.saved = world
        self.working = world and world.copy()
        self.now = world.campaign.clock.read(self.real_now) if world else self.real_now
        self.book = Book(
            printed(), *((world.campaign.house, world.campaign.settings) if world else ())
        )

    def trial(self) -> "Scene":
        """A copy to try something in, which is never saved."""
        return Scene(self.connection, self.world, self.real_now, Chance())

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
        me = self.join(self.member)
        # Acting for another member says nothing new of them.
        return self._note_seen(me, self.member, played=True) if self._in_person else me

    @property
    def _in_person(self) -> bool:
        return self.member is self.origin.member

    @property
    def is_gm(self) -> bool:
        if self.working is None or self.member is None:
            return False
        me = self.character
        return self.campaign.is_gm(me.id if me else None, self.member.roles)

    @property
    def gms(self) -> list[Character]:
        """Named ones first. Roles are as last seen, so call `look_up` first where they matter."""
        campaign = self.campaign
        named = filter(None, (self.get(Character, each) for each in campaign.gms))
        others = (it for it in self.all(Character) if it.id not in campaign.gms)
        return [
            each
            for each in (*named, *(others if campaign.gm_role else ()))
            if each.user_id and not each.left_server and campaign.is_gm(each.id, {each.seen_role})
        ]

    def ask(self, question: Callable[..., Awaitable[T]], *about: object) -> T:
        """The answer from one of the server's methods. Call it before any die is thrown."""
        topic = (question.__name__, *about)
        if topic not in self._answers:
            raise Question(topic, lambda: question(*about))
        answer: T = self._answers[topic]
        return answer

    def look_up(self, characters: Sequence[Character], *, always: bool = False) -> None:
        """Find out who has the GM role now, and who has left. With no such role, only if told."""
        if not (always or self.campaign.gm_role):
            return
        others = {it.user_id: it for it in characters if it.user_id}
        others = {user: it for user, it in others.items() if user not in self._looked_up}
        found = self.ask(self.origin.server.members, tuple(others)) if others else {}
        self._looked_up |= others.keys()
        for user_id, character in others.items():
            self._note_seen(self.get(Character, character.id) or character, found.get(user_id))

    def act_as(self, character: Character) -> None:
        """Go on as another member, whose request or roll this is, with the roles that they have."""
        if character.user_id is None:
            raise Refusal(f"{character} has left the campaign, so nobody can act for them.")
        if character.user_id == self.origin.member.user_id:
            self.member = self.origin.member
            return
        self.look_up([character])
        seen = self.get(Character, character.id) or character
        roles = frozenset(filter(None, [seen.seen_role]))
        self.member = Member(user_id=character.user_id, name=character.name, roles=roles)

    def _note_seen(
        self, character: Character, member: Member | None, *, played: bool = False
    ) -> Character:
        """`member` is None for one who has left the server."""
        role = self.campaign.gm_role if member and self.campaign.gm_role in member.roles else None
        inviter = None if played else character.invited_by
        seen = (role, member is None, inviter)
        if seen != (character.seen_role, character.left_server, character.invited_by):
            character = replace(
                character, seen_role=role, left_server=member is None, invited_by=inviter
            )
            self.touch_up(character)
        return character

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
            text = f"{character} joins with {credits(character.credits)}"
            self.append(
                JOIN, text, Audience.PRIVATE, character.id, {character.id: (None, character)}
            )
        self.touch_up(character)
        return character

    def _newcomer(self, member: Member) -> Character:
        named = self.member is not None and member.user_id != self.member.user_id
        inviter = self.me.id if named and not self.is_gm and self.campaign.gms else None
        character = Character(
            id=self.chance.token(), user_id=member.user_id, name=member.name, invited_by=inviter
        )
        limits.check_room(character, self.all(Character))
        if inviter:
            limits.check_share(Character, self.all(Character), inviter)
        mark = self.campaign.mark_of(member.user_id)
        before = [each for each in self.all(Character) if each.former == mark]
        if len(before) > limits.MAX_RETURNS and not self.is_gm:
            raise Refusal(
                f"After {len(before)} removals of their data, a member rejoins only when the GM "
                "names them, as in /gm award."
            )
        if before:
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
        for record in arriving:
            if record.id not in self.world.records:
                self.check_share(type(record))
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
        """To the whole campaign, or to those in one channel. A secret goes only to the GMs' own."""
        if not card.public:
            if self.campaign.gm_channel:
                self.posts.append(Posting(card, self.campaign.gm_channel, Readers.GMS, entry))
        elif channel_id is None:
            self.posts.append(Posting(card, self.campaign.status_channel, Readers.CAMPAIGN, entry))
        elif channel_id != NOWHERE:
            self.posts.append(Posting(card, channel_id, Readers.CHANNEL, entry))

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
        """Whether the open entry involves a record that was and still is kept from the players."""
        return any(map(self._stays_concealed, self.pending))

    def record_hidden_part(self, text: str) -> None:
        """Move the concealed records to an entry just before the open one, which can be public."""
        hidden = {
            it: self.pending.pop(it) for it in list(self.pending) if self._stays_concealed(it)
        }
        states = {it: (before, self.world.records.get(it)) for it, before in hidden.items()}
        if any(changes.differs(*pair) for pair in states.values()):
            actor = self.character
            self.append(HIDDEN_PART, text, Audience.GM, actor.id if actor else None, states)

    def _stays_concealed(self, record_id: str) -> bool:
        states = list(filter(None, (self.pending[record_id], self.world.records.get(record_id))))
        return bool(states) and all(map(is_concealed, states))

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
        ref, text, room = self.chance.token(), cut(text, limits.MAX_TEXT), self.room
        entry = Entry(number, ref, world.last_at, actor, action, audience, text, dice)
        self.entries.append(entry._replace(room=room.id, aside=room.aside) if room else entry)
        pairs = (pair for pair in (states or {}).values() if any(pair))
        self.changes += (changes.change(number, *pair) for pair in pairs)
        if audience is Audience.GM and self.member:
            self.post(from_text(text, audience), entry=number)
        return number

    def check_room(self, record: Record) -> None:
        limits.check_room(record, [it for it in self.all(type(record)) if it.id != record.id])

    def check_share(self, kind: type[Record]) -> None:
        """Refuse a player one more record of a kind, if they have their share of the limit."""
        if self.member and not self.is_gm and (me := self.character):
            limits.check_share(kind, self.all(kind), me.id)


def _room_of(origin: Origin, world: World | None) -> Room:
    if origin.private_thread:
        return Room(id=origin.channel_id, aside=True)
    if world is None or len(world.campaign.channels) == 1:
        return Room(id=origin.home_id)
    # Where the campaign's posts go is its main room, however few of the server are let in.
    main = world.campaign.status_channel in (origin.channel_id, origin.home_id)
    return Room(id=origin.home_id, aside=not (main or origin.server.is_open_to_all(origin.home_id)))


def _takes_room(old: Record | None, new: Record) -> bool:
    renamed = isinstance(old, Droid) and isinstance(new, Droid) and old.name != new.name
    return old is None or renamed or is_hidden(old) != is_hidden(new)
