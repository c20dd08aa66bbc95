"""Finding what a member names: an actor, a batch of them, or a skill."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import TypeVar

from bot.engine.context import Context
from bot.engine.terms import Mention
from bot.game.refusals import Fixable, NotADroid, Remedy
from bot.game.secrecy import is_known, is_out_of_sight, list_known
from bot.model.character import Character
from bot.model.text import joined
from bot.rules.actors.actor import HIDDEN, SEEN, Actor
from bot.rules.actors.droid import Droid
from bot.rules.actors.person import Npc, Person
from bot.rules.names import (
    Unknown,
    WhichOne,
    matches,
    name_key,
    pick,
    pick_word,
    read_name,
)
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


def names_for(ctx: Context, actor: Actor) -> tuple[str, ...]:
    """A player knows a seen NPC by its name alone."""
    return (actor.name,) if actor.hidden and not ctx.is_gm else actor.names


def label_actors(
    ctx: Context, among: Sequence[Actor], reserved: Iterable[str] = ()
) -> dict[str, str]:
    """Map a unique label to each actor's id. Namesakes get a hint and an id tag."""
    names = [names_for(ctx, each) for each in among]
    uses = Counter(map(name_key, (ME, EVERYONE, *reserved)))
    uses.update(spelling for own in names for spelling in set(map(name_key, own)))
    ids, members = {}, [each.id for each in ctx.all(Character)]
    for each, (shown, *_) in zip(among, names, strict=True):
        if uses[name_key(shown)] > 1 or read_id_tag(shown) or _ID.fullmatch(shown):
            shown = with_id_tag(joined(shown, _distinguish(ctx, each, members)), each.id)
        ids[shown] = each.id
    return ids


def read_droid_name(typed: str, what: str = "a droid") -> str:
    name = read_name(typed, what)
    if name_key(name) in (ME, EVERYONE) or name.lower().endswith((HIDDEN.strip(), SEEN.strip())):
        raise Refusal(f"{quoted(name)} has a meaning of its own in commands. Pick another name.")
    return name


def known_actors(ctx: Context) -> list[Actor]:
    return [*list_known(ctx, Character), *list_known(ctx, Droid), *list_known(ctx, Npc)]


def all_players(ctx: Context) -> list[Actor]:
    """Return the players, without the GMs. In a private room, return those who are let in."""
    ctx.members.look_up(ctx.all(Character))
    gms = {gm.id for gm in ctx.members.gms} | set(ctx.campaign.gms)
    players = [it for it in ctx.all(Character) if it.user_id and it.id not in gms]
    if not players:
        raise Refusal("Nobody has joined yet. A member joins with their first command.")
    if (room := ctx.private_room) and not ctx.in_gm_channel:
        user_ids = tuple(player.user_id for player in players)
        inside = ctx.members.ask(ctx.origin.server.readers_among, room, user_ids)
        if inside is None:
            raise Refusal("I can't see who is in this thread. Mention me here, and try again.")
        players = [player for player in players if player.user_id in inside]
    if not players:
        raise Refusal("No player can see this thread or channel yet. Add them to it first.")
    return [*players]


def my_droids(ctx: Context) -> list[Droid]:
    """The droids that the member plays or, failing that, owns or has had seized."""
    me = ctx.me.id
    droids = [droid for droid in ctx.all(Droid) if not (droid.retired or droid.hidden)]
    return [droid for droid in droids if droid.player == me] or [
        droid
        for droid in droids
        if me in (droid.owner, droid.seizure and droid.seizure.last_seen.player)
    ]


def droid_character_of(ctx: Context, character: Actor) -> Droid | None:
    """The droid that is this player's character, if one is."""
    theirs = (it for it in ctx.linked(Droid, "player", character) if it.is_character)
    return next((it for it in theirs if not (it.retired or it.concealed)), None)


def default_droids(ctx: Context) -> list[Droid]:
    """The member's chosen droid, or all of theirs if they have chosen none."""
    mine = my_droids(ctx)
    chosen = ctx.me.default_droid
    return [droid for droid in mine if droid.id == chosen] or mine


