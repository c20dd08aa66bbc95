"""Discord's Markdown, mentions and timestamps, as a person reads them."""

import re
from collections.abc import Callable
from datetime import UTC, datetime

from rich.text import Text

_ANY = r"(?:\\.|[^\\])"
# A masked link with one of these in its label is shown as it was typed.
_EMOJI = r"[\u2600-\u27bf\ufe0f\U0001f000-\U0001faff]|<a?:\w+:[0-9]+>"
# Discord's dialect isn't CommonMark: `__` underlines, newlines count, and `<…>` is markup.
_TOKEN = re.compile(
    rf"""
      \\(?P<escaped>[^0-9A-Za-z\s])
    | ```(?:[\w+-]*\n)?(?P<block>.+?)\n?```
    | (?P<ticks>``?)(?P<code>.+?)(?P=ticks)
    | \[(?P<label>(?:(?!{_EMOJI})[^\[\]\n])+)\]\(<?(?P<target>https?://[^\s)>]+)>?\)
    | <(?P<quiet_address>https?://[^\s>]+)>
    | (?P<address>https?://[^\s<]*[^\s<.,:;"')\]*_~|])
    | <t:(?P<moment>[0-9]{{1,11}})(?::(?P<format>[tTdDfFsSR]))?>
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
_DEEPEST = 8  # a long run of asterisks would otherwise nest without end
_UNKNOWN = {"@": "unknown-user", "@!": "unknown-user", "@&": "unknown-role", "#": "unknown"}
_DATE = "{0:%B} {0.day}, {0:%Y}"
_FORMATS = {
    "t": "{0:%H:%M}",
    "T": "{0:%H:%M:%S}",
    "d": "{0:%d/%m/%Y}",
    "D": _DATE,
    "f": _DATE + " at {0:%H:%M}",
    "F": "{0:%A}, " + _DATE + " at {0:%H:%M}",
    "s": "{0:%d/%m/%Y, %H:%M}",
    "S": "{0:%d/%m/%Y, %H:%M:%S}",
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


# Finds the name of a member, role or channel by its id.
Names = Callable[[int], str | None]


def render(source: str, now: int, names: Names | None) -> Text:
    """Turn Markdown into styled text. Without `names`, mentions stay as they were typed."""
    text = Text()

    def write(words: str, *styles: str) -> None:
        # A zero-width space defuses a mention, and nobody sees it.
        text.append(words.replace("\u200b", ""), " ".join(styles).strip() or None)

    def walk(start: int, end: int, *styles: str, in_link: bool = False) -> None:
        for token in _TOKEN.finditer(source, start, end):
            write(source[start : token.start()], *styles)
            start = token.end()
            kind = token.lastgroup or ""
            if kind in _STYLES and len(styles) < _DEEPEST:
                walk(*token.span(kind), *styles, _STYLES[kind], in_link=in_link)
            elif kind == "escaped" and in_link:
                write(token[0], *styles)  # nothing can be escaped inside a masked link
            elif kind == "target":
                walk(*token.span("label"), *styles, "underline", in_link=True)
                write(f" ({token['target']})", "dim")
            else:
                words, style = _leaf(token, kind, now, names)
                write(words, *styles, style)
        write(source[start:end], *styles)

    walk(0, len(source))
    return text


def _leaf(token: re.Match[str], kind: str, now: int, names: Names | None) -> tuple[str, str]:
    match kind:
        case "block" | "code":
            return token[kind], "cyan"
        case "moment" | "format":
            return _timestamp(int(token["moment"]), token["format"] or "f", now), ""
        case "mention":
            if names is None:
                return token[0], ""
            name = names(int(token[kind])) or _UNKNOWN[token["sigil"]]
            return token["sigil"][0] + name.removeprefix("@"), "bright_blue"
        case "command":
            return token[kind], "bright_blue"
        case "quote":
            return "▎ ", "dim"
        case "bullet":
            return token[kind] + "• ", ""
        case _:
            return token[kind], ""


def _timestamp(moment: int, style: str, now: int) -> str:
    """Format a timestamp in UTC, so that a script's output is the same everywhere."""
    if style != "R":
        return _FORMATS[style].format(datetime.fromtimestamp(moment, UTC))
    gap = abs(moment - now)
    counts = ((int(gap / length + 0.5), unit, limit) for unit, length, limit in _UNITS)
    years = int(gap / _YEAR + 0.5), "year"
    count, unit = next(((count, unit) for count, unit, limit in counts if count < limit), years)
    span = f"{'an' if unit == 'hour' else 'a'} {unit}" if count == 1 else f"{count} {unit}s"
    return f"in {span}" if moment > now else f"{span} ago"
