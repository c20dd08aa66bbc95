"""How many of a thing a line of a sheet stands for, as in 2 medpacs, medpac x2 or medpacs (2)."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from bot.rules.sheet import Part
from bot.rules.values import replace

MOST_COUNTED = 999

_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_IN_NAME = re.compile(
    rf"^(?P<before>[0-9]{{1,3}}|{'|'.join(_WORDS)})\s*[x×]?\s+|\s+[x×]\s*(?P<after>[0-9]{{1,3}})$",
    re.IGNORECASE,
)
_IN_NOTE = re.compile(r"[x×]?\s*([0-9]{1,3})\.?")


def count_of(part: Part) -> int:
    if found := _IN_NAME.search(part.name):
        typed = (found["before"] or found["after"]).lower()
        return _WORDS.index(typed) + 1 if typed in _WORDS else int(typed)
    noted = _IN_NOTE.fullmatch(part.note)
    return int(noted[1]) if noted else 1


def singular(part: Part) -> str:
    """Its name without the count."""
    name = _IN_NAME.sub("", part.name)
    return name if count_of(part) == 1 else name.removesuffix("s") or name


def one_used(gear: Sequence[Part], part: Part) -> tuple[Part, ...]:
    left, at = count_of(part) - 1, gear.index(part)
    rest = [with_count(part, left)] if left > 0 else []
    return (*gear[:at], *rest, *gear[at + 1 :])


def with_count(part: Part, count: int) -> Part:
    name = _IN_NAME.sub("", part.name)
    note = "" if name == part.name and _IN_NOTE.fullmatch(part.note) else part.note
    if count_of(part) == 1 and not name.endswith("s"):
        name += "s"
    return replace(part, name=f"{count} {name}"[:80] if count > 1 else singular(part), note=note)


def gear_key(part: Part) -> str:
    """Return what one thing and a stack of its kind have in common."""
    return singular(part).lower()[:80] or part.name


def count_gear(gear: Iterable[Part]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for part in gear:
        counts[gear_key(part)] += max(1, count_of(part))
    return counts


def without_counts(gear: Sequence[Part], counts: Mapping[str, int]) -> list[Part]:
    """Return the gear with that many fewer of each kind. The newest go first."""
    left, kept = Counter(counts), []
    for part in reversed(gear):
        held = max(1, count_of(part))
        taken = min(held, left[gear_key(part)])
        left[gear_key(part)] -= taken
        if taken < held:
            kept.append(with_count(part, held - taken) if taken else part)
    return kept[::-1]
