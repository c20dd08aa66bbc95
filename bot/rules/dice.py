"""Die codes as they are typed, and throws with the Wild Die."""

import re
from collections.abc import Callable
from functools import lru_cache

from bot.rules.cells import LEVELS
from bot.rules.pips import DIE
from bot.rules.refusal import Refusal
from bot.rules.values import plain_value, replace
from bot.rules.wording import quoted

MAX_DICE = 100
MAX_FLAT = 1000

Die = Callable[[], int]

_TERM = re.compile(
    r"\s*(?P<sign>[+−–-]?)\s*(?P<count>[0-9]+)"
    r"(?:\s?(?:(?P<wild>d6!|d6e6|dw)|(?P<plain>[dw]6?))(?![\w!])|(?!\w))",
    re.IGNORECASE,
)
_NOTE = re.compile(r"(?:\s*[,:#]\s*|\s+[-–—]\s+|\s+)(?P<note>[\"“(]?[^\W\d].*)", re.DOTALL)
_LEVEL = "|".join(level.replace(" ", r"[ -]?") for level in LEVELS)
# Within words: dice, a modifier, a repeat, a difficulty, or a wish for secrecy.
_RULES_TALK = re.compile(
    rf"""(?<![\w-])(?:
        [+−–-]?[0-9]+d6?(?![\w-]) | [+−–-]\s?[0-9]+(?:\b|d) | [x×]\s?[0-9]+\b | [0-9]+[x×](?!\w)
      | (?:vs|versus|v|against|dc|dn|tn|diff|difficulty|target|beat|plus|minus)
        [.:=]?\s*(?:[0-9]+\b|(?:{_LEVEL})\b)
    ) | (?<=\w)\+[0-9]+d?\b | (?<=[a-z]{{3}})-[0-9]+d\b | [<>]=?\s*[0-9]+
      | (?:^|[,(]\s*)(?:secret|secretly|blind|twice|thrice)\W*$ | \((?:{_LEVEL})\)
      | ^\W*(?:{_LEVEL})(?:\s+[0-9]+)?\s*(?:$|[^\w\s]|(?=to\b))""",
    re.IGNORECASE | re.VERBOSE,
)
_STARTS_AS_CODE = re.compile(r"\s*(?:[+−–-]?\s*[0-9]|d[0-9])", re.IGNORECASE)


@plain_value
class Code:
    """A pool to throw. Unlike pips on a sheet, the flat part never turns into dice."""

    dice: int = 0
    flat: int = 0

    @staticmethod
    def of(pips: int) -> "Code":
        sign = -1 if pips < 0 else 1
        dice, flat = divmod(abs(pips), DIE)
        return Code(dice=sign * dice, flat=sign * flat)

    def __add__(self, other: "Code") -> "Code":
        return Code(dice=self.dice + other.dice, flat=self.flat + other.flat)

    def __bool__(self) -> bool:
        return bool(self.dice or self.flat)

    def __str__(self) -> str:
        return f"{self.dice}D{self.flat:+}" if self.flat else f"{self.dice}D"

    @property
    def signed(self) -> str:
        return (f"{self.dice:+}D" if self.dice else "") + (f"{self.flat:+}" if self.flat else "")


@plain_value
class Throw:
    """Every die that fell, kept so that a roll can be added to and shown again."""

    code: Code
    wild: tuple[int, ...]  # the Wild Die and its explosions; empty for 0D
    others: tuple[int, ...]
    cp_dice: tuple[tuple[int, ...], ...] = ()
    one_counts: bool = False  # whether a wild 1 is added and flags a complication

    @property
    def wild_one(self) -> bool:
        return self.wild == (1,)

    @property
    def counted(self) -> int:
        """The total with every die added."""
        return max(0, self._sum)

    @property
    def cancelled(self) -> int:
        """The total when a wild 1 removes itself and one highest die."""
        removed = 1 + max(self.others, default=0) if self.wild_one else 0
        return max(0, self._sum - removed)

    @property
    def total(self) -> int:
        return self.counted if self.one_counts else self.cancelled

    @property
    def _sum(self) -> int:
        return sum(self.wild) + sum(self.others) + sum(map(sum, self.cp_dice)) + self.code.flat


def looks_like_code(typed: str) -> bool:
    return _STARTS_AS_CODE.match(typed) is not None


