"""What screens share: the way back, and what is said when terms have gone stale."""

from bot.engine.context import Context
from bot.model.calls import Call
from bot.model.cards import Button, Card, link
from bot.rules.actors.droid import Droid
from bot.rules.values import replace


def back_to(screen: Call) -> Button:
    return Button(label="Back", call=screen, goes_back=True)


def status_button(ctx: Context, droid: Droid | None = None) -> Button:
    """Return a button to /status. On a public card, it shows each member their own view."""
    home = ctx.registry.hooks.home
    return link("Status", home(droid.id)) if droid else link("My status", home(""))


def shown_again(quote: Card) -> Card:
    """For a button whose terms are no longer today's."""
    told = "⚠️ This has changed since you saw it, so nothing was done."
    return replace(quote, lines=(told, *quote.lines))
