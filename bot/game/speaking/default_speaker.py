"""Whom /say posts as, for a player who has both a character and a droid."""

from bot.engine.actions import Access, action
from bot.engine.context import Context
from bot.game.lookup.actors import ME, droid_character_of
from bot.game.rights import find_played_actor
from bot.model.cards import Card, link, private
from bot.model.character import Character
from bot.model.text import command
from bot.rules.actors.actor import Actor
from bot.rules.actors.droid import Droid
from bot.rules.values import replace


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
