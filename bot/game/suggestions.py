"""What a source is, and how its offers are narrowed to what was typed."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from inspect import isawaitable

from bot.engine.context import Context
from bot.game.lookup import actors as lookup
from bot.game.secrecy import private_view
from bot.rules.actors.droid import Droid
from bot.rules.names import suggest

MOST = 25

Options = Mapping[str, str]
# Names, or each value under its label. A source that has to query does its own narrowing.
Found = Iterable[str] | Mapping[str, str]
Source = Callable[[Context, Options, str], Found | Awaitable[Mapping[str, str]]]


def chosen_droid(ctx: Context, options: Options) -> Droid | None:
    found = lookup.find_droid_or_none(ctx, options.get("droid", ""))
    return found and private_view(ctx, found)


def merged(*lists: Found) -> dict[str, str]:
    values: dict[str, str] = {}
    for found in lists:
        values.update(found if isinstance(found, Mapping) else {name: name for name in found})
    return values


async def complete(
    ctx: Context, source: Source, options: Options, typed: str
) -> list[tuple[str, str]]:
    """Labels with their values, the best first."""
    found = source(ctx, options, typed)
    if isawaitable(found):
        return list((await found).items())
    values = merged(found)
    return [(label, values[label]) for label in suggest(typed, values, MOST)]
