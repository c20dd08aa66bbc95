"""Die codes on a sheet, where three pips make a die."""

import re
from functools import lru_cache

from bot.rules.refusal import Refusal
from bot.rules.values import MAX_PIPS
from bot.rules.wording import quoted

DIE = 3

_CODE = re.compile(r"\+?([0-9]{1,3})[dw]6?(?:([+-][0-9]{1,2}))?|\+([0-9]{1,2})")


def show_code(pips: int) -> str:
    dice, rest = divmod(pips, DIE)
    return f"{dice}D+{rest}" if rest else f"{dice}D"


def show_bonus(pips: int) -> str:
    """Format a change to a code, such as +2D, +1D+1 or -2."""
    sign, size = ("-" if pips < 0 else "+"), abs(pips)
    return f"{sign}{size}" if size < DIE else sign + show_code(size).replace("+", sign)


@lru_cache(maxsize=256)
def read_code(typed: str) -> int:
    """Return the pips in a code such as 4D+2, or in a bonus such as +1D or +2."""
    if match := _CODE.fullmatch("".join(typed.lower().split())):
        dice, extra, bare = (int(part or 0) for part in match.groups())
        if 0 <= (pips := dice * DIE + extra + bare) <= MAX_PIPS:
            return pips
    raise Refusal(
        f"{quoted(typed)} isn't a die code from 0D to {show_code(MAX_PIPS)}. Write it like 4D+2."
    )
