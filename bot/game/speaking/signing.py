"""The name that a post goes out under. No player can pass for the bot, the GM or anyone else."""

import re

from bot.engine.context import Context
from bot.game.lookup.actors import batch_name, in_sight
from bot.rules.actors.actor import Actor
from bot.rules.names import name_key
from bot.rules.wording import shortened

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
