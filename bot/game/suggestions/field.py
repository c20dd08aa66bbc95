"""Droids at work: orders, places, loads and vessels."""

from functools import partial

from bot.engine.scene import Scene
from bot.game.common import lookup
from bot.game.common.visibility import private_view
from bot.game.droids.attachments import find_part, part_settings, usable_parts
from bot.game.droids.calling import SIMPLE_ORDERS
from bot.game.field.carrying import load_choices, possible_riders
from bot.game.suggestions.completing import Found, Options, chosen_droid
from bot.model.character import Character
from bot.model.records import Vessel, VesselClass
from bot.rules.actor import Actor
from bot.rules.droid import Droid


def orders(scene: Scene, options: Options, typed: str) -> Found:
    return SIMPLE_ORDERS if len(typed) <= 4 else []


def terrains(scene: Scene, options: Options, typed: str) -> Found:
    return scene.book.rows("terrain")


def places(scene: Scene, options: Options, typed: str) -> Found:
    """The places that the member knows, after what is being typed, since any name will do."""
    seen = filter(None, (private_view(scene, droid) for droid in scene.all(Droid)))
    things: list[Actor | Vessel] = [*seen, *scene.all(Character), *scene.all(Vessel)]
    return filter(None, [typed, "the party", *(thing.place for thing in things)])


def vessels(scene: Scene, options: Options, typed: str) -> Found:
    return filter(None, [*(vessel.name for vessel in scene.all(Vessel)), typed])


def vessel_classes(scene: Scene, options: Options, typed: str) -> Found:
    return list(VesselClass)


def loads(scene: Scene, options: Options, typed: str) -> Found:
    droid = chosen_droid(scene, options)
    return [names[0] for names, _ in load_choices(scene, droid)] if droid else []


def riders(scene: Scene, options: Options, typed: str) -> Found:
    return lookup.label_actors(scene, possible_riders(scene))


def usable(scene: Scene, options: Options, typed: str) -> Found:
    droid = _user_of_parts(scene, options)
    return [part.name for part in usable_parts(scene.book, droid)] if droid else []


def settings(scene: Scene, options: Options, typed: str) -> Found:
    """Nothing for a bare number, so that Enter sends a range or a load as typed."""
    droid, named = _user_of_parts(scene, options), options.get("part", "")
    if droid is None or typed.strip().isdigit():
        return []
    book = scene.book
    parts = [find_part(book, droid, named)] if named else usable_parts(book, droid)
    found = [each for part in parts for each in part_settings(book, droid, part)]
    # The nearest choice to 60 kg would be another load.
    return [it for it in found if it.lower().startswith(typed.lower()) or not typed[:1].isdigit()]


def _user_of_parts(scene: Scene, options: Options) -> Droid | None:
    typed = lookup.able_droid(scene, options.get("droid", ""), partial(usable_parts, scene.book))
    return chosen_droid(scene, {"droid": typed})
