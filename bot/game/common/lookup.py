"""Finding what a member names: an actor, a batch of them, or a skill."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import TypeVar

from bot.engine.scene import Scene
from bot.engine.terms import Mention
from bot.game.common.remedies import Fixable, NotADroid, Remedy
from bot.game.common.visibility import is_known, is_out_of_sight, list_known
from bot.model.character import Character
from bot.model.text import joined
from bot.rules.actor import HIDDEN, SEEN, Actor
from bot.rules.droid import Droid
from bot.rules.names import (
    Unknown,
    WhichOne,
    matches,
    name_key,
    pick,
    pick_word,
    read_name,
)
from bot.rules.person import Npc, Person
from bot.rules.refusal import Refusal, check_range
from bot.rules.sheet import Attribute
from bot.rules.wording import quoted, shortened

ME = "me"
EVERYONE = "everyone"
MOST_NAMED = 100


A = TypeVar("A", bound=Actor)
_ID = re.compile("[0-9a-f]{12}")
_TAG = re.compile(r"#([0-9a-f]{6})$")  # the start of an id, which ends a label that needs one
_MENTION = re.compile(r"<@!?([0-9]{1,20})>")
_NUMBERED = re.compile(r"(.+) [0-9]+")
_BATCH_LABEL = re.compile(r" \(all [0-9]+\)$")
_BETWEEN_NAMES = re.compile(r"\s*(?:,|;|&|\band\b)\s*|(?<=>)\s*(?=<@)")


def with_id_tag(text: str, record_id: str) -> str:
    return f"{shortened(text, 90)} #{record_id[:6]}"


def read_id_tag(typed: str) -> str | None:
    tag = _TAG.search(typed)
    return tag[1] if tag else None


def names_for(scene: Scene, actor: Actor) -> tuple[str, ...]:
    """A player knows a seen NPC by its name alone."""
    return (actor.name,) if actor.hidden and not scene.is_gm else actor.names


def label_actors(
    scene: Scene, among: Sequence[Actor], reserved: Iterable[str] = ()
) -> dict[str, str]:
    """Map a unique label to each actor's id. Namesakes get a hint and an id tag."""
    names = [names_for(scene, each) for each in among]
    uses = Counter(map(name_key, (ME, EVERYONE, *reserved)))
    uses.update(spelling for own in names for spelling in set(map(name_key, own)))
    ids, members = {}, [each.id for each in scene.all(Character)]
    for each, (shown, *_) in zip(among, names, strict=True):
        if uses[name_key(shown)] > 1 or read_id_tag(shown) or _ID.fullmatch(shown):
            shown = with_id_tag(joined(shown, _distinguish(scene, each, members)), each.id)
        ids[shown] = each.id
    return ids


def read_droid_name(typed: str, what: str = "a droid") -> str:
    name = read_name(typed, what)
    if name_key(name) in (ME, EVERYONE) or name.lower().endswith((HIDDEN.strip(), SEEN.strip())):
        raise Refusal(f"{quoted(name)} has a meaning of its own in commands. Pick another name.")
    return name


def known_actors(scene: Scene) -> list[Actor]:
    return [*list_known(scene, Character), *list_known(scene, Droid), *list_known(scene, Npc)]


def all_players(scene: Scene) -> list[Actor]:
    """Return the players, without the GMs. In a private room, return those who are let in."""
    scene.members.look_up(scene.all(Character))
    gms = {gm.id for gm in scene.members.gms} | set(scene.campaign.gms)
    players = [it for it in scene.all(Character) if it.user_id and it.id not in gms]
    if not players:
        raise Refusal("Nobody has joined yet. A member joins with their first command.")
    if (room := scene.private_room) and not scene.in_gm_channel:
        user_ids = tuple(player.user_id for player in players)
        inside = scene.members.ask(scene.origin.server.readers_among, room, user_ids)
        if inside is None:
            raise Refusal("I can't see who is in this thread. Mention me here, and try again.")
        players = [player for player in players if player.user_id in inside]
    if not players:
        raise Refusal("No player can see this thread or channel yet. Add them to it first.")
    return [*players]


def my_droids(scene: Scene) -> list[Droid]:
    """The droids that the member plays or, failing that, owns or has had seized."""
    me = scene.me.id
    droids = [droid for droid in scene.all(Droid) if not (droid.retired or droid.hidden)]
    return [droid for droid in droids if droid.player == me] or [
        droid
        for droid in droids
        if me in (droid.owner, droid.seizure and droid.seizure.last_seen.player)
    ]


