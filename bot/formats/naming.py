"""Works out the model, its maker and the individual's name from the top of a stat block."""

import re
from typing import NamedTuple

from bot.formats.lists import SENTENCE_END
from bot.formats.reading import LONGEST_NAME, UNNAMED, Remarks
from bot.formats.text import BULLET, one_line, split_outside
from bot.rules.wording import shortened

_TITLE = re.compile(r"[\w\"“'‘][^:<>]{0,79}")


class Names(NamedTuple):
    model: str
    maker: str
    individual: str


def read_heading(heading: str, labelled: Names, remarks: Remarks) -> Names:
    """`heading` is the text above the first label, where a page's clutter also lands."""
    pieces = split_outside(rf"\n|{BULLET}|{SENTENCE_END}", heading)
    lines = [one_line(piece).strip(" ,;:–—-") for piece in pieces]
    title = _title([line for line in lines if _TITLE.fullmatch(line)], labelled.model)
    for line in lines:
        if line != title:
            remarks.note_unread(line)
    model, maker, individual = labelled
    if model and title and not _likeness(title, model):
        if individual and individual != title:
            remarks.note_unread(title)
        individual = individual or title
    elif title:
        model, maker = title, maker or _maker(title, model)
    return Names(
        shortened(model or individual or UNNAMED, LONGEST_NAME),
        shortened(maker, LONGEST_NAME),
        shortened(individual, LONGEST_NAME),
    )


def _title(candidates: list[str], model: str) -> str:
    best = max(candidates, key=lambda line: _likeness(line, model), default="")
    return best if len(candidates) == 1 or _likeness(best, model) else ""


def _likeness(line: str, model: str) -> int:
    """How much a line sounds like the name of this model."""
    words = model[:300].lower().replace("-series", "").split()
    return len({*line.lower().replace("-series", "").split()} & {*words, "droid"})


def _maker(title: str, model: str) -> str:
    """The book's model line is the maker, and then the title or at least its designation."""
    designation = title.split()[0]
    start = designation if re.search("[0-9]", designation) else title
    found = re.search(rf" {re.escape(start)}\b", model, re.IGNORECASE)
    return model[: found.start()] if found else ""
