"""Droids at work: orders, places, loads and vessels."""

from bot.engine.scene import Scene
from bot.game.common import lookup
from bot.game.common.visibility import private_view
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
    """Every public place, after what is being typed, since any other name will do too."""
    seen = filter(None, (private_view(scene, droid) for droid in scene.all(Droid)))
    things: list[Actor | Vessel] = [*seen, *scene.all(Character), *scene.all(Vessel)]
    return filter(None, [typed, "the party", *(it.place for it in things)])


def vessels(scene: Scene, options: Options, typed: str) -> Found:
    return filter(None, [*(vessel.name for vessel in scene.all(Vessel)), typed])


def vessel_classes(scene: Scene, options: Options, typed: str) -> Found:
    return list(VesselClass)


def loads(scene: Scene, options: Options, typed: str) -> Found:
    droid = chosen_droid(scene, options)
    return [names[0] for names, _ in load_choices(scene, droid)] if droid else []


def riders(scene: Scene, options: Options, typed: str) -> Found:
    return lookup.label_actors(scene, possible_riders(scene))
