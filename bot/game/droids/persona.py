"""/droid edit, and the jump coordinates that a droid keeps."""

import re

from bot.engine.actions import Access, action
from bot.engine.scene import Scene
from bot.game.common.lookup import read_droid_name
from bot.game.common.rights import find_kept_droid, find_played_droid
from bot.model.cards import POSTED_APART, Card, Input, form_card, private, public
from bot.model.text import CLEAR
from bot.rules.droid import PORTRAIT, Droid
from bot.rules.names import name_key, pick_word, read_name
from bot.rules.refusal import Refusal
from bot.rules.values import replace
from bot.rules.wording import listed

_EXPIRING = re.compile(r"https://(cdn|media)\.discordapp\.(com|net)/(ephemeral-)?attachments/")


@action("edit_droid", Access.PLAY)
def edit_droid(
    scene: Scene,
    droid: str = "",
    name: str = "",
    portrait: str = "",
    random_trait: bool = False,
    designation: str | None = None,
    nickname: str | None = None,
    traits: str | None = None,
    previous_owners: str | None = None,
    notes: str | None = None,
) -> Card:
    found = find_kept_droid(scene, droid)
    given = {
        "designation": designation,
        "nickname": nickname,
        "traits": traits,
        "previous_owners": previous_owners,
        "portrait": _read_portrait(portrait) if portrait else None,
    }
    texts = {field: "" if it == CLEAR else it for field, it in given.items() if it is not None}
    if not (texts or name or random_trait or notes is not None):
        return _form(scene, found)
    persona = replace(found.persona, **texts)
    if random_trait:
        trait, meaning = scene.randomness.source.choice(list(scene.book.printed.traits.items()))
        texts["traits"] = ", ".join(filter(None, (persona.traits, f"{trait} ({meaning})")))
        persona = replace(persona, traits=texts["traits"])
    lines = [
        f"{field.replace('_', ' ').capitalize()}: "
        f"{'set' if field == 'portrait' and text else text or 'none'}"
        for field, text in texts.items()
        if text != getattr(found.persona, field)
    ]
    kept_notes = found.notes | ({} if notes is None else {scene.me.id: notes})
    kept_notes = {writer: text for writer, text in kept_notes.items() if text not in ("", CLEAR)}
    edited = replace(found, persona=persona, notes=kept_notes, name=_new_name(found, name))
    if scene.put(edited).name != found.name:
        lines.insert(0, f"It was called {found.name}.")
    if not lines:
        changed = edited != found
        return private(f"{found.name}'s private notes are saved" if changed else "Nothing changed")
    return Card(
        title=f"{scene.me} edits {edited.name}",
        lines=lines,
        portrait=persona.portrait,
        apart=POSTED_APART if notes else "",
    )


@action("edit_jumps", Access.PLAY)
def edit_jumps(scene: Scene, droid: str = "", store: str = "", erase: str = "") -> Card:
    found = find_played_droid(scene, droid)
    jumps, room = list(found.jumps), sum(part.jumps for part in found.sheet.parts)
    if not room:
        raise Refusal(f"{found.name} can't store jumps. /buy item:astrogation buffer holds one.")
    if erase:
        jumps.remove(pick_word(erase, jumps, "stored jump"))
    if store and name_key(store) not in map(name_key, jumps):
        jumps.append(read_name(store, "a jump"))
    if len(jumps) > room:
        raise Refusal(f"{found.name} holds {room} and is full. Name one to erase as well.")
    scene.put(replace(found, jumps=tuple(jumps)))
    answer = public if store or erase else private
    return answer(f"{found.name}'s stored jumps: {len(jumps)}/{room}", listed(jumps) or "None yet.")


def _new_name(droid: Droid, typed: str) -> str:
    if typed and droid.seizure:
        raise Refusal(f"{droid.name} keeps its name while it is {droid.seizure.how}.")
    return read_droid_name(typed) if typed else droid.name


def _read_portrait(typed: str) -> str:
    """Check the address. The bot never fetches it; Discord does."""
    address = typed.strip("<>")
    if typed != CLEAR and not re.fullmatch(PORTRAIT, address):
        raise Refusal("A portrait is the https:// address of an image, or - to remove it.")
    if _EXPIRING.match(address):
        raise Refusal(
            "The address of a Discord attachment expires in a day. Host the image elsewhere."
        )
    return address


def _form(scene: Scene, droid: Droid) -> Card:
    persona = droid.persona
    inputs = (
        Input(name="designation", label="Designation", text=persona.designation, length=300),
        Input(name="nickname", label="Nickname", text=persona.nickname, length=300),
        Input(name="traits", label="Traits", text=persona.traits, length=300),
        Input(
            name="previous_owners",
            label="Previous owners",
            text=persona.previous_owners,
            length=300,
        ),
        Input(
            name="notes",
            label="Notes, for you and the GM",
            text=droid.notes.get(scene.me.id, ""),
            length=2000,
            long=True,
        ),
    )
    return form_card(f"Edit {droid.name}", edit_droid(droid.id), *inputs)
