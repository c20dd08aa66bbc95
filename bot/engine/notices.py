"""Telling one member something that the channel mustn't hear, without direct messages."""

from collections.abc import Sequence

from bot.engine.entry_types import NOTE
from bot.engine.scene import Scene
from bot.model.cards import Audience, Card, from_text
from bot.model.character import Character
from bot.model.text import cut, with_commands
from bot.rules.values import replace

NOTICES_KEPT = 8
DROPPED = with_commands("Too much has happened to tell you all of it here. /log has the rest.")
NOTICE_LENGTH = 4000


def notify(scene: Scene, character: Character, text: str, *, as_gm: bool = False) -> None:
    """They see it privately after their next command: with `as_gm`, only if they still are one."""
    character, text = scene.latest(character), cut(text, NOTICE_LENGTH)
    if as_gm:
        character = replace(character, gm_notices=_latest(character.gm_notices, text))
    else:
        character = replace(character, notices=_latest(character.notices, text))
    scene.put_untracked(character)


def tell_gm(scene: Scene, text: str, *, urgent: bool = True) -> None:
    """Into the GMs' log, and to their channel or else, if urgent, to one GM's next command."""
    scene.ledger.add_entry(NOTE, text, Audience.GM)
    if urgent:
        notify_gm(scene, text)


def confide(scene: Scene, text: str) -> None:
    """A note from the acting member to the GMs, which stays in the member's own log too."""
    number = scene.ledger.add_entry(NOTE, text, Audience.PRIVATE, scene.me.id)
    scene.post(from_text(text, Audience.GM), entry=number)
    if not scene.is_gm:
        notify_gm(scene, text)


def when_gm_sees(scene: Scene) -> str:
    """For a player's secret that has to wait. A ping would tell the others that there is one."""
    waits = not (scene.campaign.gm_channel or scene.is_gm)
    return "The GM isn't pinged, and sees this at their next command." * waits


def notify_gm(scene: Scene, text: str) -> None:
    """Tell a GM at their next command, unless the GM channel gets a copy of the entry."""
    if not (scene.campaign.gm_channel and scene.members.acting):
        for gm in gms_to_tell(scene):
            notify(scene, gm, text, as_gm=True)


def gms_to_tell(scene: Scene) -> list[Character]:
    """The GM on duty, and a named GM too if that one is GM only by a role that they may lose."""
    on_duty = gm_on_duty(scene)
    named = on_duty is not None and on_duty.id in scene.campaign.gms
    return [gm for at, gm in enumerate(scene.members.gms) if gm == on_duty or not (at or named)]


def gm_on_duty(scene: Scene) -> Character | None:
    """The first GM who isn't away. A request reaches one GM, not all of them."""
    return min(scene.members.gms, key=lambda gm: gm.away, default=None)


def pings(*characters: Character | None) -> tuple[int, ...]:
    wanted = (each.user_id for each in characters if each and each.pings and not each.away)
    return tuple(dict.fromkeys(user_id for user_id in wanted if user_id))


def also_pinging(card: Card, *characters: Character | None) -> Card:
    return replace(card, pings=tuple(dict.fromkeys((*card.pings, *pings(*characters)))))


def take_notices(scene: Scene) -> tuple[Card, ...]:
    """Those that wait for the member who gave the command."""
    member = scene.origin.member
    reader = scene.members.character_of(member.user_id) if scene.has_campaign else None
    if not reader or not (reader.notices or reader.gm_notices):
        return ()
    scene.put_untracked(replace(reader, notices=(), gm_notices=()))
    secrets = reader.gm_notices if scene.members.counts_as_gm(member) else ()
    return (
        *(from_text(notice, Audience.PRIVATE) for notice in reader.notices),
        *(from_text(notice, Audience.GM) for notice in secrets),
    )


def _latest(waiting: Sequence[str], new: str) -> tuple[str, ...]:
    if len(waiting) < NOTICES_KEPT:
        return (*waiting, new)
    return (DROPPED, *waiting[2 - NOTICES_KEPT :], new)
