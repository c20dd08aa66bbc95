"""Telling one member something that the channel mustn't hear, without direct messages."""

from dataclasses import replace

from bot.game.engine.cards import Audience
from bot.game.engine.consent import gm_on_duty
from bot.game.engine.records import Character
from bot.game.engine.scene import Scene

NOTE = "note"  # the action of an entry that only tells the GM something
NOTICES_KEPT = 4  # older ones are still in the history


def notify(scene: Scene, character: Character, text: str) -> None:
    """They see it privately after their next command."""
    character = scene.get(Character, character.id) or character
    scene.touch_up(replace(character, notices=(*character.notices, text)[-NOTICES_KEPT:]))


def tell_gm(scene: Scene, text: str, *, urgent: bool = True) -> None:
    """Into the GMs' log, and to their channel or else, if urgent, to one GM's next command."""
    scene.append(NOTE, text, Audience.GM)
    if urgent:
        notify_gm(scene, text)


def notify_gm(scene: Scene, text: str) -> None:
    """For news of an entry that only GMs see, unless their channel is getting a copy of it."""
    gm = gm_on_duty(scene)
    if gm and not (scene.campaign.gm_channel and scene.member):
        notify(scene, gm, text)