def able_droid(ctx: Context, typed: str, is_able: Callable[[Droid], object]) -> str:
    """What to find a droid by. With none named, it is the member's only one that is able."""
    able = [] if typed else [it for it in my_droids(ctx) if is_able(it)]
    return able[0].id if len(able) == 1 else typed


def find_droid(ctx: Context, typed: str) -> Droid:
    """By name, by the id from a button or autocomplete, or else the member's own."""
    found = _named_droid(ctx, typed) if typed else _default_droid(ctx)
    _note_named(ctx, typed, found)
    return ctx.involve(found)


def _note_named(ctx: Context, typed: str, found: Actor) -> None:
    ctx.terms.named[typed] = found.id
    ctx.terms.mentions.append(Mention([found]))


def _named_droid(ctx: Context, typed: str) -> Droid:
    by_id = ctx.get(Droid, typed)
    if by_id and is_known(ctx, by_id):
        return by_id
    try:
        return _pick_actor(ctx, typed, list_known(ctx, Droid), "droid", "/status lists them.")
    except Unknown as unknown:
        raise _as_person(ctx, typed, unknown) from None


def _as_person(ctx: Context, typed: str, unknown: Unknown) -> Unknown:
    """A better refusal, where the name of no droid is that of a person."""
    try:
        found = find_actor(ctx, typed)
    except Refusal:
        return unknown
    if itself := droid_character_of(ctx, found):
        return Unknown(f"{found} plays a droid. Did you mean {itself}?", typed, [itself.name])
    return NotADroid(f"{found} is a person, and that is for a droid.", unknown, found.id)


def _default_droid(ctx: Context) -> Droid:
    mine = default_droids(ctx)
    if not mine:
        raise Fixable("You have no droid here yet.", Remedy.GET_DROID)
    if len(mine) > 1:
        raise WhichOne("", label_actors(ctx, mine), "droid")
    return mine[0]


def find_actor(ctx: Context, typed: str) -> Actor:
    """A character or a droid, for options that take either."""
    if name_key(typed) == ME:
        return ctx.me
    found = ctx.get(Actor, typed)
    if mention := _MENTION.fullmatch(typed):
        found = ctx.members.character_of(int(mention[1]))
        if found is None:
            raise Unknown(
                "That member hasn't played here yet. Any command, such as /me, joins them."
            )
    if found is None or not is_known(ctx, found):
        hint = "A member joins with their first command, such as /me."
        found = _pick_actor(ctx, typed, known_actors(ctx), "player or droid", hint)
    _note_named(ctx, typed, found)
    # An undo would take naming a character for a use of their credits and skills.
    return found if isinstance(found, Character) else ctx.involve(found)


def find_bodies(ctx: Context, typed: str) -> list[Actor]:
    """For what is done to a body. A player's droid stands for them, and wins a shared name."""
    try:
        found = find_actors(ctx, typed)
    except WhichOne as unclear:
        try:
            found = [find_droid(ctx, typed)]
        except Refusal:
            raise unclear from None
    bodies = (droid_character_of(ctx, it) or it for it in found)
    return list({it.id: it for it in bodies}.values())


def find_actors(ctx: Context, typed: str, among: Sequence[Actor] | None = None) -> list[Actor]:
    """One or several, by commas. A batch goes by its name without a number.

    With `among`, a player can name an NPC who is only seen.
    """
    choices = known_actors(ctx) if among is None else among
    if _called(typed, choices):  # a whole name comes first, since one may hold a comma
        found = [_pick_actor(ctx, typed, choices, "one", "")]
    elif batch := _batch(typed, choices):
        found = batch
    elif len(names := [it for it in _BETWEEN_NAMES.split(typed) if it]) > 1:
        check_range("The number of names", len(names), 2, MOST_NAMED)
        found = [it for name in names for it in find_actors(ctx, name, among)]
    elif among is None:
        found = [find_actor(ctx, typed)]
    else:
        wanted = _id_of_member(ctx, typed) or typed
        found = [it for it in among if it.id == wanted] or [
            _pick_actor(ctx, typed, among, "one", "")
        ]
    ctx.terms.mentions.append(Mention(found))
    return list({it.id: it for it in found}.values())


