"""Droids, players and NPCs."""

from collections import Counter
from collections.abc import Iterable, Mapping

from bot.engine.scene import Scene
from bot.game.common import lookup
from bot.game.common.visibility import list_known
from bot.game.common.workers import HIRED, for_hire
from bot.game.gm.confiscating import confiscated_from
from bot.game.suggestions.completing import Found, Options, merged
from bot.game.workshop.repairing import AT_THE_CENTRE, SERVICE
from bot.model.character import Character
from bot.model.records import Vessel
from bot.rules.actor import Actor
from bot.rules.dice import looks_like_code
from bot.rules.droid import Droid
from bot.rules.person import Person


def droids(scene: Scene, options: Options, typed: str) -> Found:
    return lookup.label_actors(scene, _ranked_droids(scene))


def hidden_droids(scene: Scene, options: Options, typed: str) -> Found:
    hidden = [it for it in lookup.known_actors(scene) if it.hidden or it.private_rooms]
    return merged(batches(hidden), _only({it.id for it in hidden}, _people(scene)))


def npcs(scene: Scene, options: Options, typed: str) -> Found:
    """Batches and the GM's own first."""
    own = _gm_actors(scene)
    return merged(batches(own), _only({it.id for it in own}, _people(scene)), _people(scene))


def searchers(scene: Scene, options: Options, typed: str) -> Found:
    """Nothing for a die code, so that Enter sends it as typed."""
    own = {it.id for it in _gm_actors(scene)}
    return [] if looks_like_code(typed) else _only(own, _people(scene))


def _gm_actors(scene: Scene) -> list[Actor]:
    """Return none for a player, who could otherwise tell whether another has a stolen droid."""
    return [it for it in scene.all(Actor) if scene.is_gm and it.played_by is None]


def batches(actors: Iterable[Actor]) -> Found:
    counts = Counter(filter(None, map(lookup.batch_name, actors)))
    return {f"{name} (all {count})": name for name, count in counts.items() if count > 1}


def people(scene: Scene, options: Options, typed: str) -> Found:
    return _only({each.id for each in list_known(scene, Person)}, _people(scene))


def droids_or_me(scene: Scene, options: Options, typed: str) -> Found:
    return merged([lookup.ME], droids(scene, options, typed))


def rollers(scene: Scene, options: Options, typed: str) -> Found:
    others = people(scene, options, typed) if scene.is_gm else {}
    return merged(droids_or_me(scene, options, typed), others)


def rollers_or_craft(scene: Scene, options: Options, typed: str) -> Found:
    return merged(rollers(scene, options, typed), _craft(scene))


def players(scene: Scene, options: Options, typed: str) -> Found:
    return _only({each.id for each in scene.all(Character)}, _people(scene))


def anyone(scene: Scene, options: Options, typed: str) -> Found:
    return _people(scene)


def returnable(scene: Scene, options: Options, typed: str) -> Found:
    """Droids, after the people whose gear was confiscated."""
    owed = {it.id for it in scene.all(Person) if scene.is_gm and confiscated_from(it)}
    return merged(_only(owed, _people(scene)), droids(scene, options, typed))


def droids_or_craft(scene: Scene, options: Options, typed: str) -> Found:
    return merged(droids(scene, options, typed), _craft(scene))


def anyone_or_craft(scene: Scene, options: Options, typed: str) -> Found:
    return merged(_people(scene), _craft(scene))


def _craft(scene: Scene) -> Found:
    return {f"{it.name} ({it.craft})": it.id for it in scene.all(Vessel) if it.craft}


def opposers(scene: Scene, options: Options, typed: str) -> Found:
    return lookup.label_actors(scene, lookup.in_sight(scene))


def anyone_or_everyone(scene: Scene, options: Options, typed: str) -> Found:
    return merged([lookup.EVERYONE], _people(scene))


def workers(scene: Scene, options: Options, typed: str) -> Found:
    reserved = (*for_hire(scene), *HIRED, *AT_THE_CENTRE)
    return merged([lookup.ME, *for_hire(scene)], _people(scene, reserved))


def repairers(scene: Scene, options: Options, typed: str) -> Found:
    return merged([SERVICE], workers(scene, options, typed))


def _ranked_droids(scene: Scene) -> list[Droid]:
    me = scene.me.id
    return sorted(list_known(scene, Droid), key=lambda it: (it.retired, it.player != me, it.hidden))


def _people(scene: Scene, reserved: Iterable[str] = ()) -> dict[str, str]:
    return lookup.label_actors(
        scene, [*list_known(scene, Person), *_ranked_droids(scene)], reserved
    )


def _only(ids: set[str], labels: Mapping[str, str]) -> Found:
    return {label: each for label, each in labels.items() if each in ids}
