"""A refusal comes with a way on: what was probably meant, a screen, or the game's own remedy."""

import re
from contextlib import suppress

from bot.engine.actions import Action, Outdated
from bot.engine.context import Context
from bot.model.calls import Call
from bot.model.cards import Button, Card, Menu, Tone, link, once_only, refusal
from bot.rules.names import Unknown, WhichOne
from bot.rules.refusal import Refusal
from bot.rules.values import replace

MOST_BUTTONS = 5


def refusal_card(ctx: Context, refused: Refusal, call: Call) -> Card:
    card, registry = refusal(str(refused)), ctx.registry
    if isinstance(refused, Outdated):
        screen = _screen_of(registry.actions.get(call.action), call)
        button = link("Open it again" if screen else "Status", screen or registry.hooks.home(""))
        way_on = "" if screen else " Give the command again."
        return replace(card, lines=(f"{refused} Nothing changed.{way_on}",), buttons=[button])
    if isinstance(refused, Unknown):
        guesses = _corrections(call, refused.typed, {name: name for name in refused.close})
        card = replace(card, buttons=guesses)
    elif isinstance(refused, WhichOne):
        options = _corrections(call, refused.typed, refused.choices, refused.option)
        if refused.question and len(options) <= MOST_BUTTONS:
            card = replace(card, buttons=options, tone=Tone.WAITING)
        elif options:
            card = replace(card, menus=[Menu(hint="Which one?", options=options)])
    return registry.hooks.with_remedies(ctx, card, refused, call)


def _corrections(call: Call, typed: str, choices: dict[str, str], option: str = "") -> list[Button]:
    """The call again for each choice, with that in the place of what was typed."""
    words = re.escape(typed).replace(r"\ ", r"\s+")
    texts = {name: it for name, it in call.arguments.items() if isinstance(it, str) and typed}
    # In a post, only a roll can have been misspelt.
    for pattern in (rf"^(){words}$", rf"(\[\[\s*(?:my )?){words}", rf"(^|[\s,]){words}(?!\w)"):
        found = {name: it for name in texts if (it := re.search(pattern, texts[name], re.I))}
        if len(found) == 1 and not option:
            [(option, slip)] = found.items()
            before, after = slip.string[: slip.end(1)], slip.string[slip.end() :]
            choices = {label: before + meant + after for label, meant in choices.items()}
        if found:
            break
    again = {label: call.given({option: it}) for label, it in choices.items() if option}
    return [once_only(label, each, Tone.PLAIN) for label, each in again.items()]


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
