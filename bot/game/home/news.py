"""A home screen's catch-up: what has happened since its reader was last there."""

import json
from itertools import chain, zip_longest

from bot.engine.context import Context
from bot.engine.entry_types import ROUTINE
from bot.game.fights.ending import end_fight
from bot.game.fights.roster import start_fight
from bot.game.lookup.entries import find_entries
from bot.game.requests.answering import decline
from bot.game.rolls.rolling import roll
from bot.game.secrecy import public_view, readable_entries
from bot.game.views.changes import brief, changes_since
from bot.game.views.sheet import section
from bot.model.fights import Fight
from bot.model.kinds import BY_CLASS
from bot.model.records import Request
from bot.model.text import small
from bot.rules.actors.droid import Droid
from bot.rules.values import replace
from db import ledger
from db.ledger import Change, Entry, Search

MOST_READ = 200  # entries, for each kind of news
_FIGHTS = (start_fight.name, end_fight.name)
# Fields of a character or a droid. A change to the first kind leads, and the last is no news.
_HARM = {"hull", "health", "ic"}
_GRAVE = {*_HARM, "sheet", "seizure", "owner", "player", "retired"}
_UNTOLD = {"combat", "clock", "checks", "unattended", "supervisor", "secrets", "notes", "trusted"}
_UNTOLD |= {"private_rooms", "last_seen"}


async def news_since_last_here(ctx: Context, *, most: int, rest: bool = True) -> list[str]:
    """What befell the member's own, their answers and the fights. The `rest` is only counted."""
    me, last = ctx.me, ctx.ledger.last_number
    if me.read_to == last:
        return []
    since = replace(readable_entries(ctx), after=me.read_to, standing=True)
    others = replace(since, not_actor=me.id)
    kinds = [await _own(ctx, others), await _answers(ctx, since), await _fights(ctx, others)]
    if ctx.is_gm:  # the whole crew is theirs to watch
        crew = changes_since(ctx, others, me.read_to)
        kinds.append([it for it in await _read(ctx, crew) if it.action not in _FIGHTS])
    shown = _fair_share(kinds, most)
    minor = ctx.registry.entry_names(lambda it: it.minor)
    all_else = await _read(ctx, replace(others, not_actions=minor)) if rest else []
    more = len({it.number for it in chain(all_else, *kinds)} - {it.number for it in shown})
    ctx.put_untracked(replace(me, read_to=last))
    count = _count_line(more, any_shown=bool(shown), capped=len(all_else) == MOST_READ)
    return [*section("Since you were last here", map(brief, shown), bullet=""), small(count)]


def _fair_share(kinds: list[list[Entry]], most: int) -> list[Entry]:
    """The first of each kind before the second of any, so that no kind crowds out another."""
    in_turn = (it.number for row in zip_longest(*kinds) for it in row if it)
    chosen = [*dict.fromkeys(in_turn)][:most]
    in_order = chain(kinds[0], *map(reversed, kinds[1:]))  # the others read as they happened
    return [*{it.number: it for it in in_order if it.number in chosen}.values()]


def _count_line(more: int, *, any_shown: bool, capped: bool) -> str:
    if not more:
        return ""
    if any_shown:
        return f"…and {more}{'+' * capped} more in the history"
    return f"{more}{'+' * capped} new in the history"


async def _own(ctx: Context, others: Search) -> list[Entry]:
    """The latest harm and change of hands first, then the newest."""
    me = ctx.me.id
    droids = (it for it in map(public_view, ctx.all(Droid)) if it and me in (it.owner, it.player))
    own = [me, *(it.id for it in droids)]
    search = replace(others, changing=own, not_actions=(ROUTINE.name, *_FIGHTS))
    entries = await _read(ctx, search)
    changes, told = await _changes(ctx, entries, own), set[tuple[str, str]]()
    grave, lesser = list[Entry](), list[Entry]()
    for entry in entries:
        fields = {(it.record_id, name) for it in changes[entry.number] for name in _fields(it)}
        names = {name for _, name in fields} - _UNTOLD
        # A shot is left out of summaries, but not for the one whom it hurt.
        if names & _HARM if ctx.registry.entry_type(entry.action).minor else names:
            (grave if any(name in _GRAVE for _, name in fields - told) else lesser).append(entry)
            told |= fields
    return [*grave, *lesser]


async def _answers(ctx: Context, since: Search) -> list[Entry]:
    """To the member's requests. What a yes carries out is their own entry, and ends a request."""
    me, requests = ctx.me.id, [BY_CLASS[Request].table]
    declined = replace(since, actions=[decline.name], record_id=me, not_actor=me)
    not_yeses = ctx.registry.entry_names(lambda it: it.minor)
    agreed = replace(since, actor=me, changing=requests, not_actions=not_yeses)
    yeses = [] if ctx.is_gm else await _read(ctx, agreed)
    rolls = await _read(ctx, replace(since, actions=[roll.name], changing=requests, not_actor=me))
    ended = await _changes(ctx, rolls, requests)
    # A player's own undo can end a request too.
    undos = ctx.registry.entry_names(lambda it: it.restores)
    found = [
        *await _read(ctx, declined),
        *(it if it.action in undos else it._replace(text=f"Agreed: {it.text}") for it in yeses),
        *(it for it in rolls if any(_asker(each) == me for each in ended[it.number])),
    ]
    return sorted(found, key=lambda entry: -entry.number)


async def _fights(ctx: Context, others: Search) -> list[Entry]:
    """One line for each: its end, or else its start."""
    entries = await _read(ctx, replace(others, actions=_FIGHTS))
    changes, found = await _changes(ctx, entries, [BY_CLASS[Fight].table]), []
    for entry in entries:
        running = ctx.all(Fight, [it.record_id for it in changes[entry.number]])
        if running or entry.action == end_fight.name:
            found.append(entry)
    return found


async def _read(ctx: Context, search: Search) -> list[Entry]:
    return await find_entries(ctx, search, MOST_READ)


async def _changes(ctx: Context, entries: list[Entry], of: list[str]) -> dict[int, list[Change]]:
    """By entry, to some records or tables."""
    found: dict[int, list[Change]] = {entry.number: [] for entry in entries}
    if found:
        for change in await ctx.storage.read(ledger.changes_to, ctx.campaign.id, [*found], of):
            found[change.number].append(change)
    return found


def _fields(change: Change) -> set[str]:
    return {*json.loads(change.before or "{}"), *json.loads(change.after or "{}")}


def _asker(change: Change) -> object:
    """Of a request that the change ended."""
    return json.loads(change.before or "{}").get("asker")
