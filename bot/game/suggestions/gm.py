"""What only the GM's commands take."""

from bot.engine.context import Context
from bot.game.fields import editor_for
from bot.game.fields.droids import droid_field_names
from bot.game.gm import house_rules
from bot.game.gm.schedule import zones
from bot.game.gm.secrets import hideable
from bot.game.lookup import actors as lookup
from bot.game.suggestions.completing import Found, Options
from bot.game.workers import named_technicians


def parts_to_hide(ctx: Context, options: Options, typed: str) -> Found:
    return [listing.name for listing in hideable(ctx)]


def secrets(ctx: Context, options: Options, typed: str) -> Found:
    named = options.get("droid", "")
    return lookup.find_actor(ctx, named).secret_names if named and ctx.is_gm else []


def fields(ctx: Context, options: Options, typed: str) -> Found:
    found = lookup.find_actor(ctx, options["target"]) if options.get("target") else None
    if not ctx.is_gm:
        return []
    return editor_for(ctx, found).names() if found else droid_field_names(ctx)


def tables(ctx: Context, options: Options, typed: str) -> Found:
    return list(ctx.book.printed.tables)


def rows(ctx: Context, options: Options, typed: str) -> Found:
    return ctx.book.rows(house_rules.find_table(ctx, options.get("table", "")))


def columns(ctx: Context, options: Options, typed: str) -> Found:
    return ctx.book.printed.tables[house_rules.find_table(ctx, options.get("table", ""))].columns


def technicians(ctx: Context, options: Options, typed: str) -> Found:
    return named_technicians(ctx)


def time_zones(ctx: Context, options: Options, typed: str) -> Found:
    return ["UTC", *zones()]
