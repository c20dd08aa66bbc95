"""Refusals that come with a way on: which of two was meant, or an old button's screen again."""

from contextlib import suppress
from dataclasses import replace

from bot.engine.actions import ACTIONS, Outdated
from bot.game.droids.looking import show_status
from bot.game.lookup import WhichOne
from bot.model.calls import Call
from bot.model.cards import Button, Card, Tone, confirm, refusal
from bot.rules.refusal import Refusal

MOST_CHOICES = 25


def refusal_card(refused: Refusal, call: Call) -> Card:
    card = refusal(str(refused))
    if isinstance(refused, Outdated):
        screen = _screen_of(call)
        button = Button(label="Open it again" if screen else "Status", call=screen or show_status())
        way_on = "" if screen else " Give the command again."
        return replace(card, lines=(f"{refused} Nothing changed.{way_on}",), buttons=[button])
    if isinstance(refused, WhichOne):
        options = [name for name, typed in call.arguments.items() if typed == refused.typed]
        choices = list(refused.choices.items())[:MOST_CHOICES] if len(options) == 1 else []
        menu = [confirm(label, call.given({options[0]: it}), Tone.PLAIN) for label, it in choices]
        return replace(card, menu=menu, menu_hint="Which one?")
    return card


def _screen_of(call: Call) -> Call | None:
    """The call that shows a button afresh, with what can still be made out of its arguments."""
    screen = ACTIONS[call.action].screen if call.action in ACTIONS else None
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
