"""Counting gear, where one line of a sheet can stand for several, as in “2 medpacs”."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from bot.rules.sheet import Part
from bot.rules.values import replace

MOST_COUNTED = 999


def count_of(part: Part) -> int:
    return part.count


def singular(part: Part) -> str:
    """Return the name of one of them."""
    noun = part.noun or part.name
    return noun if part.count == 1 else noun.removesuffix("s") or noun


def one_used(gear: Sequence[Part], part: Part) -> tuple[Part, ...]:
    """Return the gear with one fewer of this part."""
    at = gear.index(part)
    rest = [with_count(part, part.count - 1)] if part.count > 1 else []
    return (*gear[:at], *rest, *gear[at + 1 :])


def with_count(part: Part, count: int) -> Part:
    """Return that many of the part, with the number in its name."""
    note_is_count = part.noun == part.name
    part = replace(part, note="") if note_is_count else part
    if count <= 1:
        return replace(part, name=singular(part), count=1, noun="")
    noun = part.noun or part.name
    if part.count == 1 and not noun.endswith("s"):
        noun += "s"
    return replace(part, name=f"{count} {noun}"[:80], count=count, noun=noun)


def gear_key(part: Part) -> str:
    """Return what one thing and a stack of its kind have in common."""
    return singular(part).lower()[:80] or part.name


def count_gear(gear: Iterable[Part]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for part in gear:
        counts[gear_key(part)] += max(1, part.count)
    return counts


def without_counts(gear: Sequence[Part], counts: Mapping[str, int]) -> list[Part]:
    """Return the gear with that many fewer of each kind. The newest go first."""
    left = Counter(counts)
    kept = []
    for part in reversed(gear):
        held = max(1, part.count)
        taken = min(held, left[gear_key(part)])
        left[gear_key(part)] -= taken
        if taken < held:
            kept.append(with_count(part, held - taken) if taken else part)
    return kept[::-1]
