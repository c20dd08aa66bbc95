"""Fighters, weapons and the wounded."""

from bot.engine.scene import Scene
from bot.game.common import lookup
from bot.game.fights.finding import find_acting, find_fight, nameable, played_in
from bot.game.fights.rounds import standing
from bot.game.fights.volleys import usable_weapons
from bot.game.harm import healing
from bot.game.harm.hitting import weapon_choices
from bot.game.suggestions.actors import batches
from bot.game.suggestions.completing import Found, Options, merged
from bot.rules.dice import looks_like_code
from bot.rules.ranges import Band


def weapons(scene: Scene, options: Options, typed: str) -> Found:
    return (
        [] if looks_like_code(typed) else [it[0][0] for it in weapon_choices(scene)] * scene.is_gm
    )


def fighters(scene: Scene, options: Options, typed: str) -> Found:
    fight = find_fight(scene)
    among = nameable(scene, fight) if scene.is_gm else played_in(scene, fight)
    return merged(batches(among), lookup.label_actors(scene, among))


def targets(scene: Scene, options: Options, typed: str) -> Found:
    """Those who are up on the side that isn't acting."""
    fight = find_fight(scene)
    up = standing(scene, fight, fight.side and fight.side.other)
    everyone = [lookup.EVERYONE] * scene.is_gm
    return merged(everyone, lookup.label_actors(scene, up), batches(up))


def held_weapons(scene: Scene, options: Options, typed: str) -> Found:
    attacker = find_acting(scene, find_fight(scene), options.get("who", ""))[0]
    return [held.part.name for held in usable_weapons(scene, attacker)]


def ranges(scene: Scene, options: Options, typed: str) -> Found:
    return [] if typed[:1].isdigit() else list(Band)


def patients(scene: Scene, options: Options, typed: str) -> Found:
    return lookup.label_actors(scene, healing.patients(scene))
