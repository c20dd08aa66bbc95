"""The one renderer: a card into messages that Discord accepts, and that ping only whom it names."""

from collections.abc import Sequence
from io import BytesIO
from math import ceil
from typing import Any

import discord
from discord import ui

from bot.frontend.form_ids import form_id
from bot.frontend.markup import has_mention, length, markdown, split, without_tags
from bot.model.cards import MOST_OPTIONS, Button, Card, Form, Input, Tone
from bot.model.text import BOLD, HEADING, SMALL, bold, joined, plain
from bot.rules.wording import shortened

PAGE = 4000
MAX_CONTENT = 2000
MAX_PAGES = 4
MAX_TITLE = 256
MAX_FIELD = 1024
MAX_FIELDS = 25
MAX_FOOTER = 1000
MAX_EMBED = 6000
MAX_PINGS = 50
ROW = 5  # buttons
IN_THE_FILE = "The whole of it is in the attached file."

Message = dict[str, Any]  # the keyword arguments of a send

_COLOURS = {Tone.PLAIN: 0x5B7C99, Tone.GOOD: 0x3BA55D, Tone.BAD: 0xD83C3E, Tone.WAITING: 0xE8A317}
_STYLES = {
    Tone.PLAIN: discord.ButtonStyle.secondary,
    Tone.GOOD: discord.ButtonStyle.success,
    Tone.BAD: discord.ButtonStyle.danger,
    Tone.WAITING: discord.ButtonStyle.primary,
}


def messages(card: Card) -> list[Message]:
    """A card that is too long is several messages: pings on the first, buttons on the last."""
    embeds = _embeds(card)
    files = _files(card)
    if len(embeds) > MAX_PAGES:
        embeds = [*embeds[: MAX_PAGES - 1], discord.Embed(description=IN_THE_FILE)]
        files.append(_as_file(card))
    for embed in embeds:
        embed.colour = _COLOURS[card.tone]
    embeds[0].set_thumbnail(url=card.portrait or None)
    rendered: list[Message] = [{"embed": embed} for embed in embeds]
    if above := _above(card):
        rendered[0]["content"] = above
    return _completed(rendered, card, files)


def plain_messages(card: Card) -> list[Message]:
    """Render a card without embeds, for when Discord has rejected the usual messages."""
    title = bold(card.title.replace(BOLD, "")) if card.title else ""
    lines = (bold(line) if line.startswith(HEADING) else line for line in (title, *card.lines))
    pinged = " ".join(f"<@{user}>" for user in card.pings[:MAX_PINGS])
    text = "\n".join(filter(None, (pinged, *map(markdown, lines))))
    pages, files = split(text, MAX_CONTENT), _files(card)
    if len(pages) > MAX_PAGES:
        pages = [*pages[: MAX_PAGES - 1], IN_THE_FILE]
        files.append(_as_file(card))
    return _completed([{"content": page} for page in pages], card, files)


def _above(card: Card) -> str:
    """Return the text outside the embed, which is all that a phone's notification shows."""
    lines = []
    if users := card.pings[:MAX_PINGS]:
        alert = markdown(_label(card.alert or card.title, 150))
        lines.append(" ".join((*(f"<@{user}>" for user in users), alert)))
    if card.preface:
        lines.append(f"-# {markdown(card.preface)}")
    return "\n".join(lines)


def _completed(pages: list[Message], card: Card, files: list[discord.File]) -> list[Message]:
    """Let the first page ping, and give the last the buttons, menus and files."""
    for page in pages:
        page["allowed_mentions"] = discord.AllowedMentions.none()
    if users := card.pings[:MAX_PINGS]:
        pages[0]["allowed_mentions"].users = [discord.Object(user) for user in users]
    if card.buttons or any(menu.options for menu in card.menus):
        pages[-1]["view"] = _view(card)
    if files:
        pages[-1]["files"] = files
    return pages


def _files(card: Card) -> list[discord.File]:
    return [discord.File(BytesIO(file.data), file.name) for file in card.files]


def _as_file(card: Card) -> discord.File:
    return discord.File(BytesIO(plain(card.text).encode()), "card.txt")


def modal(title: str, form: Form, interaction_id: int) -> ui.Modal:
    made = ui.Modal(title=_label(title, 45), custom_id=form_id(form.call, interaction_id))
    for each in form.inputs:
        made.add_item(ui.Label(text=_label(each.label, 45), component=_input(each)))
    made.stop()
    return made


