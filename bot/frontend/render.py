"""The one renderer: a card into messages that Discord accepts, and that ping only whom it names."""

from io import BytesIO
from typing import Any

import discord
from discord import ui

from bot.frontend.markup import length, markdown, split
from bot.model.cards import Card, Form, Tone
from bot.model.text import BOLD, bold, plain
from bot.rules.wording import shortened

MENU = "menu"
PAGE = 4000
MAX_PAGES = 4
MAX_TITLE = 256
MAX_PINGS = 50

Message = dict[str, Any]  # the keyword arguments of a send

_COLOURS = {Tone.PLAIN: 0x5B7C99, Tone.GOOD: 0x3BA55D, Tone.BAD: 0xD83C3E, Tone.WAITING: 0xE8A317}
_STYLES = {Tone.GOOD: discord.ButtonStyle.success, Tone.BAD: discord.ButtonStyle.danger}


def messages(card: Card) -> list[Message]:
    """A card that is too long is several messages: pings on the first, buttons on the last."""
    title, lines = markdown(card.title.replace(BOLD, "")), [line for line in card.lines if line]
    if length(title) > MAX_TITLE:
        title, lines = "", [bold(card.title.replace(BOLD, "")), *lines]
    pages = split(markdown("\n".join(lines)), PAGE)
    files = [discord.File(BytesIO(file.data), file.name) for file in card.files]
    if len(pages) > MAX_PAGES:
        pages = [*pages[: MAX_PAGES - 1], "The whole of it is in the attached file."]
        files.append(discord.File(BytesIO(plain(card.text).encode()), "card.txt"))
    embeds = [discord.Embed(description=page or None, colour=_COLOURS[card.tone]) for page in pages]
    embeds[0].title = title or None
    embeds[0].set_thumbnail(url=card.portrait or None)
    rendered: list[Message] = [
        {"embed": it, "allowed_mentions": discord.AllowedMentions.none()} for it in embeds
    ]
    if users := card.pings[:MAX_PINGS]:
        rendered[0]["content"] = " ".join(f"<@{user}>" for user in users)
        rendered[0]["allowed_mentions"].users = [discord.Object(user) for user in users]
    if card.buttons or card.menu:
        rendered[-1]["view"] = _view(card)
    if files:
        rendered[-1]["files"] = files
    return rendered


def modal(title: str, form: Form) -> ui.Modal:
    made = ui.Modal(title=_label(title, 45), custom_id=form.call.encode())
    for each in form.inputs:
        field: ui.TextInput[ui.Modal] = ui.TextInput(
            custom_id=each.name,
            style=discord.TextStyle.paragraph if each.long else discord.TextStyle.short,
            default=each.text or None,
            required=each.required,
            max_length=each.length,
        )
        made.add_item(ui.Label(text=each.label, component=field))
    made.stop()
    return made


def _view(card: Card) -> ui.View:
    view = ui.View(timeout=None)
    for button in card.buttons:
        style = _STYLES.get(button.tone, discord.ButtonStyle.secondary)
        view.add_item(
            ui.Button(label=_label(button.label, 80), custom_id=button.call.encode(), style=style)
        )
    if card.menu:
        options = [
            discord.SelectOption(label=_label(it.label, 100), value=it.call.encode())
            for it in card.menu
        ]
        view.add_item(ui.Select(custom_id=MENU, placeholder=card.menu_hint, options=options))
    # discord.py keeps no stopped view. Presses are routed by custom_id, so they outlive a restart.
    view.stop()
    return view


def _label(text: str, limit: int) -> str:
    text = " ".join(plain(text).split()) or "…"
    return shortened(text, limit - min(length(text) - len(text), limit // 2))
