"""Taking a droid out of its player's hands."""

from bot.engine.scene import Scene
from bot.game.common.combat import out_of_fight
from bot.game.common.consequences import detach
from bot.game.common.places import UNKNOWN
from bot.game.common.visibility import as_when_taken
from bot.rules.droid import Droid, Seizure
from bot.rules.values import replace


def taken_away(scene: Scene, droid: Droid, how: str, place: str = UNKNOWN) -> Droid:
    loose = out_of_fight(scene, detach(scene, droid))
    seizure = Seizure(how=how, at=scene.real_now, last_seen=as_when_taken(scene, loose))
    return replace(loose, place=place, seizure=seizure, player=None, task="")
