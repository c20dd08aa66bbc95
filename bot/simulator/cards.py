"""Drawing a turn on the terminal, as chat cards about as wide as a phone."""

from collections.abc import Iterator

from discord import ComponentType
from rich import box
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table as Grid
from rich.text import Text

from bot.simulator.script_runner import VERBS
from bot.simulator.standin.forms import inputs_of
from bot.simulator.standin.model import Json
from bot.simulator.turn import Shown, Turn

WIDTH = 60
_INNER_WIDTH = WIDTH - 4


def draw_line(who: str, line: str) -> Text:
    return Text.assemble((who, "green"), (" > ", "dim"), (line, "bold"))


def draw_turn(turn: Turn, here: str) -> Iterator[RenderableType]:
    """Draw a turn's messages, form and suggestions, naming any channel other than `here`."""
    for message in turn.messages:
        yield _folded(message) if message.edited and message.pinned else _card(message, here)
    if turn.form:
        yield _form(turn.form)
    if turn.line.startswith("?"):
        for choice in turn.choices:
            yield Text(f"  ○ {choice}")
        if not turn.choices:
            yield Text("  No suggestions", "dim")


def draw_help() -> RenderableType:
    grid = Grid.grid(padding=(0, 2))
    for word, verb in VERBS.items():
        grid.add_row(Text(verb.usage(word), "bold"), verb.meaning)
    grid.add_row(Text("# …", "bold"), "A comment")
    grid.add_row(Text("quit", "bold"), "Leave the table")
    return grid


def _folded(message: Shown) -> Text:
    first_line = message.text.partition("\n")[0]
    line = Text(f"  ✎ Pinned in #{message.channel}, updated: {first_line}", "dim")
    line.truncate(WIDTH, overflow="ellipsis")
    return line


def _card(message: Shown, here: str) -> Panel:
    notes = [
        f"#{message.channel}" if message.channel != here else "",
        f"only {message.private_to} can see this" if message.private_to else "",
        "edited" if message.edited else "",
        "pinned" if message.pinned else "",
    ]
    after_author = [(f" · {note}", "dim default") for note in notes if note]
    title = Text.assemble((message.author, "bold default"), *after_author)
    parts = [message.styled] if message.text else []
    parts += [Text(f"File: {path}", "cyan", overflow="fold") for path in message.files]
    if message.buttons:
        parts += [Text(), *_button_rows(message)]
    pings = Text(f"pings {', '.join(message.pings)}", "yellow") if message.pings else None
    border = f"#{message.colour:06x}" if message.colour else "bright_black"
    return _panel(parts, title, pings, border)


def _button_rows(message: Shown) -> list[Text]:
    rows = [Text()]
    for label in message.buttons:
        style = "dim strike" if label in message.disabled else "bold bright_blue"
        button = Text(f"[ {label} ]", style)
        if rows[-1] and rows[-1].cell_len + 1 + button.cell_len > _INNER_WIDTH:
            rows.append(Text())
        rows[-1].append(" " if rows[-1] else "").append(button)
    return rows


def _form(form: Json) -> Panel:
    lines = []
    for label, part in inputs_of(form):
        optional = "" if part.get("required", True) else " (optional)"
        lines.append(Text.assemble((label, "bold"), (optional, "dim")))
        for option in part.get("options", ()):
            lines.append(Text(f"  {'●' if option.get('default') else '○'} {option['label']}"))
        if part["type"] == ComponentType.file_upload.value:
            lines.append(Text("  The path of a file", "dim"))
        if hint := part.get("value") or part.get("placeholder"):
            lines.append(Text(f"  {hint}", "" if part.get("value") else "dim"))
    title = Text(f"Form: {form['title']}", "bold")
    return _panel(lines, title, Text("fill LABEL:value …", "dim"), "magenta")


def _panel(lines: list[Text], title: Text, subtitle: Text | None, border: str) -> Panel:
    return Panel(
        Group(*lines),
        box.ROUNDED,
        title=title,
        title_align="left",
        subtitle=subtitle,
        subtitle_align="right",
        border_style=border,
        width=WIDTH,
    )