def droid_character_of(scene: Scene, character: Actor) -> Droid | None:
    """The droid that is this player's character, if one is."""
    theirs = (it for it in scene.linked(Droid, "player", character) if it.is_character)
    return next((it for it in theirs if not (it.retired or it.concealed)), None)


def default_droids(scene: Scene) -> list[Droid]:
    """The member's chosen droid, or all of theirs if they have chosen none."""
    mine = my_droids(scene)
    chosen = scene.me.default_droid
    return [droid for droid in mine if droid.id == chosen] or mine


def able_droid(scene: Scene, typed: str, is_able: Callable[[Droid], object]) -> str:
    """What to find a droid by. With none named, it is the member's only one that is able."""
    able = [] if typed else [it for it in my_droids(scene) if is_able(it)]
    return able[0].id if len(able) == 1 else typed


def find_droid(scene: Scene, typed: str) -> Droid:
    """By name, by the id from a button or autocomplete, or else the member's own."""
    found = _named_droid(scene, typed) if typed else _default_droid(scene)
    _note_named(scene, typed, found)
    return scene.involve(found)


def _note_named(scene: Scene, typed: str, found: Actor) -> None:
    scene.terms.named[typed] = found.id
    scene.terms.mentions.append(Mention([found]))


def _named_droid(scene: Scene, typed: str) -> Droid:
    by_id = scene.get(Droid, typed)
    if by_id and is_known(scene, by_id):
        return by_id
    try:
        return _pick_actor(scene, typed, list_known(scene, Droid), "droid", "/status lists them.")
    except Unknown as unknown:
        raise _as_person(scene, typed, unknown) from None


def _as_person(scene: Scene, typed: str, unknown: Unknown) -> Unknown:
    """A better refusal, where the name of no droid is that of a person."""
    try:
        found = find_actor(scene, typed)
    except Refusal:
        return unknown
    if itself := droid_character_of(scene, found):
        return Unknown(f"{found} plays a droid. Did you mean {itself}?", typed, [itself.name])
    return NotADroid(f"{found} is a person, and that is for a droid.", unknown, found.id)


def _default_droid(scene: Scene) -> Droid:
    mine = default_droids(scene)
    if not mine:
        raise Fixable("You have no droid here yet.", Remedy.GET_DROID)
    if len(mine) > 1:
        raise WhichOne("", label_actors(scene, mine), "droid")
    return mine[0]


def find_actor(scene: Scene, typed: str) -> Actor:
    """A character or a droid, for options that take either."""
    if name_key(typed) == ME:
        return scene.me
    found = scene.get(Actor, typed)
    if mention := _MENTION.fullmatch(typed):
        found = scene.members.character_of(int(mention[1]))
        if found is None:
            raise Unknown(
                "That member hasn't played here yet. Any command, such as /me, joins them."
            )
    if found is None or not is_known(scene, found):
        hint = "A member joins with their first command, such as /me."
        found = _pick_actor(scene, typed, known_actors(scene), "player or droid", hint)
    _note_named(scene, typed, found)
    # An undo would take naming a character for a use of their credits and skills.
    return found if isinstance(found, Character) else scene.involve(found)


def find_bodies(scene: Scene, typed: str) -> list[Actor]:
    """For what is done to a body. A player's droid stands for them, and wins a shared name."""
    try:
        found = find_actors(scene, typed)
    except WhichOne as unclear:
        try:
            found = [find_droid(scene, typed)]
        except Refusal:
            raise unclear from None
    bodies = (droid_character_of(scene, it) or it for it in found)
    return list({it.id: it for it in bodies}.values())


def find_actors(scene: Scene, typed: str, among: Sequence[Actor] | None = None) -> list[Actor]:
    """One or several, by commas. A batch goes by its name without a number.

    With `among`, a player can name an NPC who is only seen.
    """
    choices = known_actors(scene) if among is None else among
    if _called(typed, choices):  # a whole name comes first, since one may hold a comma
        found = [_pick_actor(scene, typed, choices, "one", "")]
    elif batch := _batch(typed, choices):
        found = batch
    elif len(names := [it for it in _BETWEEN_NAMES.split(typed) if it]) > 1:
        check_range("The number of names", len(names), 2, MOST_NAMED)
        found = [it for name in names for it in find_actors(scene, name, among)]
    elif among is None:
        found = [find_actor(scene, typed)]
    else:
        wanted = _id_of_member(scene, typed) or typed
        found = [it for it in among if it.id == wanted] or [
            _pick_actor(scene, typed, among, "one", "")
        ]
    scene.terms.mentions.append(Mention(found))
    return list({it.id: it for it in found}.values())