@lru_cache(maxsize=256)
def read_roll(typed: str) -> tuple[Code, str]:
    """A pool and the note that follows it."""
    code, rest = _read_terms(typed)
    note = _NOTE.fullmatch(rest)
    if code is None or (rest.strip() and not note) or "d" not in _letters(typed, rest):
        raise Refusal(f"{quoted(typed)} isn't a die code. Write it like 4D or 4D+2.")
    if code.dice < 1:
        raise Refusal(f"{quoted(typed)} has no dice to throw. A roll needs 1D or more.")
    return check_size(code), check_plain(note["note"].strip()) if note else ""


def check_plain(words: str) -> str:
    """Refuse words beside a roll that look like part of it, and would otherwise be left out."""
    if talk := _RULES_TALK.search(words):
        raise Refusal(
            f"I didn't roll, as {quoted(talk[0].strip())} would have been left out. "
            "Use the options: mod, vs or secret, and note for other words. "
            "For several rolls, repeat the command."
        )
    return words


def read_pool(typed: str) -> Code:
    """A pool where a note would make no sense."""
    code, note = read_roll(typed)
    if note:
        raise Refusal(f"I can't read {quoted(note)} after {code}. Give the die code alone.")
    return code


def read_modifier(typed: str) -> Code:
    code, rest = _read_terms(typed)
    if code is None or rest.strip():
        raise Refusal(f"{quoted(typed)} isn't a modifier. Write it like +1D, -2D or +5.")
    return check_size(code)


def check_size(code: Code) -> Code:
    if abs(code.dice) > MAX_DICE or abs(code.flat) > MAX_FLAT:
        raise Refusal(f"That is too big. A roll takes at most {MAX_DICE}D and ±{MAX_FLAT:,}.")
    return code


def _letters(typed: str, rest: str) -> str:
    return typed[: len(typed) - len(rest)].lower().replace("w", "d")


def _read_terms(typed: str) -> tuple[Code | None, str]:
    """Add up the terms at the start of the text, and return what follows them."""
    dice = flat = wilds = end = 0
    while (term := _TERM.match(typed, end)) and (term["sign"] or not end):
        # Nine digits are already far past the limits, and keep int() cheap.
        count = int(term["count"].lstrip("0")[:9] or 0) * (1 if term["sign"] in "+" else -1)
        if term["wild"]:
            wilds += abs(count)
        if term["wild"] or term["plain"]:
            dice += count
        else:
            flat += count
        end = term.end()
    if wilds > 1:
        raise Refusal("Only one die of a pool is wild. Write the whole pool, like 4D+2.")
    return (Code(dice=dice, flat=flat) if end else None), typed[end:]


def explode(die: Die) -> tuple[int, ...]:
    faces = [die()]
    while faces[-1] == 6:
        faces.append(die())
    return tuple(faces)


def throw(code: Code, die: Die, *, one_counts: bool = False) -> Throw:
    wild = explode(die) if code.dice else ()
    others = tuple([die() for _ in range(code.dice - 1)])
    return Throw(code=code, wild=wild, others=others, one_counts=one_counts)


def with_bonus(thrown: Throw, bonus: Code, die: Die) -> Throw:
    """The throw as if the bonus had been in the pool from the start."""
    code = check_size(thrown.code + bonus)
    wild = thrown.wild or (explode(die) if code.dice else ())
    more = tuple(die() for _ in range(code.dice - 1 - len(thrown.others)))
    return replace(thrown, code=code, wild=wild, others=thrown.others + more)


def with_character_point(thrown: Throw, die: Die) -> Throw:
    return replace(thrown, cp_dice=(*thrown.cp_dice, explode(die)))


def show_faces(thrown: Throw) -> str:
    """The dice in the order thrown: wild 6+2 · 4 1 3 · +2."""
    groups = []
    if thrown.wild:
        groups.append(f"wild {'+'.join(map(str, thrown.wild))}")
    if thrown.others:
        groups.append(" ".join(map(str, thrown.others)))
    for faces in thrown.cp_dice:
        groups.append(f"CP {'+'.join(map(str, faces))}")
    if thrown.code.flat:
        groups.append(f"{thrown.code.flat:+}")
    return " · ".join(groups) or "no dice"
