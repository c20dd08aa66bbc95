"""What only the GM's commands take."""

from bot.engine.scene import Scene
from bot.game.common import lookup
from bot.game.common.workers import named_technicians
from bot.game.gm import editing, house_rules
from bot.game.gm.schedule import zones
from bot.game.gm.secrets import hideable, secret_names
from bot.game.suggestions.completing import Found, Options


def parts_to_hide(scene: Scene, options: Options, typed: str) -> Found:
    return [listing.name for listing in hideable(scene)]


def secrets(scene: Scene, options: Options, typed: str) -> Found:
    named = options.get("droid", "")
    return secret_names(lookup.find_actor(scene, named)) if named and scene.is_gm else []


def fields(scene: Scene, options: Options, typed: str) -> Found:
    found = lookup.find_actor(scene, options["target"]) if options.get("target") else None
    return editing.field_names(scene, found) if scene.is_gm else []


def tables(scene: Scene, options: Options, typed: str) -> Found:
    return list(scene.book.printed.tables)


def rows(scene: Scene, options: Options, typed: str) -> Found:
    return scene.book.rows(house_rules.find_table(scene, options.get("table", "")))


def columns(scene: Scene, options: Options, typed: str) -> Found:
    return scene.book.printed.tables[
        house_rules.find_table(scene, options.get("table", ""))
    ].columns


def technicians(scene: Scene, options: Options, typed: str) -> Found:
    return named_technicians(scene)


def time_zones(scene: Scene, options: Options, typed: str) -> Found:
    return ["UTC", *zones()]
