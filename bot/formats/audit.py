"""Finds the die codes of a source that a reader has neither used nor shown."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from bot.formats.text import BULLET, CODE

_CODE = re.compile(rf"(?<![^\W_]){CODE}")
_EDGE = re.compile(rf"[\n{BULLET}]|{CODE}\)?")
_BEFORE = 45  # the characters of an excerpt on each side of its code
_AFTER = 30


def has_dice(text: str) -> bool:
    return bool(_CODE.search(text))


def unaccounted(source: str, accounted: Iterable[str]) -> Iterator[str]:
    """Yield an excerpt for each code that the source has more often than the other texts do."""
    known = Counter(_word_and_code(match) for text in accounted for match in _CODE.finditer(text))
    # Pairing by the word before a code tells which of several equal codes is the lost one.
    unpaired = []
    for match in _CODE.finditer(source):
        if known[key := _word_and_code(match)]:
            known[key] -= 1
        else:
            unpaired.append((key[1], match))
    spare = Counter(code for _, code in known.elements())
    for code, match in unpaired:
        spare[code] -= 1
        if spare[code] < 0:
            yield _excerpt(match)


def _word_and_code(match: re.Match[str]) -> tuple[str, str]:
    words = re.findall(r"[^\W\d_]++", match.string[max(0, match.start() - 25) : match.start()])
    return "".join(words[-1:]).lower(), "".join(match[0].lower().split()).replace("d6", "d")


def _excerpt(match: re.Match[str]) -> str:
    before = _EDGE.split(match.string[max(0, match.start() - _BEFORE) : match.start()])[-1]
    after = _EDGE.split(match.string[match.end() : match.end() + _AFTER])[0]
    if len(before) == _BEFORE:
        before = "…" + before.partition(" ")[2]
    if len(after) == _AFTER:
        after = after.rpartition(" ")[0] + "…"
    return before + match[0] + after
