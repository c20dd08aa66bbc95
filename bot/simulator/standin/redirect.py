"""Pointing an unmodified discord.py at the stand-in, in place of Discord."""

from collections.abc import Callable

from discord import Asset
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

API = "/api/v10"
GATEWAY = "/gateway"


def gateway_address(address: str) -> URL:
    return URL(address).with_scheme("ws").with_path(GATEWAY)


def point_client_at(address: str) -> Callable[[], None]:
    """Redirect every client in this process, and return the function that undoes it."""
    before = Route.BASE, DiscordWebSocket.DEFAULT_GATEWAY, Asset.BASE
    Route.BASE = address + API
    DiscordWebSocket.DEFAULT_GATEWAY = gateway_address(address)
    Asset.BASE = address

    def undo() -> None:
        Route.BASE, DiscordWebSocket.DEFAULT_GATEWAY, Asset.BASE = before

    return undo
