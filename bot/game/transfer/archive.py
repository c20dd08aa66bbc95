"""The campaign archive's format: gzip over JSON Lines. docs/files.md describes it."""

import gzip
import zlib
from collections.abc import Iterator
from typing import IO, Annotated, Any, Literal

from pydantic import Field, TypeAdapter, ValidationError
from pydantic_core import from_json

from bot.game.engine.cards import Audience
from bot.game.engine.records import KINDS
from bot.rules.clock import Time
from bot.rules.droid import Id
from bot.rules.refusal import Refusal
from bot.rules.values import MAX_CREDITS, Name, limit_broken, value

FORMAT = "droidbay-campaign"
VERSION = 1
MAX_LINE = 4_000_000
MAX_UNPACKED = 1_000_000_000
MAX_ENTRIES = 2_000_000

Number = Annotated[int, Field(ge=1, le=MAX_ENTRIES)]
Table = Annotated[str, Field(pattern=f"^({'|'.join(KINDS)})$")]


@value
class RecordLine:
    line: Literal["record"]
    table: Table
    data: dict[str, Any]


@value
class ChangeData:
    table: Table
    id: Id
    before: dict[str, Any] | None
    after: dict[str, Any] | None
    credits: Annotated[int, Field(ge=-MAX_CREDITS, le=MAX_CREDITS)]


@value
class EntryLine:
    line: Literal["entry"]
    number: Number
    ref: Id
    at: Time
    actor: Id | None
    action: Name
    audience: Audience
    text: str
    dice: Annotated[str, Field(pattern="^[1-6 ]*$")]
    link: Annotated[str, Field(pattern="^[0-9/]{1,70}$")] | None
    undone_by: Number | None
    changes: tuple[ChangeData, ...]


@value
class EndLine:
    """Its presence shows that the file is whole."""

    line: Literal["end"]
    entries: int


Line = RecordLine | EntryLine | EndLine
LINE: TypeAdapter[Line] = TypeAdapter(Annotated[Line, Field(discriminator="line")])


def read_archive(file: IO[bytes]) -> tuple[int, Iterator[Line]]:
    """The real time of its export, and its lines."""
    raw = _raw_lines(file)
    try:
        header = from_json(next(raw, b""))
    except ValueError:
        header = None
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise Refusal("That isn't a Droidbay campaign archive. /gm campaign export makes one.")
    if header.get("version") != VERSION:
        raise Refusal("That archive is from a newer Droidbay. Ask the bot's host to upgrade.")
    exported_at = header.get("exported_at")
    if not isinstance(exported_at, int):
        raise damaged("its first line has no time")
    return exported_at, _lines(raw)


def damaged(why: str) -> Refusal:
    return Refusal(f"That archive is damaged: {why}. Nothing was imported. Export it again.")


def _lines(raw: Iterator[bytes]) -> Iterator[Line]:
    for number, line in enumerate(raw, start=2):
        try:
            yield LINE.validate_json(line)
        except ValidationError as error:
            raise damaged(f"line {number:,}. {limit_broken(error).rstrip('.')}") from None


def _raw_lines(file: IO[bytes]) -> Iterator[bytes]:
    """Unpacked a line at a time, so that a small file can't fill the memory."""
    size = 0
    try:
        with gzip.open(file) as unpacked:
            while line := unpacked.readline(MAX_LINE + 1):
                size += len(line)
                if len(line) > MAX_LINE or size > MAX_UNPACKED:
                    raise Refusal(
                        f"That archive is past the limits of {MAX_LINE:,} bytes a line and "
                        f"{MAX_UNPACKED:,} in all. Nothing was imported."
                    )
                yield line
    except (gzip.BadGzipFile, EOFError, zlib.error):
        if size:
            raise damaged("it is cut short or corrupt") from None
        raise Refusal(
            "That isn't a gzip file. Attach the .jsonl.gz from /gm campaign export, "
            "without unpacking it."
        ) from None
