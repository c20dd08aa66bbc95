"""A deed that belongs in one place, wherever its command was given."""

from bot.engine.notices import also_pinging
from bot.engine.scene import Scene
from bot.model.cards import Card
from bot.model.character import Character
from bot.model.records import NOWHERE, Asked
from bot.model.text import channel
from bot.rules.values import replace


def restricted_room(scene: Scene) -> int | None:
    """The scene's room, if only some can see there. A campaign may live in a private thread."""
    room = scene.ledger.room
    is_aside = room and room.restricted and room.id != scene.campaign.status_channel
    return room.id if room and is_aside else None


def pinging_in_the_open(scene: Scene, card: Card, player: Character | None) -> Card:
    """A mention would bring an outsider into a private thread."""
    return card if restricted_room(scene) else also_pinging(card, player)


def move_to_room_of(scene: Scene, asked: Asked) -> None:
    scene.ledger.move_to(asked.room or scene.ledger.room, asked.channel_id)


def told_there(scene: Scene, card: Card) -> Card:
    """After `move_to_room_of`, the card goes there too."""
    where = scene.ledger.channel_id
    if where == NOWHERE:
        return replace(card, in_place=True)
    if where == scene.origin.channel_id:
        return card
    return replace(card, apart=f"{card.title}\nIt is posted in {channel(where)}.")
