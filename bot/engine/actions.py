"""Actions: one function for each command or button, declared with who may use it."""

from collections.abc import Awaitable, Callable
from enum import Enum, auto
from functools import cached_property, wraps
from inspect import isawaitable, signature
from typing import Any, Concatenate, Generic, ParamSpec

from pydantic import ValidationError, validate_call
from pydantic_core import to_jsonable_python

from bot.engine.scene import Scene
from bot.model.calls import Call
from bot.model.cards import Card
from bot.rules.refusal import Refusal, listed

P = ParamSpec("P")
Result = Card | Awaitable[Card]


class Access(Enum):
    ANYWHERE = auto()  # needs no campaign, and changes none unless it checks for itself
    VIEW = auto()  # any member, even a benched one or in an archived campaign
    PLAY = auto()
    GM = auto()
    GM_VIEW = auto()  # a GM, even in an archived campaign


GM_ONLY = (Access.GM, Access.GM_VIEW)


class Outdated(Refusal):
    """A button or a request from an older release, whose call no longer fits its action."""


class Action(Generic[P]):
    """Calling an action makes a `Call`. The runner carries it out, now or days later."""

    def __init__(
        self,
        access: Access,
        function: Callable[Concatenate[Scene, P], Result],
        screen: "Action[...] | None" = None,
        *,
        shows: bool = False,
        recorded: bool = True,
    ) -> None:
        self.name = function.__name__
        self.access = access
        self.function = function
        self.recorded = recorded
        self.screen = screen or (self if shows else None)
        self.parameters = list(signature(function).parameters.values())[1:]

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> Call:
        given = dict(zip((each.name for each in self.parameters), args, strict=False)) | kwargs
        # Defaults are left out, to fit more calls in a button's 100 characters.
        arguments = {
            each.name: to_jsonable_python(given[each.name])
            for each in self.parameters
            if each.name in given and given[each.name] != each.default
        }
        return Call(action=self.name, arguments=arguments)

    def read(self, arguments: dict[str, Any]) -> dict[str, Any]:
        """JSON arguments, turned back into the types that the function declares."""
        try:
            return self._validated(None, **arguments)
        except ValidationError:
            raise Outdated("That is from an older Droidbay, and no longer fits.") from None

    @cached_property
    def _validated(self) -> Callable[..., dict[str, Any]]:
        @wraps(self.function, assigned=("__module__", "__name__", "__qualname__"))
        def echo(_: object, **arguments: Any) -> dict[str, Any]:
            return arguments

        echo.__annotations__ = self.function.__annotations__ | {"scene": object}
        return validate_call(echo)


ACTIONS: dict[str, Action[...]] = {}


def action(
    access: Access, *, shows: bool = False, screen: Action[...] | None = None, recorded: bool = True
) -> Callable[[Callable[Concatenate[Scene, P], Result]], Action[P]]:
    """With `shows`, it changes nothing until it is given more than a droid and what it requires.

    `screen` is the action that shows its button, to be offered if that button stops fitting.
    A public card goes in the history even if nothing changed, unless `recorded` is off.
    """

    def declare(function: Callable[Concatenate[Scene, P], Result]) -> Action[P]:
        declared = Action(access, function, screen, shows=shows, recorded=recorded)
        if ACTIONS.setdefault(declared.name, declared) is not declared:
            raise ValueError(f"Two actions are called {declared.name}")
        return declared

    return declare


async def perform(scene: Scene, call: Call) -> Card:
    """Rights are checked here, so they are checked again at every button."""
    if call.action not in ACTIONS:
        raise Outdated("That is from an older Droidbay, and no longer works.")
    found = ACTIONS[call.action]
    check_access(scene, found.access)
    result = found.function(scene, **found.read(call.arguments))
    return await result if isawaitable(result) else result


def check_access(scene: Scene, access: Access) -> None:
    if access is Access.ANYWHERE:
        return
    me = scene.me
    if access in GM_ONLY and not scene.is_gm:
        raise Refusal(
            f"Only the GM can do that. Ask {listed(map(str, scene.gms), 'or') or 'a GM'}."
        )
    if access in (Access.PLAY, Access.GM) and scene.campaign.archived:
        raise Refusal("This campaign is archived. Its GM can reopen it: /gm campaign archive.")
    if access is Access.PLAY and me.benched and not scene.is_gm:
        raise Refusal("The GM has benched you, so you can look but not act. Talk to the GM.")