def in_sight(scene: Scene) -> list[Actor]:
    """Those whom the member can act against: the known, and those seen in this room."""
    return [it for it in scene.all(Actor) if is_known(scene, it) or not is_out_of_sight(scene, it)]


def batch_name(actor: Actor) -> str:
    """Trooper, for the GM's Trooper 3. Blank for anyone else."""
    numbered = actor.played_by is None and _NUMBERED.fullmatch(actor.name)
    return numbered[1] if numbered else ""


def _called(typed: str, among: Sequence[Actor]) -> bool:
    return any(name_key(typed[:200]) in map(name_key, it.names) for it in among)


def _batch(typed: str, among: Sequence[Actor]) -> list[Actor]:
    wanted = name_key(_BATCH_LABEL.sub("", typed[:200]))
    return [
        it
        for it in among
        if (base := batch_name(it)) and wanted in (name_key(base), f"{name_key(base)}s")
        if not (isinstance(it, Droid) and it.retired)
    ]


def _id_of_member(scene: Scene, typed: str) -> str | None:
    if name_key(typed) == ME:
        return (droid_character_of(scene, scene.me) or scene.me).id
    mention = _MENTION.fullmatch(typed)
    found = mention and scene.members.character_of(int(mention[1]))
    return found.id if found else None


def _pick_actor(scene: Scene, typed: str, among: Sequence[A], what: str, hint: str) -> A:
    """Names and nicknames rank equally, so nobody can hijack another's name."""
    choices, tag = [(names_for(scene, each), each) for each in among], read_id_tag(typed)
    wanted = name_key(typed[:200])
    found = [each for each in among if tag and each.id.startswith(tag)] or [
        each for names, each in choices if wanted in map(name_key, names)
    ]
    if not found and scene.is_gm:  # a label from before it came into sight
        bare = name_key(typed.removesuffix(HIDDEN).removesuffix(SEEN)[:200])
        found = [each for each in among if name_key(each.name) == bare]
    if not found and _ID.fullmatch(typed):
        raise Unknown(f"That {what} is no longer here. {hint}")
    found = found or [each for _, each in matches(typed, choices)]
    if len(found) > 1:  # a namesake in a private scene isn't meant outside it
        found = [
            each for each in found if not each.private_rooms or scene.is_known_here(each)
        ] or found
    if len(found) > 1:
        ids = {each.id for each in found}
        raise WhichOne(
            typed, {name: it for name, it in label_actors(scene, among).items() if it in ids}
        )
    return found[0] if found else pick(typed, choices, what, hint)


def find_person(scene: Scene, typed: str) -> Person:
    """A character or an NPC who is no droid. Blank is the member's own character."""
    found = find_actor(scene, typed or ME)
    itself = found if isinstance(found, Droid) else droid_character_of(scene, found)
    if itself or not isinstance(found, Person):
        droid = itself or found
        raise Fixable(f"{droid.name} is a droid, with a droid's sheet.", Remedy.SHEET, droid.id)
    return found


def find_present_character(scene: Scene, character_id: str) -> Character:
    """The character that a button names. Refuses one whose data has been removed."""
    character = scene.get(Character, character_id)
    if character is None or character.user_id is None:
        raise Refusal("That member is no longer in the campaign.")
    return character


def find_skill(scene: Scene, typed: str, own: Iterable[str] = ()) -> str:
    """An attribute, a listed skill, one of someone's own, or a specialization of any of those."""
    names = list(dict.fromkeys([*own, *Attribute, *scene.book.rows("skillware")]))
    name = scene.book.skill_name(typed)
    if ":" in name and scene.book.untrained(name):
        return read_name(name, "a skill")
    hint = "/datalog lists them, and the GM can add one."
    return str(pick_word(name, names, "skill", hint))


def find_droid_or_none(scene: Scene, typed: str) -> Droid | None:
    """For autocomplete, where another option may be missing or half typed."""
    with suppress(Refusal):
        return None if name_key(typed) == ME else find_droid(scene, typed)
    return None


def _distinguish(scene: Scene, actor: Actor, members: list[str]) -> str:
    """A hint that tells the actor from another of the same name."""
    if isinstance(actor, Droid):
        owner = scene.get(Character, actor.owner)
        return f"{owner.name}'s droid" if owner else "a droid"
    if isinstance(actor, Npc):
        return "an NPC"
    owned = (it.name for it in scene.linked(Droid, "owner", actor) if not it.hidden)
    return joined(f"member {members.index(actor.id) + 1}", next(owned, ""))
