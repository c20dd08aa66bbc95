"""What screens share: buttons that lead back, and pages."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import TypeVar

from bot.engine.context import Context
from bot.model.calls import Call
from bot.model.cards import Button, link
from bot.rules.actors.droid import Droid

T = TypeVar("T")


def back_to(screen: Call) -> Button:
    return Button(label="Back", call=screen, goes_back=True)


def status_button(ctx: Context, droid: Droid | None = None) -> Button:
    """Return a button to the droid's status or, with no droid, to that of whoever presses it."""
    home = ctx.registry.hooks.home
    return link("Status", home(droid.id)) if droid else link("My status", home(""))


def page_of(items: Sequence[T], page: int, size: int) -> tuple[Sequence[T], int, int]:
    """Return one page, its number and the page count. A number past the end gives the last page."""
    pages = max(1, ceil(len(items) / size))
    page = max(1, min(page, pages))
    return items[(page - 1) * size : page * size], page, pages


def page_buttons(page: int, more: bool, turn_to: Callable[[int], Call]) -> list[Button]:
    wanted = (("Previous", page - 1, page > 1), ("Next", page + 1, more))
    return [link(label, turn_to(to)) for label, to, shown in wanted if shown]


def page_title(title: str, page: int, pages: int) -> str:
    return f"{title} ({page}/{pages})" if pages > 1 else title
