"""Actions: one function for each command or button, declared with who may use it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache, cached_property, wraps
from inspect import Parameter, signature
from typing import Any, Concatenate, Generic, NamedTuple, ParamSpec

from pydantic import TypeAdapter, ValidationError, validate_call

from bot.engine.entry_types import EntryType
from bot.model.calls import Call
from bot.model.cards import Card
from bot.model.records import Request
from bot.rules.refusal import Refusal

P = ParamSpec("P")
Function = Callable[Concatenate[Any, P], Card | Awaitable[Card]]  # it takes the context first

_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


class Access(Enum):
    ANYWHERE = auto()  # needs no campaign, and changes none unless it checks for itself
    VIEW = auto()  # any member, even a benched one or in an archived campaign
    PLAY = auto()
    GM = auto()
    GM_VIEW = auto()  # a GM, even in an archived campaign

    @property
    def gm_only(self) -> bool:
        return self in (Access.GM, Access.GM_VIEW)


class Outdated(Refusal):
    """A button or a request from an older release, whose call no longer fits its action."""


class Review(NamedTuple):
    """The buttons of a request that the GM may want to look into before saying yes."""

    approve: Call
    preview: Call


@dataclass(frozen=True, eq=False, kw_only=True)
class Action(EntryType, Generic[P]):
    """Calling an action makes a `Call`. The runner carries it out, now or days later."""

    function: Function[P]
    access: Access
    # Given only a droid and its required arguments, it shows a card and changes nothing.
    is_screen: bool = False
    # The screen that has its button. It is offered again if an old button no longer fits.
    shown_by: "Action[...] | None" = None
    recorded: bool = True  # its public card goes in the history even if nothing changed
    bookmarks: bool = False  # all that it saves is how far its reader has got
    # Options that the other players mustn't read. A hidden NPC's name is noticed in any option.
    private_options: tuple[str, ...] = ()
    # It reads every private scene, as an undo must, so it has to keep their secrets itself.
    sees_everything: bool = False
    review: Callable[[Request], Review] | None = None

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> Call:
        given = dict(zip((each.name for each in self.parameters), args, strict=False)) | kwargs
        # Defaults are left out, to fit more calls in a button's 100 characters.
        arguments = {
            each.name: _as_json(each.annotation, given[each.name])
            for each in self.parameters
            if each.name in given and given[each.name] != each.default
        }
        return Call(action=self.name, arguments=arguments)

    @cached_property
    def parameters(self) -> list[Parameter]:
        return list(signature(self.function).parameters.values())[1:]

    def read(self, arguments: dict[str, Any]) -> dict[str, Any]:
        """JSON arguments, turned back into the types that the function declares."""
        try:
            return self._validator(None, **arguments)
        except ValidationError:
            raise Outdated("That is from an older Droidbay, and no longer fits.") from None

    @cached_property
    def _validator(self) -> Callable[..., dict[str, Any]]:
        @wraps(self.function, assigned=("__module__", "__name__", "__qualname__"))
        def echo(_: object, **arguments: Any) -> dict[str, Any]:
            return arguments

        echo.__annotations__ = self.function.__annotations__ | {"ctx": object}
        return validate_call(echo)


def action(name: str, access: Access, **traits: Any) -> Callable[[Function[P]], Action[P]]:
    """Declare an action. Its traits are the other fields of `Action` and `EntryType`."""
    return lambda function: Action(name, function=function, access=access, **traits)


def _as_json(annotation: Any, value: object) -> object:
    return _adapter(annotation).dump_python(value, mode="json", exclude_defaults=True)
