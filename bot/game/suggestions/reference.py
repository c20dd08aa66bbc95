"""Help topics, and entries of the history."""

from collections.abc import Mapping

from bot.engine.context import Context
from bot.game.help import topics
from bot.game.history.undo_rights import undoable
from bot.game.lookup import actors as lookup
from bot.game.lookup.entries import find_entries, headline, with_phrase
from bot.game.suggestions.completing import MOST, Found, Options
from bot.model.text import plain
from bot.rules.clock import show_duration


def help_topics(ctx: Context, options: Options, typed: str) -> Found:
    return {word: name for name, it in topics().items() for word in (name, *it.also * bool(typed))}


async def entries(ctx: Context, options: Options, typed: str) -> Mapping[str, str]:
    search = with_phrase(ctx, undoable(ctx), typed)
    offered = {}
    for entry in await find_entries(ctx, search, MOST):
        ago = show_duration(ctx.real_now - entry.at)
        offered[lookup.with_id_tag(f"{plain(headline(entry))[:60]} ({ago} ago)", entry.ref)] = (
            entry.ref
        )
    return offered
