"""Whom a post is from: finding the speaker, choosing a default, and signing a confusing name."""

import re
from dataclasses import replace

from bot.engine.actions import Access, action
from bot.engine.context import Context
from bot.game.lookup.actors import ME, batch_name, droid_character_of, in_sight, my_droids
from bot.game.rights import (
    check_in_sight,
    check_not_concealed,
    find_played_actor,
    find_played_droid,
)
from bot.model.cards import Card, link, private
from bot.model.member import Member
from bot.model.text import command
from bot.rules.actors.actor import Actor
from bot.rules.actors.droid import Droid
from bot.rules.names import name_key
from bot.rules.wording import shortened

RESERVED = ("Droidbay", "GM", "Game Master", "Gamemaster", "Narrator")
LONGEST = 80  # Discord allows this many characters in a webhook's name.
SHORTEST_LOOKALIKE = 4


@action("choose_speaker", Access.PLAY)
def choose_speaker(ctx: Context, droid: str) -> Card:
    found = find_played_actor(ctx, droid)
    ctx.put_untracked(replace(ctx.me, default_droid=found.id))
    return private(
        f"You post as {found} from now on",
        f"For one post as someone else, name them in the droid option of {command('say')}.",
        f"{command('status')} opens on {found} too, and its menu changes that.",
    )


def find_speaker(ctx: Context, typed: str) -> Actor:
    me = ctx.me
    if not typed and (me.default_droid == me.character_id or not my_droids(ctx)):
        typed = ME
    if typed:
        return check_in_sight(ctx, find_played_actor(ctx, typed))
    return check_not_concealed(find_played_droid(ctx, ""))


def possible_speakers(ctx: Context) -> list[Actor]:
    """Return those whom the member can post as, with their default first."""
    me = ctx.me
    speakers: list[Actor] = [
        droid for droid in my_droids(ctx) if droid.player == me.id and not droid.concealed
    ]
    if not droid_character_of(ctx, me):
        speakers.append(ctx.my_character)
    return sorted(speakers, key=lambda speaker: speaker.id != me.default_droid)


def with_choice_of_speaker(ctx: Context, posted: Card, speaker: Actor) -> Card:
    """Offer a member with no default speaker the choice, as posting as a droid surprises many."""
    me = ctx.me
    if me.default_droid or speaker.id == me.character_id or not _has_own_voice(ctx, me):
        return posted
    return replace(
        posted,
        lines=["Who should your next posts be from?"],
        buttons=[
            link(f"Post as {me.plain_name}", choose_speaker(ME)),
            link(f"Keep {speaker.plain_name}", choose_speaker(speaker.id)),
        ],
    )


def speaker_line(ctx: Context, player: Member) -> str:
    """Say whom /say posts as, for the card that welcomes a player's new droid."""
    if not _has_own_voice(ctx, player):
        return ""
    played = ctx.linked(Droid, "player", player)
    droids = [droid for droid in played if droid.in_play and not droid.hidden]
    among: list[Actor] = [ctx.character_of(player), *droids]
    if chosen := next((actor for actor in among if actor.id == player.default_droid), None):
        return f"{command('say')} still posts as {chosen}."
    speaks = f"posts as {droids[0]}" if len(droids) == 1 else "asks which droid speaks"
    return f"{command('say')} now {speaks}. Add droid:me to post as {player}."


def _has_own_voice(ctx: Context, player: Member) -> bool:
    character = ctx.character_of(player)
    has_sheet = character.has_attributes or character.profile.name
    return bool(has_sheet) and not droid_character_of(ctx, player)


def signed_name(ctx: Context, speaker: Actor) -> str:
    """Return the speaker's name, with their player's added if it could be taken for another's.

    No player may pass for the bot, the GM or anyone else.
    The name is checked at each post, because members change their names and NPCs come into sight.
    """
    name = speaker.plain_name
    me = ctx.me
    if ctx.is_gm:
        return name
    authorities = [*RESERVED, *(gm.name for gm in ctx.members.gms)]
    others = [
        other
        for actor in in_sight(ctx)
        if actor.played_by != me.id
        for other in (actor.name, actor.plain_name, batch_name(actor))
    ]
    claims_authority = any(_contains(name, authority) for authority in authorities)
    is_lookalike = any(_looks_like(name, other) for other in (*authorities, *others))
    if not (claims_authority or is_lookalike):
        return name
    signature = f" (played by {shortened(me.name, 32)})"
    return shortened(name, LONGEST - len(signature)) + signature


def _contains(name: str, other: str) -> bool:
    words, wanted = (" ".join(map(name_key, re.findall(r"\w+", text))) for text in (name, other))
    return bool(wanted) and f" {wanted} " in f" {words} "


def _looks_like(name: str, other: str) -> bool:
    """Return whether two names are the same, or differ only by letters of another alphabet."""
    one, two = name_key(name), name_key(other)
    if len(one) != len(two) or len(one) < SHORTEST_LOOKALIKE:
        return one == two
    pairs = [(ours, theirs) for ours, theirs in zip(one, two, strict=True) if ours != theirs]
    only_alphabet_differs = all(ours.isascii() != theirs.isascii() for ours, theirs in pairs)
    return only_alphabet_differs and len(pairs) < len(one)
