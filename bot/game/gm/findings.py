"""What a scan turns up: everything, or as much as a roll finds."""

from collections.abc import Sequence
from typing import TypeVar

from bot.engine.context import Context
from bot.game.lookup.actors import find_actor
from bot.game.lookup.models import stock_model
from bot.game.secrecy import true_sheet
from bot.game.workers import own_pool
from bot.model.character import Character
from bot.model.text import bold, small
from bot.rules.actors.actor import Actor
from bot.rules.actors.droid import Droid, Offence
from bot.rules.dice.throws import Code, looks_like_code, read_pool
from bot.rules.gear.item import Item
from bot.rules.law import searching, statutes
from bot.rules.law.searching import Method
from bot.rules.law.statutes import CLASSES
from bot.rules.names import name_key
from bot.rules.refusal import Refusal
from bot.rules.rolls.difficulty import Difficulty, at_level
from bot.rules.sheet import Part, Sheet
from bot.rules.values import replace

A = TypeVar("A", bound=Actor)
Totals = dict[str, int]  # what the searcher rolled, by actor


def searcher_code(ctx: Context, by: str, method: Method) -> Code:
    # A droid's name can start with a digit, as 2-1B does.
    named = any(name_key(by) == name_key(it.name) for it in ctx.all(Droid))
    if looks_like_code(by) and not named:
        return read_pool(by)
    searcher = find_actor(ctx, by)
    pool = own_pool(ctx, searcher, method)
    if pool is None or pool.code.dice < 1:
        raise Refusal(f"{searcher} has no dice in {method}. Give a die code, such as 4D.")
    return pool.code


def concealment_difficulty(ctx: Context) -> Difficulty:
    return at_level(ctx.book, ctx.book.level("figures", "finding concealed gear"))


def finds_concealed_gear(ctx: Context, actor: Actor, totals: Totals) -> bool:
    return totals.get(actor.id, 0) >= concealment_difficulty(ctx).target


def as_searched(ctx: Context, actor: A, totals: Totals) -> A:
    """Return the actor without its concealed gear, unless a roll has found that."""
    if finds_concealed_gear(ctx, actor, totals):
        return actor
    return replace(actor.without_concealed_gear(), permits=actor.permits)


def sheet_found(ctx: Context, droid: Droid, method: Method | None, totals: Totals) -> Sheet:
    droid = as_searched(ctx, droid, totals)
    if method is None or droid.id not in totals:
        return true_sheet(droid)
    return searching.sheet_as_found(ctx.book, droid, method, totals[droid.id])


def contraband(ctx: Context, person: Actor) -> list[tuple[Part | Item, Offence]]:
    """Of their gear, and of what they have bought and not yet installed."""
    things: list[Part | Item] = [*person.gear]
    things += person.inventory if isinstance(person, Character) else ()
    return [
        (thing, offence)
        for thing in things
        if (offence := statutes.carried_offence(ctx.book, thing, person.permits))
    ]


def offences_found(
    ctx: Context, actor: Actor, method: Method | None, totals: Totals
) -> list[Offence]:
    """The worst first."""
    if not isinstance(actor, Droid):
        searched = as_searched(ctx, actor, totals)
        distinct = {offence.text: offence for _, offence in contraband(ctx, searched)}
        return sorted(distinct.values(), key=lambda offence: offence.severity)
    sheet = sheet_found(ctx, actor, method, totals)
    return statutes.offences(ctx.book, actor, sheet, stock_model(actor))


def offence_line(offence: Offence) -> str:
    return f"{bold(f'Class {CLASSES[offence.severity]}')}: {offence.text}"


def offence_lines(ctx: Context, actor: Actor, offences: Sequence[Offence]) -> list[str]:
    """With what the worst one brings."""
    if not offences:
        return []
    worst = offences[0].severity
    brings = statutes.penalty(ctx.book, worst, droid=isinstance(actor, Droid))
    return [*map(offence_line, offences), small(f"Class {CLASSES[worst]} brings {brings}")]
