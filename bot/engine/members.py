"""The members behind the characters: who is acting, who has joined, and who is a GM now."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from bot.engine import limits
from bot.engine.entry_types import JOIN
from bot.engine.journal import Journal
from bot.engine.ledger_writer import LedgerWriter
from bot.engine.origin import Origin, Randomness, User
from bot.model.cards import Audience
from bot.model.character import Character
from bot.model.text import credits
from bot.rules.actors.actor import Actor
from bot.rules.refusal import Refusal

T = TypeVar("T")
Answers = dict[object, Any]  # The server's answers so far, by question.


class ServerQuestion(Exception):
    """Stops an action that needs an answer from Discord.

    The runner asks with the campaign unlocked, and then runs the action again.
    """

    def __init__(self, topic: object, ask: Callable[[], Awaitable[object]]) -> None:
        self.topic = topic
        self.ask = ask


class Members:
    def __init__(
        self,
        journal: Journal,
        ledger: LedgerWriter,
        randomness: Randomness,
        origin: Origin | None,
        answers: Answers,
    ) -> None:
        self._journal = journal
        self._ledger = ledger
        self._randomness = randomness
        self._origin = origin
        self._answers = answers
        self._looked_up = {origin.member.user_id} if origin else set()

    @property
    def acting(self) -> User | None:
        """Return the acting member, or None for a timer.

        While a request is being approved, this is the member who made it.
        """
        return self._journal.member

    @property
    def me(self) -> Character:
        member = self.acting
        assert member, "a timer has no character"
        me = self.join(member)
        # A member who is being acted for wasn't seen, so their roles aren't updated.
        in_person = self._origin and member is self._origin.member
        return self._note_seen(me, member, played=True) if in_person else me

    @property
    def is_gm(self) -> bool:
        member = self.acting
        return (
            member is not None and self._journal.working is not None and self.counts_as_gm(member)
        )

    @property
    def gms(self) -> list[Character]:
        """Return the GMs, with the named ones first.

        Roles are as they were last seen, so call `look_up` first where they matter.
        """
        world = self._journal.world
        campaign = self._journal.world.campaign
        by_role = world.all(Character) if campaign.gm_role else []
        ids = dict.fromkeys((*campaign.gms, *(character.id for character in by_role)))
        return [
            character
            for character in map(world.records.get, ids)
            if isinstance(character, Character) and character.user_id and not character.left_server
            if campaign.is_gm(character.id, {character.seen_role})
        ]

    def counts_as_gm(self, member: User) -> bool:
        found = self.character_of(member.user_id)
        return self._journal.world.campaign.is_gm(found.id if found else None, member.roles)

    def character_of(self, user_id: int) -> Character | None:
        return self._journal.character_of(user_id)

    def ask(self, question: Callable[..., Awaitable[T]], *about: object) -> T:
        """Return the answer from one of the server's methods. The command runs again to get it."""
        topic = (question.__name__, *about)
        if topic not in self._answers:
            raise ServerQuestion(topic, lambda: question(*about))
        answer: T = self._answers[topic]
        return answer

    def can_be_pinged_here(self, actor: Actor) -> bool:
        """Return whether the actor's player can read this room. A timer assumes that they can."""
        room = self._journal.private_room
        player = self._journal.get(actor.played_by or "")
        if not (room and self._origin and isinstance(player, Character)):
            return True
        return bool(self.ask(self._origin.server.readers_among, room, (player.user_id,)))

    def look_up(self, characters: Sequence[Character], *, always: bool = False) -> None:
        """Ask Discord which of these members have the GM role, and which have left the server.

        In a campaign with no GM role, this does nothing unless `always` is set.
        """
        if not (self._origin and (always or self._journal.world.campaign.gm_role)):
            return
        others = {other.user_id: other for other in characters if other.user_id}
        others = {user: other for user, other in others.items() if user not in self._looked_up}
        found = self.ask(self._origin.server.members, tuple(others)) if others else {}
        self._looked_up |= others.keys()
        for user_id, character in others.items():
            self._note_seen(self.character_of(user_id) or character, found.get(user_id))

    def act_as(self, character: Character) -> None:
        """Continue as another member, with their roles, to carry out their request or roll."""
        if character.user_id is None:
            raise Refusal(f"{character} has left the campaign, so nobody can act for them.")
        if self._origin and character.user_id == self._origin.member.user_id:
            self._journal.member = self._origin.member
            return
        self.look_up([character])
        seen = self.character_of(character.user_id) or character
        roles = frozenset(filter(None, [seen.seen_role]))
        self._journal.member = User(user_id=character.user_id, name=character.name, roles=roles)

    def join(self, member: User) -> Character:
        """Return the member's character, and create it if they are new.

        The starting credits get an entry of their own, so that every account adds up.
        """
        known = self.character_of(member.user_id)
        if known and known.name == member.name:
            return known
        character = replace(known, name=member.name) if known else self._new_character(member)
        self._journal.put(character)
        if not known:
            text = f"{character} joins with {credits(character.credits)}"
            self._ledger.add_entry(JOIN, text, Audience.PRIVATE, character.id, {character.id: None})
        return character

    def _new_character(self, member: User) -> Character:
        world = self._journal.world
        campaign = self._journal.world.campaign
        by_another = self.acting is not None and member.user_id != self.acting.user_id
        inviter = self.me.id if by_another and not self.is_gm and campaign.gms else None
        character = Character(
            id=self._randomness.new_id(),
            user_id=member.user_id,
            name=member.name,
            invited_by=inviter,
        )
        others = world.all(Character)
        limits.check_counts([character], others)
        if inviter:
            limits.check_share(Character, others, inviter)
        fingerprint = campaign.fingerprint(member.user_id)
        former = [other for other in others if other.former == fingerprint]
        if len(former) > limits.MAX_RETURNS and not self.is_gm:
            raise Refusal(
                f"After {len(former)} removals of their data, a member rejoins only when the GM "
                "names them, as in /gm award."
            )
        if former:
            return replace(character, free_droid_taken=True, benched=former[-1].benched)
        grant = campaign.make_book().number("costs", "starting credits")
        return replace(character, credits=grant)

    def _note_seen(
        self, character: Character, member: User | None, *, played: bool = False
    ) -> Character:
        """Update a character from what Discord says of its member, who is None if they left."""
        gm_role = self._journal.world.campaign.gm_role
        role = gm_role if member and gm_role in member.roles else None
        inviter = None if played else character.invited_by
        seen = (role, member is None, inviter)
        if seen != (character.seen_role, character.left_server, character.invited_by):
            character = replace(
                character, seen_role=role, left_server=member is None, invited_by=inviter
            )
            self._journal.put(character)
        return character
