"""/say: posts in a droid's name, with rolls inline."""

import re

from bot.engine.actions import Access, action
from bot.engine.scene import Scene
from bot.game.common.rights import check_can_post, check_not_concealed, find_played_droid
from bot.game.rolls.rolling import Roll, make_roll
from bot.game.views.rolls import other_total
from bot.model.cards import (
    SPEECH,
    Audience,
    Card,
    Input,
    Speech,
    Tone,
    confirm,
    form_card,
    private,
)
from bot.model.character import Character
from bot.model.text import bold, joined
from bot.rules.actor import Actor
from bot.rules.dice import show_faces
from bot.rules.refusal import Refusal, check_range
from bot.rules.values import replace
from bot.rules.wording import listed
from db import speeches

MAX_LENGTH = 4000
MAX_ROLLS = 10

_INLINE = re.compile(r"\[\[\s*([^\[\]\n]{1,100}?)\s*\]\]")


@action("say", Access.PLAY, in_character=True)
def say(scene: Scene, text: str = "", droid: str = "") -> Card:
    found = check_not_concealed(find_played_droid(scene, droid))
    check_can_post(scene)
    if not text:
        return form_card(f"Post as {found.name}", say(droid=found.id), _input(""))
    wanted = _inline_rolls(text)
    check_range("The rolls in one post", len(wanted), 0, MAX_ROLLS)
    rolls = []
    for typed in wanted:
        what, _, vs = typed.lower().partition(" vs ")
        rolls.append((typed, _inline(make_roll(scene, what, vs, droid=found.id))))
    return _speak(scene, _speech_of(scene, found, text, rolls), "Posted as", "speaks as")


@action("edit_speech", Access.PLAY, in_character=True)
async def edit_speech(scene: Scene, message_id: int, text: str = "") -> Card:
    speech = await _find(scene, message_id)
    if speech.author != scene.me.id:
        raise Refusal("Only its author can edit that post.")
    check_can_post(scene)
    if not text:
        return form_card(
            f"Edit {speech.droid}'s post", edit_speech(message_id), _input(speech.typed)
        )
    if _inline_rolls(text) != [typed for typed, _ in speech.rolls]:
        kept = listed(f"[[{typed}]]" for typed, _ in speech.rolls) or "none"
        raise Refusal(f"Rolls stay as they fell, so an edit keeps the same ones in order: {kept}.")
    filled = _filled(text, [fell for _, fell in speech.rolls])
    return _speak(
        scene, replace(speech, typed=text, text=filled), "Edited the post of", "edits a post of"
    )


@action("delete_speech", Access.PLAY, is_screen=True, in_character=True)
async def delete_speech(scene: Scene, message_id: int, confirmed: bool = False) -> Card:
    speech = await _find(scene, message_id)
    if not (scene.is_gm or speech.author == scene.me.id):
        raise Refusal("Only its author or the GM can delete that post.")
    if not confirmed:
        button = confirm("Delete", delete_speech(message_id, True), Tone.BAD)
        told = "Its author and the GM can still read it in /log."
        return private(f"Delete {speech.droid}'s post?", told, buttons=[button])
    return _speak(scene, replace(speech, text=""), "Deleted the post of", "deletes a post of")


@action("name_speaker", Access.VIEW)
async def name_speaker(scene: Scene, message_id: int) -> Card:
    speech = await _find(scene, message_id)
    return private(f"{scene.get(Character, speech.author)} posted that as {speech.droid}")


def _speech_of(scene: Scene, speaker: Actor, text: str, rolls: list[tuple[str, str]]) -> Speech:
    return Speech(
        droid=speaker.name,
        portrait=speaker.portrait,
        author=scene.me.id,
        typed=text,
        rolls=rolls,
        text=_filled(text, [fell for _, fell in rolls]),
    )


def _speak(scene: Scene, speech: Speech, reply: str, deed: str) -> Card:
    # The entry is private, so that a post that is edited or deleted doesn't live on in public.
    return Card(
        title=f"{reply} {speech.droid}",
        audience=Audience.PRIVATE,
        speech=speech,
        logged=f"{scene.me} {deed} {speech.droid}\n{speech.text}",
    )


async def _find(scene: Scene, message_id: int) -> Speech:
    data = await scene.storage.read(speeches.find, scene.campaign.id, message_id)
    if data is None:
        raise Refusal("That message wasn't posted with /say in this campaign.")
    return SPEECH.validate_json(data)


def _inline_rolls(text: str) -> list[str]:
    check_range("The length of a post", len(text), 1, MAX_LENGTH)
    return _INLINE.findall(text)


def _filled(text: str, results: list[str]) -> str:
    remaining = iter(results)
    return _INLINE.sub(lambda _: next(remaining), text)


def _inline(made: Roll) -> str:
    """In bold, which a user's text can't be, so a typed result never passes for a rolled one."""
    thrown, difficulty = made.throw, made.difficulty
    verdict = (
        difficulty and f"{'passes' if thrown.total >= difficulty.target else 'misses'} {difficulty}"
    )
    against = made.opposition and f"against {made.opposition.total}"
    dice = show_faces(thrown) if thrown.code.dice <= 15 else ""
    result = f"🎲 {made.pool.name} {thrown.code} = {thrown.total}".replace("  ", " ")
    return bold(f"{result} ({joined(verdict, against, dice, other_total(thrown))})")


def _input(text: str) -> Input:
    label = "Post; [[sensors]] rolls inline"
    return Input(name="text", label=label, text=text, length=MAX_LENGTH, long=True, required=True)
