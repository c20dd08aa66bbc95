"""All that the features declare. The runner is handed one, so the engine imports none of them."""

from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType
from typing import Generic, TypeVar

from bot.engine import entry_types
from bot.engine.actions import Action, Outdated
from bot.engine.entry_types import EntryType
from bot.engine.timers import Timer, Timers
from bot.model.calls import Call
from bot.model.cards import Card
from bot.model.records import Request
from bot.rules.record import Visible
from bot.rules.refusal import Refusal

S = TypeVar("S")  # the context, which is defined later because it holds a registry


@dataclass(frozen=True, kw_only=True)
class Hooks(Generic[S]):
    """What the engine needs the game to do for it."""

    apply_consequences: Callable[[S], list[str]]  # after any change; returns lines for the card
    after_command: Callable[[S, Card], None]  # just before its entry is closed
    redraw: Callable[[S], None]  # the same, for any entry: edits the cards that show its records
    request_card: Callable[[S, Request], Card]
    status_post: Callable[[S, Sequence[str]], Awaitable[Card | None]]  # given news not yet posted
    # Given those who would leave a private scene: what others would then learn, if anything.
    what_would_show: Callable[[S, Sequence[Visible]], list[str]]
    with_remedies: Callable[[S, Card, Refusal, Call], Card]  # adds buttons to a refusal
    with_way_back: Callable[[S, Action[...], Card], Card]  # and to a screen
    home: Callable[[str], Call]  # the screen that all others lead back to, for a droid or none


class Registry(Generic[S]):
    def __init__(self, declared: Iterable[object], hooks: Hooks[S]) -> None:
        found = list(dict.fromkeys((*declarations_in(entry_types), *declared)))
        self.hooks = hooks
        self.timers = Timers(each for each in found if isinstance(each, Timer))
        self._entry_types: dict[str, EntryType] = {}
        for each in found:
            if (
                isinstance(each, EntryType)
                and self._entry_types.setdefault(each.name, each) != each
            ):
                raise ValueError(f"Two declarations are called {each.name}")
        self.actions: dict[str, Action[...]] = {
            name: each for name, each in self._entry_types.items() if isinstance(each, Action)
        }

    def action_for(self, call: Call) -> Action[...]:
        if call.action not in self.actions:
            raise Outdated("That is from an older Droidbay, and no longer works.")
        return self.actions[call.action]

    def entry_type(self, name: str) -> EntryType:
        """An old entry may be of a type that is gone. It has no traits."""
        return self._entry_types.get(name) or EntryType(name)

    def entry_names(self, wanted: Callable[[EntryType], object]) -> list[str]:
        return [name for name, each in self._entry_types.items() if wanted(each)]


def declarations_in(*features: ModuleType) -> Iterator[EntryType | Timer]:
    """The actions, timers and other entry types of some modules or packages, in their order."""
    for feature in features:
        yield from (it for it in vars(feature).values() if isinstance(it, EntryType | Timer))
        for module in iter_modules(getattr(feature, "__path__", ()), f"{feature.__name__}."):
            yield from declarations_in(import_module(module.name))
