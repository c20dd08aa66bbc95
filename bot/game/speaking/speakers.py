"""Whom /say posts as, for a player who has both a character and a droid."""

import re

from bot.engine.actions import Access, action
from bot.engine.context import Context
from bot.game.lookup.actors import ME, batch_name, droid_character_of, in_sight
from bot.game.rights import find_played_actor
from bot.model.cards import Card, link, private
from bot.model.character import Character
from bot.model.text import command
from bot.rules.actors.actor import Actor
from bot.rules.actors.droid import Droid
from bot.rules.names import name_key
from bot.rules.values import replace
from bot.rules.wording import shortened


@action("choose_speaker", Access.PLAY)
def choose_speaker(ctx: Context, droid: str) -> Card:
    found = find_played_actor(ctx, droid)
    ctx.put_untracked(replace(ctx.me, default_droid=found.id))
    return private(
        f"You post as {found} from now on",
        f"For one post as someone else, name them in the droid option of {command('say')}.",
        f"{command('status')} opens on {found} too, and its menu changes that.",
    )


def with_choice_of_speaker(ctx: Context, posted: Card, speaker: Actor) -> Card:
    """Until they have chosen, since the droid is a surprise to many."""
    me = ctx.me
    if me.default_droid or speaker.id == me.id or not _has_own_voice(ctx, me):
        return posted
    return replace(
        posted,
        lines=["Who should your next posts be from?"],
        buttons=[
            link(f"Post as {me.plain_name}", choose_speaker(ME)),
            link(f"Keep {speaker.plain_name}", choose_speaker(speaker.id)),
        ],
    )


def speaker_line(ctx: Context, player: Character) -> str:
    """For the card that welcomes a droid of theirs."""
    if not _has_own_voice(ctx, player):
        return ""
    droids = [it for it in ctx.linked(Droid, "player", player) if not (it.retired or it.hidden)]
    among: list[Actor] = [player, *droids]
    if chosen := next((it for it in among if it.id == player.default_droid), None):
        return f"{command('say')} still posts as {chosen}."
    speaks = f"posts as {droids[0]}" if len(droids) == 1 else "asks which droid speaks"
    return f"{command('say')} now {speaks}. Add droid:me to post as {player}."


def _has_own_voice(ctx: Context, player: Character) -> bool:
    has_sheet = player.has_attributes or player.profile.name
    return bool(has_sheet) and not droid_character_of(ctx, player)


RESERVED = ("Droidbay", "GM", "Game Master", "Gamemaster", "Narrator")
LONGEST = 80  # characters, as Discord has it for a webhook's name
SHORTEST_LOOKALIKE = 4


def signed_name(ctx: Context, speaker: Actor) -> str:
    """Return the speaker's name, with their player's added if it could be taken for another's.

    It is checked at each post, because members change their names and NPCs come into sight.
    """
    name, me = speaker.plain_name, ctx.me
    if ctx.is_gm:
        return name
    authorities = [*RESERVED, *(gm.name for gm in ctx.members.gms)]
    others = [
        each
        for actor in in_sight(ctx)
        if actor.played_by != me.id
        for each in (actor.name, actor.plain_name, batch_name(actor))
    ]
    is_confusing = any(_contains(name, each) for each in authorities) or any(
        _looks_like(name, each) for each in (*authorities, *others)
    )
    if not is_confusing:
        return name
    signature = f" (played by {shortened(me.name, 32)})"
    return shortened(name, LONGEST - len(signature)) + signature


def _contains(name: str, other: str) -> bool:
    words, wanted = (" ".join(map(name_key, re.findall(r"\w+", it))) for it in (name, other))
    return bool(wanted) and f" {wanted} " in f" {words} "


def _looks_like(name: str, other: str) -> bool:
    """Return whether they are the same, or would be but for letters of another alphabet."""
    one, two = name_key(name), name_key(other)
    if len(one) != len(two) or len(one) < SHORTEST_LOOKALIKE:
        return one == two
    pairs = [(ours, theirs) for ours, theirs in zip(one, two, strict=True) if ours != theirs]
    return len(pairs) < len(one) and all(
        ours.isascii() != theirs.isascii() for ours, theirs in pairs
    )