def _embeds(card: Card) -> list[discord.Embed]:
    title, lines = markdown(card.title.replace(BOLD, "")), "\n".join(card.lines).split("\n")
    if length(title) > MAX_TITLE or has_mention(title):
        title, lines = "", [bold(card.title.replace(BOLD, "")), *lines]
    footer = plain(joined(*(line for line in lines if line.startswith(SMALL))))
    if length(footer) > MAX_FOOTER or footer != without_tags(footer):
        footer = ""  # the small print stays in the body
    lines = [line for line in lines if line and not (footer and line.startswith(SMALL))]
    if embed := _with_fields(lines, room=MAX_EMBED - length(title + footer)):
        embeds = [embed]
    else:
        text = "\n".join(bold(it) if it.startswith(HEADING) else it for it in lines)
        embeds = [discord.Embed(description=page or None) for page in split(markdown(text), PAGE)]
    embeds[0].title = title or None
    if footer:
        embeds[-1].set_footer(text=footer)
    return embeds


def _with_fields(lines: list[str], room: int) -> discord.Embed | None:
    """A field for each heading. None if there is no heading, or they don't fit."""
    lead, *parts = "\n".join(lines).split(HEADING)
    fields = [markdown(part).strip().partition("\n")[::2] for part in parts]
    description = markdown(lead).strip() if fields else ""
    sizes = [(length(name), length(value)) for name, value in fields]
    fits = (
        0 < len(fields) <= MAX_FIELDS
        and all(0 < name <= MAX_TITLE and 0 < value <= MAX_FIELD for name, value in sizes)
        and not any(has_mention(name) for name, _ in fields)
        and length(description) <= min(PAGE, room - sum(map(sum, sizes)))
    )
    if not fits:
        return None
    embed = discord.Embed(description=description or None)
    for name, value in fields:
        embed.add_field(name=name, value=value, inline=False)
    return embed


def _view(card: Card) -> ui.View:
    """Menus come first, each in its own row. Buttons share theirs evenly, as a phone is narrow."""
    view, menus = ui.View(timeout=None), [menu for menu in card.menus if menu.options]
    for row, menu in enumerate(menus):
        options = [_option(it.label, sent, it.about) for sent, it in _by_call(menu.options).items()]
        hint = _label(menu.hint, 150)
        view.add_item(ui.Select(custom_id=f"menu{row}", placeholder=hint, options=options))
    buttons = _by_call(card.buttons)
    rows = ceil(len(buttons) / ROW)
    for number, (sent, button) in enumerate(buttons.items()):
        label, row = _label(button.label, 80), len(menus) + number * rows // len(buttons)
        view.add_item(ui.Button(label=label, custom_id=sent, style=_STYLES[button.tone], row=row))
    # discord.py keeps no stopped view. Presses are routed by custom_id, so they outlive a restart.
    view.stop()
    return view


def _by_call(buttons: Sequence[Button]) -> dict[str, Button]:
    """Discord refuses two with the same id, so the first stands for both."""
    found: dict[str, Button] = {}
    for button in buttons:
        found.setdefault(button.call.encode(), button)
    return found


def _input(wanted: Input) -> ui.Item[ui.Modal]:
    name, required = wanted.name, wanted.required
    if wanted.upload:
        return ui.FileUpload(
            custom_id=name, required=required, min_values=int(required), max_values=1
        )
    if wanted.choices:
        options = [_option(it.label, it.value, it.about) for it in wanted.choices[:MOST_OPTIONS]]
        for option in options:
            option.default = option.value == wanted.text
        return ui.Select(
            custom_id=name, options=options, required=required, min_values=int(required)
        )
    return ui.TextInput(
        custom_id=name,
        style=discord.TextStyle.paragraph if wanted.long else discord.TextStyle.short,
        default=wanted.text or None,
        placeholder=wanted.example or None,
        required=required,
        max_length=wanted.length,
    )


def _option(label: str, value: str, about: str) -> discord.SelectOption:
    description = _label(about, 100) if about else None
    return discord.SelectOption(label=_label(label, 100), value=value, description=description)


def _label(text: str, limit: int) -> str:
    text = " ".join(without_tags(plain(text)).split()) or "…"
    return shortened(text, limit - min(length(text) - len(text), limit // 2))