def in_sight(ctx: Context) -> list[Actor]:
    """Those whom the member can act against: the known, and those seen in this room."""
    return [it for it in ctx.all(Actor) if is_known(ctx, it) or not is_out_of_sight(ctx, it)]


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


def _id_of_member(ctx: Context, typed: str) -> str | None:
    if name_key(typed) == ME:
        return (droid_character_of(ctx, ctx.me) or ctx.me).id
    mention = _MENTION.fullmatch(typed)
    found = mention and ctx.members.character_of(int(mention[1]))
    return found.id if found else None


def _pick_actor(ctx: Context, typed: str, among: Sequence[A], what: str, hint: str) -> A:
    """Names and nicknames rank equally, so nobody can hijack another's name."""
    choices, tag = [(names_for(ctx, each), each) for each in among], read_id_tag(typed)
    wanted = name_key(typed[:200])
    found = [each for each in among if tag and each.id.startswith(tag)] or [
        each for names, each in choices if wanted in map(name_key, names)
    ]
    if not found and ctx.is_gm:  # a label from before it came into sight
        bare = name_key(typed.removesuffix(HIDDEN).removesuffix(SEEN)[:200])
        found = [each for each in among if name_key(each.name) == bare]
    if not found and _ID.fullmatch(typed):
        raise Unknown(f"That {what} is no longer here. {hint}")
    found = found or [each for _, each in matches(typed, choices)]
    if len(found) > 1:  # a namesake in a private scene isn't meant outside it
        found = [
            each for each in found if not each.private_rooms or ctx.is_known_here(each)
        ] or found
    if len(found) > 1:
        ids = {each.id for each in found}
        raise WhichOne(
            typed, {name: it for name, it in label_actors(ctx, among).items() if it in ids}
        )
    return found[0] if found else pick(typed, choices, what, hint)


def find_person(ctx: Context, typed: str) -> Person:
    """A character or an NPC who is no droid. Blank is the member's own character."""
    found = find_actor(ctx, typed or ME)
    itself = found if isinstance(found, Droid) else droid_character_of(ctx, found)
    if itself or not isinstance(found, Person):
        droid = itself or found
        raise Fixable(f"{droid.name} is a droid, with a droid's sheet.", Remedy.SHEET, droid.id)
    return found


def find_present_character(ctx: Context, character_id: str) -> Character:
    """The character that a button names. Refuses one whose data has been removed."""
    character = ctx.get(Character, character_id)
    if character is None or character.user_id is None:
        raise Refusal("That member is no longer in the campaign.")
    return character


def find_skill(ctx: Context, typed: str, own: Iterable[str] = ()) -> str:
    """An attribute, a listed skill, one of someone's own, or a specialization of any of those."""
    names = list(dict.fromkeys([*own, *Attribute, *ctx.book.rows("skillware")]))
    name = ctx.book.skill_name(typed)
    if ":" in name and ctx.book.untrained(name):
        return read_name(name, "a skill")
    hint = "/datalog lists them, and the GM can add one."
    return str(pick_word(name, names, "skill", hint))


def find_droid_or_none(ctx: Context, typed: str) -> Droid | None:
    """For autocomplete, where another option may be missing or half typed."""
    with suppress(Refusal):
        return None if name_key(typed) == ME else find_droid(ctx, typed)
    return None


def _distinguish(ctx: Context, actor: Actor, members: list[str]) -> str:
    """A hint that tells the actor from another of the same name."""
    if isinstance(actor, Droid):
        owner = ctx.get(Character, actor.owner)
        return f"{owner.name}'s droid" if owner else "a droid"
    if isinstance(actor, Npc):
        return "an NPC"
    owned = (it.name for it in ctx.linked(Droid, "owner", actor) if not it.hidden)
    return joined(f"member {members.index(actor.id) + 1}", next(owned, ""))
