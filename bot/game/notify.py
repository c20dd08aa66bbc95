"""Telling one member something that the channel mustn't hear, without direct messages."""

from dataclasses import replace

from bot.engine.consent import gm_on_duty
from bot.engine.scene import Scene
from bot.model.cards import Audience
from bot.model.records import Character
from bot.model.text import cut

NOTE = "note"  # the action of an entry that only tells the GM something
NOTICES_KEPT = 4  # older ones are still in the history
NOTICE_LENGTH = 4000


def notify(scene: Scene, character: Character, text: str, *, as_gm: bool = False) -> None:
    """They see it privately after their next command: with `as_gm`, only if they still are one."""
    character, text = scene.get(Character, character.id) or character, cut(text, NOTICE_LENGTH)
    if as_gm:
        character = replace(character, gm_notices=(*character.gm_notices, text)[-NOTICES_KEPT:])
    else:
        character = replace(character, notices=(*character.notices, text)[-NOTICES_KEPT:])
    scene.touch_up(character)


def tell_gm(scene: Scene, text: str, *, urgent: bool = True) -> None:
    """Into the GMs' log, and to their channel or else, if urgent, to one GM's next command."""
    scene.append(NOTE, text, Audience.GM)
    if urgent:
        notify_gm(scene, text)


def notify_gm(scene: Scene, text: str) -> None:
    """For news of an entry that only GMs see, unless their channel is getting a copy of it."""
    if not (scene.campaign.gm_channel and scene.member):
        for gm in gms_to_tell(scene):
            notify(scene, gm, text, as_gm=True)


def gms_to_tell(scene: Scene) -> list[Character]:
    """The one on duty. If that is by a role, which they may have lost, the first GM as well."""
    on_duty = gm_on_duty(scene)
    named = on_duty is not None and on_duty.id in scene.campaign.gms
    return [gm for at, gm in enumerate(scene.gms) if gm == on_duty or not (at or named)]
