"""Refusals that come with a way on: which of two was meant, or an old button's screen again."""

from contextlib import suppress
from typing import Any

from bot.engine.actions import Action, Outdated
from bot.engine.registry import Registry
from bot.model.calls import Call
from bot.model.cards import Button, Card, Tone, confirm, refusal
from bot.rules.names import (
    candidates,
)
from bot.rules.refusal import Refusal
from bot.rules.values import replace
from bot.rules.wording import quoted

MOST_CHOICES = 25


class WhichOne(Refusal):
    """What was typed fits more than one. `choices` has the id of each, by its label."""

    def __init__(self, typed: str, choices: dict[str, str]) -> None:
        super().__init__(f"{quoted(typed)} could be {candidates(choices)}. Which?")
        self.typed, self.choices = typed, choices


def refusal_card(registry: Registry[Any], refused: Refusal, call: Call) -> Card:
    card = refusal(str(refused))
    if isinstance(refused, Outdated):
        screen = _screen_of(registry.actions.get(call.action), call)
        label = "Open it again" if screen else "Status"
        button = Button(label=label, call=screen or registry.hooks.home)
        way_on = "" if screen else " Give the command again."
        return replace(card, lines=(f"{refused} Nothing changed.{way_on}",), buttons=[button])
    if isinstance(refused, WhichOne):
        options = [name for name, typed in call.arguments.items() if typed == refused.typed]
        choices = list(refused.choices.items())[:MOST_CHOICES] if len(options) == 1 else []
        menu = [confirm(label, call.given({options[0]: it}), Tone.PLAIN) for label, it in choices]
        return replace(card, menu=menu, menu_hint="Which one?")
    return card


def _screen_of(action: Action[...] | None, call: Call) -> Call | None:
    """The call that reopens an old button's screen, with the arguments that still fit."""
    screen = action and (action.shown_by or (action if action.is_screen else None))
    if screen is None:
        return None
    known = dict(call.arguments)
    for nested in call.arguments.values():
        known = nested | known if isinstance(nested, dict) else known
    kept = {
        each.name: known[each.name]
        for each in screen.parameters
        if each.name in known and (each.default is each.empty or each.name in ("droid", "entry"))
    }
    with suppress(Outdated):
        screen.read(kept)
        return Call(action=screen.name, arguments=kept)
    return None
