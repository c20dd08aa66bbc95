"""A stand-in for Discord on loopback: its HTTP API, its gateway, and a member's client."""

from bot.table.standin.errors import NotPossible, OutOfRange, StateUnreadable
from bot.table.standin.faults import Fault
from bot.table.standin.interactions import Exchange
from bot.table.standin.model import BOT_ID, BOT_NAME, TOKEN, Channel, Guild, Member, Message
from bot.table.standin.redirect import point_client_at
from bot.table.standin.seat import Seat
from bot.table.standin.service import FIRST_CHANNEL, FIRST_SERVER, StandIn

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
