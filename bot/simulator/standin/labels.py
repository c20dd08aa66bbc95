"""Finding a button, an option or an input by what it says."""

from collections.abc import Iterable
from typing import TypeVar

from bot.simulator.standin.errors import NotPossible

T = TypeVar("T")


def pick(wanted: str, labelled: Iterable[tuple[str, T]], what: str) -> T:
    """The first with that label, or else the first whose label starts with it. Case is ignored."""
    key = _key(wanted)
    seen: dict[str, T] = {}
    for label, thing in labelled:
        if _key(label) == key:
            return thing
        seen.setdefault(label, thing)
    for label, thing in seen.items():
        if _key(label).startswith(key):
            return thing
    offer = f" Try: {', '.join(list(seen)[:12])}." if seen else ""
    raise NotPossible(f'There is no {what} "{wanted}" here.{offer}')


def _key(label: str) -> str:
    """No keyboard has the minus sign."""
    return label.casefold().replace("−", "-")
