"""Finds the header and rows of a table in CSV, however a spreadsheet saved it."""

import csv
import io
import re
from collections.abc import Collection, Iterator
from itertools import islice

from bot.formats.text import one_line, printable
from bot.rules.refusal import Refusal
from bot.rules.values import value
from bot.rules.wording import listed, quoted

MAX_TABLE_LENGTH = 100_000
MAX_TITLE_ROWS = 30

_DELIMITERS = ",;\t|"
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*+$', re.IGNORECASE | re.MULTILINE)
_KEPT_AS_TEXT = re.compile(r"""="(.*)"|'(.*)""")


@value
class Line:
    number: int
    cells: tuple[str, ...]

    @property
    def headings(self) -> list[str]:
        return [cell.lower().replace("_", " ") for cell in self.cells]

    def cell(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""


@value
class Grid:
    delimiter: str
    titles: tuple[Line, ...]  # whatever stands above the header
    header: Line
    body: tuple[Line, ...]


def read_grid(text: str, name: str, columns: Collection[str]) -> Grid:
    """Find a table in CSV, choosing the header and delimiter that show most of the columns."""
    if len(text) > MAX_TABLE_LENGTH:
        raise Refusal(
            f"That file has {len(text):,} characters and a table's limit is "
            f"{MAX_TABLE_LENGTH:,}. Keep only the rows that you changed."
        )
    text = re.sub(r"\r\n?", "\n", text.lstrip("\ufeff"))
    declared = _SEPARATOR_LINE.match(text)
    candidates = [
        (len(set(line.headings).intersection(columns)), delimiter, line)
        for delimiter in (declared[1] if declared and declared[1] in _DELIMITERS else _DELIMITERS)
        for line in islice(_lines(text, delimiter), MAX_TITLE_ROWS + 1)
        if len(line.cells) > 1
    ]
    if not any(shown for shown, _, _ in candidates):
        raise Refusal(
            f"I found no header that names {listed(columns, 'or')}. "
            f"Begin the file with a line like {quoted(','.join([name, *columns]))}."
        )
    _, delimiter, header = max(candidates, key=lambda candidate: candidate[0])
    lines = [line for line in _lines(text, delimiter, strict=True) if line.cells != header.cells]
    return Grid(
        delimiter=delimiter,
        titles=tuple(line for line in lines if line.number < header.number),
        header=header,
        body=tuple(line for line in lines if line.number > header.number),
    )


def _lines(text: str, delimiter: str, *, strict: bool = False) -> Iterator[Line]:
    """Yield the lines that aren't empty or comments."""
    reader = csv.reader(
        io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict
    )
    number = 1
    try:
        for raw in reader:
            cells = tuple(_plain(cell) if cell else "" for cell in raw)
            if any(cells) and not cells[0].startswith(("# ", "```")):
                yield Line(number=number, cells=cells)
            number = reader.line_num + 1
    except csv.Error as error:
        raise Refusal(
            f"Line {number}: a quoted cell doesn't end at its closing quote. Pair up its quotes."
        ) from error


def _plain(cell: str) -> str:
    text = one_line(printable(cell))
    kept = _KEPT_AS_TEXT.fullmatch(text)
    return (kept[1] or kept[2] or "") if kept else text
