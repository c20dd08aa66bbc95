"""Making buttons last. A short call rides in the button; any other is stored as an offer."""

from dataclasses import replace

from pydantic import TypeAdapter

from bot.engine.actions import Outdated
from bot.engine.scene import Scene
from bot.model.calls import Call
from bot.model.cards import Button, Card
from bot.rules.refusal import Refusal
from db import stored_buttons

OFFER = "offer"
MAX_ENCODED = 100

_STORED = TypeAdapter(list[tuple[Call, bool]])


def bind(scene: Scene, card: Card, made: list[stored_buttons.Offer]) -> Card:
    """The card with every call short enough to send. Its offer, if any, is added to `made`."""
    stored: list[tuple[Call, bool]] = []
    token = scene.chance.token() if card.buttons or card.menu or card.form else ""

    def shorten(call: Call, once: bool) -> Call:
        if not once and len(call.encode()) <= MAX_ENCODED:
            return call
        stored.append((call, once))
        return Call(action=OFFER, arguments={"offer": token, "choice": len(stored) - 1})

    def bound(button: Button) -> Button:
        return replace(button, call=shorten(button.call, button.once), once=False)

    if not token:
        return card
    card = replace(
        card,
        buttons=[bound(button) for button in card.buttons],
        menu=[bound(option) for option in card.menu],
        form=card.form and replace(card.form, call=shorten(card.form.call, once=False)),
    )
    if stored:
        assert scene.member, "a timer's buttons are for anyone, so they can't be stored"
        campaign_id = scene.campaign.id if scene.working else None
        calls = _STORED.dump_json(stored).decode()
        made.append(
            stored_buttons.Offer(token, campaign_id, scene.member.user_id, calls, scene.real_now)
        )
    return card


async def resolve(scene: Scene, call: Call) -> Call:
    """The call that a button stands for. A once-only offer is used up in the same transaction."""
    if call.action != OFFER:
        return call
    filled = dict(call.arguments)  # what is left of these came from a form
    offer = await stored_buttons.find(scene.connection, filled.pop("offer"))
    if offer is None or offer.campaign_id != (scene.working and scene.campaign.id):
        raise Outdated("That button has expired.")
    if offer.user_id != scene.origin.member.user_id:
        raise Refusal("That button is someone else's. Give the command yourself to get your own.")
    stored, once = _STORED.validate_json(offer.calls)[int(filled.pop("choice"))]
    if once and offer.used:
        raise Refusal("That has already been done, so nothing more changed. /log shows it.")
    if once:
        scene.also.append(lambda: stored_buttons.set_used(scene.connection, offer.id, True))
    return stored.given(filled)
