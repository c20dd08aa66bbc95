"""How long a request waits, and whether anyone can be expected to answer it."""

from bot.engine.scene import Scene
from bot.model.character import Character
from bot.model.records import Request


def reminder_time(scene: Scene) -> int:
    return scene.real_now + scene.book.seconds("figures", "reminder hours")


def lapse_time(scene: Scene) -> int:
    return scene.real_now + scene.book.seconds("figures", "lapse hours")


def is_in_play(player: Character) -> bool:
    return not (player.benched or player.left_server)


def is_awaited(scene: Scene, request: Request) -> bool:
    """One for a player who is out of play stays, since the GM can answer it or they may return."""
    addressee = scene.get(Character, request.addressee)
    return addressee is None or is_in_play(addressee)
