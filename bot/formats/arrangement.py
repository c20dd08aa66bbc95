"""Turns what a sheet says by position, in columns or by indents, into lines that read in order."""

import re
from bisect import bisect_right
from itertools import takewhile

from bot.formats.labels import ATTRIBUTE_WORDS, attribute_named, is_label
from bot.formats.text import BULLET, CODE, NESTED

_SLACK = 3  # characters by which a cell may start left of its column
_CELL = re.compile(r"[^ \t|]++(?: [^ \t|]++)*+")
_HEAD = re.compile(rf"[*_]*+(?:{ATTRIBUTE_WORDS})[*_:.\s|]{{1,30}}+{CODE}", re.IGNORECASE)
_RATED = re.compile(rf"( *+)((?:[-*+{BULLET}] )?)([^0-9,;+]{{2,60}}+)(?:\+?{CODE}|\+[12])[*_ ]*+")
_GEAR_HEADINGS = re.compile(
    r"(?P<thing>name|item|weapons?|armou?r)|ammo|damage|dmg|ranges?|physical|energy"
    r"|cost|difficulty|notes?|penalty|skill|type"
)
_VALUE = re.compile(rf"{CODE}|[0-9][0-9,]{{0,12}}|(?i:[yn]|yes|no)")


def one_column(lines: list[str]) -> list[str]:
    """Rewrite attributes that stand side by side as one column after another."""
    plain: list[str] = []
    place = 0
    while place < len(lines):
        header = lines[place]
        rows = []
        if len(starts := _column_starts(header)) > 1:
            cut = (
                _split_into_columns(lines[row], header, starts) for row in range(place, len(lines))
            )
            rows = list(takewhile(bool, cut))
        if any(cell.strip() for row in rows[1:] for cell in row[1:]):
            plain += [cell for column in zip(*rows, strict=True) for cell in column if cell.strip()]
        else:
            plain += lines[place : place + max(1, len(rows))]
        place += max(1, len(rows))
    return plain


def _column_starts(header: str) -> list[int]:
    starts = [cell.start() for cell in _CELL.finditer(header) if _HEAD.match(header, cell.start())]
    return starts if len(starts) <= 6 and len(header) < 300 else []


def _split_into_columns(line: str, header: str, starts: list[int]) -> list[str]:
    """Return a line's share of each column, or nothing if it isn't part of the columns."""
    bars = _count_bars(header)
    by_bar = bars > 0 and _count_bars(line) == bars
    if len(line) > 300 or _ends_columns(line) or ("|" in header and "|" not in line and line):
        return []

    def offset(text: str, index: int) -> int:
        return _count_bars(text[:index]) if by_bar else len(text[:index].expandtabs())

    edges = [offset(header, start) - (0 if by_bar else _SLACK) for start in starts]
    shares = [""] * len(starts)
    cells = list(_CELL.finditer(line))
    for cell in cells:
        begins = offset(line, cell.start())
        column = max(0, bisect_right(edges, begins) - 1)
        if by_bar:
            indent = min(len(line[: cell.start()]) - len(line[: cell.start()].rstrip(" ")), 8)
        else:
            indent = begins - edges[column] - _SLACK
            ends = offset(line, cell.end())
            if len(cells) == 1 and any(begins < edge < ends - _SLACK for edge in edges[1:]):
                return []
        gap_width = 1 if shares[column] else indent
        shares[column] += " " * gap_width + cell[0]
    return shares


def _count_bars(line: str) -> int:
    return line.count("\t") + line.count("|")


def _ends_columns(line: str) -> bool:
    """Return whether the line ends the columns, as a label with no attribute beside it does."""
    label = re.split(r"[:\t|]|  | (?=[0-9])", line.strip(f"{BULLET}*_| "))[0].strip("*_")
    return is_label(label) and not attribute_named(label) and not _HEAD.search(line)


def gear_tables_as_lists(lines: list[str]) -> list[str]:
    """Rewrite each row of a table of weapons or armor as an item with labelled figures."""
    plain: list[str] = []
    headings: list[str] = []
    for line in lines:
        cells = [cell.strip("*_ ") for cell in re.split(r"[|\t]| {2,}+", _trim_bars(line))]
        words = [cell.lower() for cell in cells]
        kinds = [_GEAR_HEADINGS.fullmatch(word) for word in words]
        if all(kinds) and kinds[0] and kinds[0]["thing"] and {"damage", "dmg", "energy"} & {*words}:
            headings = words
            plain.append("Armor:" if "energy" in words else "Weapons:")
        elif len(cells) == len(headings):
            figures = [
                cell if heading in ("note", "notes", "penalty") else f"{heading} {cell}"
                for heading, cell in zip(headings[1:], cells[1:], strict=True)
                if cell.strip("-–—")
            ]
            plain.append(f"{BULLET} {cells[0]} ({', '.join(figures)})")
        else:
            plain += ["", line] if headings else [line]
            headings = []
    return plain


def _trim_bars(row: str) -> str:
    """Strip a row's outer bars, and the spaces beside its inner ones."""
    return "|".join(cell.strip(" ") for cell in row.strip(" ").strip("|").split("|"))


def marked_nesting(lines: list[str]) -> list[str]:
    """Mark each rated line that is indented under a skill's."""
    marked = []
    parent: int | None = None  # its indent
    for line in lines:
        rated = _RATED.fullmatch(line)
        if not rated or re.search(rf"(?i)\b(?:{ATTRIBUTE_WORDS}|skills)[*_:. ]*+$", rated[3]):
            if line.strip():
                parent = None
        elif parent is not None and len(rated[1]) > parent + 1:
            line = f"{rated[1]}{rated[2]}{NESTED}{line[rated.start(3) :]}"
        else:
            parent = len(rated[1])
        marked.append(line)
    return marked


def labels_first(lines: list[str]) -> list[str]:
    """Put labels before their figures. A web sheet's boxes copy with the figure above."""
    filled = [place for place, line in enumerate(lines) if line]
    # Each line becomes a letter, v for a value or l for a label, so a pattern can find the runs.
    kinds = "".join(
        "v" if _VALUE.fullmatch(lines[place]) else "l" if is_label(lines[place]) else " "
        for place in filled
    )
    turned = list(lines)
    for run in re.finditer(r"(?<!l)(?:vl){2,}+(?!v)", kinds):
        places = filled[run.start() : run.end()]
        for figure, label in zip(places[::2], places[1::2], strict=True):
            turned[figure], turned[label] = "", f"{lines[label]}: {lines[figure]}"
    return turned
