"""The screens that show the waiting requests."""

from collections.abc import Sequence
from dataclasses import replace

from bot.engine.actions import Access, Review, action
from bot.engine.context import Context
from bot.game.requests.actions import addressee_of, answer, decline, find_request, request_card
from bot.game.views.sheet import section
from bot.model.calls import Call
from bot.model.cards import MOST_OPTIONS, Audience, Button, Card, Menu, Tone, link, private
from bot.model.records import Request
from bot.model.text import joined, moment
from bot.rules.refusal import Refusal
from bot.rules.wording import first_few, shortened

MOST_LISTED = 4


@action("show_request", Access.VIEW, is_screen=True)
def show_request(ctx: Context, request: str) -> Card:
    asked = find_request(ctx, request)
    if not ctx.is_gm and ctx.me.id not in (asked.asker, asked.addressee):
        raise Refusal(f"Only {addressee_of(ctx, asked)} can answer that request.")
    return _screen(ctx, asked)


@action("show_owed", Access.VIEW, is_screen=True)
def show_owed(ctx: Context) -> Card:
    return _queue(ctx, owed_by_me(ctx), show_owed())


@action("queue", Access.GM_VIEW, is_screen=True)
def show_queue(ctx: Context) -> Card:
    mine = (None, ctx.me.id)
    waiting = sorted(ctx.all(Request), key=lambda request: request.addressee not in mine)
    return _queue(ctx, waiting, show_queue())


def owed_by_me(ctx: Context) -> list[Request]:
    mine = (ctx.me.id, None) if ctx.is_gm else (ctx.me.id,)
    return [request for request in ctx.all(Request) if request.addressee in mine]


def request_line(request: Request) -> str:
    return f"{'🎲' if request.for_roll else '⏳'} {request.title}"


def owed_line(request: Request) -> str:
    """Return a request's line for whoever must answer it. A roll shows its skill and purpose."""
    if not request.skill:
        return request_line(request)
    skill = request.skill
    note = " ".join(request.note.split())
    return f"🎲 Roll {skill}" + (f": “{shortened(note, 30)}”" if note else "")


def review_in_private(request: Request) -> Review:
    return Review(approve=answer(request.id), preview=show_request(request.id))


def request_menu(ctx: Context, hint: str, requests: Sequence[Request]) -> Menu:
    options = [
        link(request.title, show_request(request.id), f"For {addressee_of(ctx, request)}")
        for request in requests[:MOST_OPTIONS]
    ]
    return Menu(hint=hint, options=options)


def _queue(ctx: Context, waiting: list[Request], again: Call) -> Card:
    if not waiting:
        return private("Nothing is waiting")
    first = _screen(ctx, waiting[0])
    others = waiting[1:]
    listed = first_few([request_line(request) for request in others], MOST_LISTED)
    return replace(
        first,
        lines=(*first.lines, *section("Also waiting", listed, bullet="")),
        buttons=(*first.buttons, *([link("Next request", again)] if others else [])),
        menus=[request_menu(ctx, "Open another request", others)],
    )


def _screen(ctx: Context, asked: Request) -> Card:
    card = replace(request_card(ctx, asked, ping=False), audience=Audience.PRIVATE)
    lapses = asked.lapses_at and asked.in_real_time(asked.lapses_at)
    when = joined(f"Asked {moment(asked.at)}", lapses and f"expires {moment(lapses)}")
    buttons = [button for button in card.buttons if button.call != show_request(asked.id)]
    if not (ctx.is_gm or asked.addressee == ctx.me.id):
        buttons = [Button(label="Withdraw", call=decline(asked.id), tone=Tone.BAD)]
    lines = (when, asked.private and f"🔒 {asked.private}", *card.lines)
    return replace(card, lines=lines, buttons=buttons)
