"""A stand-in for Discord on loopback: its HTTP API, its gateway, and a member's client."""

from bot.simulator.standin.api import Fault
from bot.simulator.standin.errors import NotPossible, OutOfRange, StateUnreadable
from bot.simulator.standin.interactions import Exchange
from bot.simulator.standin.model import BOT_ID, BOT_NAME, TOKEN, Channel, Guild, Member, Message
from bot.simulator.standin.redirect import point_client_at
from bot.simulator.standin.seat import Seat
from bot.simulator.standin.service import FIRST_CHANNEL, FIRST_SERVER, StandIn

__all__ = [
    "BOT_ID",
    "BOT_NAME",
    "FIRST_CHANNEL",
    "FIRST_SERVER",
    "TOKEN",
    "Channel",
    "Exchange",
    "Fault",
    "Guild",
    "Member",
    "Message",
    "NotPossible",
    "OutOfRange",
    "Seat",
    "StandIn",
    "StateUnreadable",
    "point_client_at",
]
