"""Discord's Markdown, mentions and timestamps, as a person reads them."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime

from rich.text import Text

_ANY = r"(?:\\.|[^\\])"
# Discord's dialect isn't CommonMark: `__` underlines, newlines count, and `<…>` is markup.
_TOKEN = re.compile(
    rf"""
      \\(?P<escaped>[^0-9A-Za-z\s])
    | ```(?:[\w+-]*\n)?(?P<block>.+?)\n?```
    | (?P<ticks>``?)(?P<code>.+?)(?P=ticks)
    | \[(?P<label>(?:\\.|[^\\\[\]\n])+)\]\(<?(?P<target>https?://[^\s)>]+)>?\)
    | <(?P<quiet_address>https?://[^\s>]+)>
    | (?P<address>https?://[^\s<]*[^\s<.,:;"')\]*_~|])
    | <t:(?P<moment>-?[0-9]{{1,11}})(?::(?P<format>[tTdDfFsSR]))?>
    | <(?P<sigil>@!?|@&|\#)(?P<mention>[0-9]{{1,20}})>
    | <(?P<command>/[-\w ]+):[0-9]+>
    | <a?(?P<emoji>:\w+:)[0-9]+>
    | \*\*(?P<bold>{_ANY}+?)\*\*(?!\*)
    | __(?P<underline>{_ANY}+?)__(?!_)
    | \*(?=[^\s*])(?P<italic>(?:\*\*|\\.|[^\\*])+?)(?<!\s)\*(?!\*)
    | \b_(?P<slanted>(?:__|\\.|[^\\_])+?)_\b
    | ~~(?P<strike>{_ANY}+?)~~
    | \|\|(?P<spoiler>{_ANY}+?)\|\|
    | ^\#{{1,3}}[ ]+(?P<heading>[^\n]+)
    | ^-\#[ ]+(?P<subtext>[^\n]+)
    | ^(?P<quote>>(?:>>)?[ ])
    | ^(?P<bullet>[ ]*)[-*][ ]+
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_STYLES = {
    "bold": "bold",
    "underline": "underline",
    "italic": "italic",
    "slanted": "italic",
    "strike": "strike",
    "spoiler": "reverse",
    "heading": "bold",
    "subtext": "dim",
}
_UNKNOWN = {"@": "unknown-user", "@!": "unknown-user", "@&": "unknown-role", "#": "unknown"}
_DATE = "{0.day} {0:%B %Y}"
_FORMATS = {
    "t": "{0:%H:%M}",
    "T": "{0:%H:%M:%S}",
    "d": "{0:%d/%m/%Y}",
    "D": _DATE,
    "f": _DATE + " {0:%H:%M}",
    "F": "{0:%A}, " + _DATE + " {0:%H:%M}",
    "s": "{0:%d/%m/%Y %H:%M}",
    "S": "{0:%d/%m/%Y %H:%M:%S}",
}
# Each unit with its length in seconds, and the count at which the next one takes over.
_UNITS = [
    ("second", 1, 45),
    ("minute", 60, 45),
    ("hour", 3600, 22),
    ("day", 86400, 26),
    ("month", 2629746, 11),
]
_YEAR = 31556952


def render(source: str, now: int, names: Mapping[int, str] | None) -> Text:
    """`names` gives members, roles and channels by id. Without it, mentions stay as typed."""
    text = Text()

    def write(words: str, style: str) -> None:
        # A zero-width space defuses a mention, and nobody sees it.
        text.append(words.replace("\u200b", ""), style.strip() or None)

    def walk(start: int, end: int, style: str) -> None:
        for token in _TOKEN.finditer(source, start, end):
            write(source[start : token.start()], style)
            start, kind = token.end(), token.lastgroup or ""
            if kind in _STYLES:
                walk(*token.span(kind), f"{style} {_STYLES[kind]}")
            elif kind == "target":
                walk(*token.span("label"), f"{style} underline")
                write(f" ({token['target']})", "dim")
            else:
                words, own_style = _leaf(token, kind, now, names)
                write(words, f"{style} {own_style}")
        write(source[start:end], style)

    walk(0, len(source), "")
    return text


def _leaf(
    token: re.Match[str], kind: str, now: int, names: Mapping[int, str] | None
) -> tuple[str, str]:
    match kind:
        case "block" | "code":
            return token[kind], "cyan"
        case "moment" | "format":
            return timestamp(int(token["moment"]), token["format"] or "f", now), ""
        case "mention" if names is None:
            return token[0], ""
        case "mention" if names is not None:
            name = names.get(int(token[kind]), _UNKNOWN[token["sigil"]])
            return token["sigil"][0] + name.removeprefix("@"), "bright_blue"
        case "command":
            return token[kind], "bright_blue"
        case "quote":
            return "▎ ", "dim"
        case "bullet":
            return token[kind] + "• ", ""
        case _:
            return token[kind], ""


def timestamp(moment: int, style: str, now: int) -> str:
    """Dates are in UTC, so that a script reads the same everywhere."""
    if style != "R":
        return _FORMATS[style].format(datetime.fromtimestamp(max(moment, 0), UTC))
    gap = abs(moment - now)
    counts = ((int(gap / length + 0.5), unit, limit) for unit, length, limit in _UNITS)
    years = int(gap / _YEAR + 0.5), "year"
    count, unit = next(((count, unit) for count, unit, limit in counts if count < limit), years)
    span = f"{'an' if unit == 'hour' else 'a'} {unit}" if count == 1 else f"{count} {unit}s"
    return f"in {span}" if moment > now else f"{span} ago"
