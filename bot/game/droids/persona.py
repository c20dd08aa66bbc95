"""/droid edit, and the jump coordinates that a droid keeps."""

from bot.data.lore import previous_owners
from bot.engine.actions import Access, action
from bot.engine.context import Context
from bot.game.images import host_portrait, read_portrait
from bot.game.lookup.actors import read_droid_name
from bot.game.rights import find_kept_droid, find_played_droid
from bot.game.views.navigation import status_button
from bot.model.calls import Call
from bot.model.cards import Card, Input, Upload, as_shown, form_card, only_edited, private, public
from bot.model.text import CLEAR, small
from bot.rules.actors.droid import Droid
from bot.rules.names import name_key, pick_word, read_name
from bot.rules.refusal import Refusal
from bot.rules.sheet import Quality
from bot.rules.values import replace
from bot.rules.wording import listed

BUFFER = "astrogation buffer"


@action("edit_droid", Access.PLAY, private_options=("notes",))
def edit_droid(
    ctx: Context,
    droid: str = "",
    name: str = "",
    portrait: str = "",
    random_trait: bool = False,
    designation: str | None = None,
    nickname: str | None = None,
    traits: str | None = None,
    previous_owners: str | None = None,
    notes: str | None = None,
    image: Upload | None = None,
    shown: dict[str, str] | None = None,
) -> Card:
    found = find_kept_droid(ctx, droid)
    if image:
        if portrait:
            raise Refusal("Give an image or a portrait's address, not both.")
        _new_name(found, name)
        rest = (random_trait, designation, nickname, traits, previous_owners, notes)
        return host_portrait(ctx, found, image, edit_droid(found.id, name, "", *rest))
    given = {
        "designation": designation,
        "nickname": nickname,
        "traits": traits,
        "previous_owners": previous_owners,
        "portrait": read_portrait(portrait) if portrait else None,
    }
    texts = {field: "" if it == CLEAR else it for field, it in given.items() if it is not None}
    if not (texts or name or random_trait or notes is not None):
        return _form(ctx, found)
    texts = only_edited(texts, shown)
    notes = None if notes is None else only_edited({"notes": notes}, shown).get("notes")
    persona = replace(found.persona, **texts)
    if random_trait:
        trait, meaning = ctx.randomness.source.choice(list(ctx.book.printed.traits.items()))
        texts["traits"] = ", ".join(filter(None, (persona.traits, f"{trait} ({meaning})")))
        persona = replace(persona, traits=texts["traits"])
    lines = [
        f"{field.replace('_', ' ').capitalize()}: "
        f"{'set' if field == 'portrait' and text else text or 'none'}"
        for field, text in texts.items()
        if text != getattr(found.persona, field)
    ]
    kept_notes = found.notes | ({} if notes is None else {ctx.me.id: notes})
    kept_notes = {writer: text for writer, text in kept_notes.items() if text not in ("", CLEAR)}
    edited = replace(found, persona=persona, notes=kept_notes, name=_new_name(found, name))
    if ctx.put(edited).name != found.name:
        lines.insert(0, f"It was called {found.name}.")
    if not lines:
        changed = edited != found
        return private(f"{found.name}'s private notes are saved" if changed else "Nothing changed")
    return Card(
        title=f"{ctx.me} edits {edited.name}",
        lines=lines,
        portrait=persona.portrait,
    )


@action("upload_portrait", Access.PLAY)
def upload_portrait(ctx: Context, droid: str, image: Upload | None = None) -> Card:
    found = find_kept_droid(ctx, droid)
    if image:
        return host_portrait(ctx, found, image, edit_droid(found.id))
    field = Input(name="image", label="Image", upload=True, required=True)
    return form_card(f"A portrait for {found.name}", upload_portrait(found.id), field)


@action("edit_jumps", Access.PLAY)
def edit_jumps(ctx: Context, droid: str = "", store: str = "", erase: str = "") -> Card:
    found = find_played_droid(ctx, droid)
    jumps, room = list(found.jumps), sum(part.jumps for part in found.sheet.parts)
    if not room:
        raise Refusal(f"{found.name} can't store jumps. /buy item:astrogation buffer holds one.")
    if erase:
        jumps.remove(pick_word(erase, jumps, "stored jump"))
    if store and name_key(store) not in map(name_key, jumps):
        jumps.append(read_name(store, "a jump"))
    lost = jumps.pop(-2) if len(jumps) > room and has_buffer(found) else ""
    if len(jumps) > room:
        raise Refusal(f"{found.name} holds {room} and is full. Name one to erase as well.")
    ctx.put(replace(found, jumps=tuple(jumps)))
    answer = public if store or erase else private
    return answer(
        f"{found.name}'s stored jumps: {len(jumps)}/{room}",
        listed(jumps) or "None yet.",
        lost and f"Its buffer's jump to {lost} is overwritten.",
    )


def has_buffer(droid: Droid) -> bool:
    """Its other memory fills first, so the last jump of a full droid is the buffer's."""
    return any(part.jumps and Quality.JUMP_BUFFER in part.qualities for part in droid.gear)


def typed_for_form(call: Call) -> dict[str, str]:
    """Those options of an edit that its form has a place for."""
    fields = ("designation", "nickname", "traits", "previous_owners", "notes")
    return {name: str(it) for name in fields if (it := call.arguments.get(name))}


def _new_name(droid: Droid, typed: str) -> str:
    if typed and droid.seizure:
        raise Refusal(f"{droid.name} keeps its name while it is {droid.seizure.how}.")
    return read_droid_name(typed) if typed else droid.name


def _form(ctx: Context, droid: Droid) -> Card:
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
            text=droid.notes.get(ctx.me.id, ""),
            length=2000,
            long=True,
        ),
    )
    return form_card(f"Edit {droid.name}", edit_droid(droid.id, shown=as_shown(inputs)), *inputs)


@action("roll_previous_owner", Access.PLAY)
def roll_previous_owner(ctx: Context, droid: str) -> Card:
    found = find_kept_droid(ctx, droid)
    if found.persona.previous_owners:
        raise Refusal(f"{found.name} has a past already. /droid edit changes it.")
    face = ctx.die()
    owner = previous_owners()[face - 1]
    found = ctx.put(replace(found, persona=replace(found.persona, previous_owners=owner)))
    return public(
        f"{found.name}'s previous owner",
        owner,
        small(f"🎲 {face}"),
        buttons=[status_button(ctx, found)],
    )
