"""Models, wares and parts."""

import re

from bot.engine.context import Context
from bot.game.gm.npcs import npc_sources
from bot.game.lookup.models import all_models, datalog_choices
from bot.game.shop.inventory import installable
from bot.game.shop.lore import cast_choices, maker_choices
from bot.game.shop.selling import sellable
from bot.game.suggestions.completing import Found, Options, chosen_droid, merged
from bot.game.workshop.draft_changes import removals
from bot.game.workshop.removing_parts import removable
from bot.model.text import joined
from bot.rules.gear.item import WareKind
from bot.rules.gear.tables import ARMOR
from bot.rules.shop.catalog import find_listing, listings


def models(ctx: Context, options: Options, typed: str) -> Found:
    return {
        joined(name, f"{it.list_price:,}", it.availability): name
        for name, it in all_models(ctx).items()
    }


def opponents(ctx: Context, options: Options, typed: str) -> Found:
    return merged([names[0] for names, _ in npc_sources()], models(ctx, options, typed))


def belongings(ctx: Context, options: Options, typed: str) -> Found:
    return [names[0] for names, _ in sellable(ctx)]


def wares(ctx: Context, options: Options, typed: str) -> Found:
    if re.search(r"(?:^|\s)\+?[0-9]", typed):  # an amount, which a choice would drop
        return []
    return {
        it.name + (" SkillWare" if it.kind is WareKind.SKILLWARE else ""): it.name
        for it in listings(ctx.book)
        if it.price is not None
    } | {name: name for name in ctx.book.rows(ARMOR) if ctx.book.peek(ARMOR, name, "price")}


def datalog(ctx: Context, options: Options, typed: str) -> Found:
    entries = [names[0] for names, _ in datalog_choices(ctx)]
    lore = [names[0] for names, _ in (*maker_choices(ctx), *cast_choices(ctx))]
    return merged(entries, wares(ctx, options, typed), lore)


def ware_options(ctx: Context, options: Options, typed: str) -> Found:
    listing = find_listing(ctx.book, options.get("item") or options.get("add", ""))
    if listing.kind is WareKind.EQUIPMENT:
        return [upgrade.name for upgrade in ctx.book.printed.equipment[listing.subject].upgrades]
    droid = chosen_droid(ctx, options)
    if listing.kind is WareKind.SKILL_MATRIX and droid and droid.sheet.skill_matrix:
        return list(droid.sheet.skill_matrix.choices)
    return {WareKind.MATRIX: ["scratch"], WareKind.DATABASE: ["replace"]}.get(listing.kind, [])


def inventory(ctx: Context, options: Options, typed: str) -> Found:
    return [item.name for item in installable(ctx)]


def parts(ctx: Context, options: Options, typed: str) -> Found:
    droid = chosen_droid(ctx, options)
    return [names[0] for names, _ in removable(droid.sheet)] if droid else []


def draft_entries(ctx: Context, options: Options, typed: str) -> Found:
    return [names[0] for names, _ in removals(ctx.me.draft)] if ctx.me.draft else []
