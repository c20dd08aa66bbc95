"""Models, wares and parts."""

import re

from bot.engine.scene import Scene
from bot.game.common.model_lookup import all_models, datalog_choices
from bot.game.gm.npcs import npc_sources
from bot.game.shop.inventory import installable
from bot.game.shop.lore import cast_choices, maker_choices
from bot.game.shop.selling import sellable
from bot.game.suggestions.completing import Found, Options, chosen_droid, merged
from bot.game.workshop.draft_changes import removals
from bot.game.workshop.removing_parts import removable
from bot.model.text import joined
from bot.rules.gear import ARMOR
from bot.rules.item import WareKind
from bot.rules.shop.catalog import find_listing, listings


def models(scene: Scene, options: Options, typed: str) -> Found:
    return {
        joined(name, f"{it.list_price:,}", it.availability): name
        for name, it in all_models(scene).items()
    }


def opponents(scene: Scene, options: Options, typed: str) -> Found:
    return merged([names[0] for names, _ in npc_sources()], models(scene, options, typed))


def belongings(scene: Scene, options: Options, typed: str) -> Found:
    return [names[0] for names, _ in sellable(scene)]


def wares(scene: Scene, options: Options, typed: str) -> Found:
    if re.search(r"(?:^|\s)\+?[0-9]", typed):  # an amount, which a choice would drop
        return []
    return {
        it.name + (" SkillWare" if it.kind is WareKind.SKILLWARE else ""): it.name
        for it in listings(scene.book)
        if it.price is not None
    } | {name: name for name in scene.book.rows(ARMOR) if scene.book.peek(ARMOR, name, "price")}


def datalog(scene: Scene, options: Options, typed: str) -> Found:
    entries = [names[0] for names, _ in datalog_choices(scene)]
    lore = [names[0] for names, _ in (*maker_choices(scene), *cast_choices(scene))]
    return merged(entries, wares(scene, options, typed), lore)


def ware_options(scene: Scene, options: Options, typed: str) -> Found:
    listing = find_listing(scene.book, options.get("item") or options.get("add", ""))
    if listing.kind is WareKind.EQUIPMENT:
        return [upgrade.name for upgrade in scene.book.printed.equipment[listing.subject].upgrades]
    droid = chosen_droid(scene, options)
    if listing.kind is WareKind.SKILL_MATRIX and droid and droid.sheet.skill_matrix:
        return list(droid.sheet.skill_matrix.choices)
    return {WareKind.MATRIX: ["scratch"], WareKind.DATABASE: ["replace"]}.get(listing.kind, [])


def inventory(scene: Scene, options: Options, typed: str) -> Found:
    return [item.name for item in installable(scene)]


def parts(scene: Scene, options: Options, typed: str) -> Found:
    droid = chosen_droid(scene, options)
    return [names[0] for names, _ in removable(droid.sheet)] if droid else []


def draft_entries(scene: Scene, options: Options, typed: str) -> Found:
    return [names[0] for names, _ in removals(scene.me.draft)] if scene.me.draft else []
