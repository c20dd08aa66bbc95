"""Choosing a model: by role, and then by what each is good at."""

from bot.data.roles import roles
from bot.engine.actions import Access, action
from bot.engine.context import Context
from bot.engine.origin import Member
from bot.engine.pipeline import has_access
from bot.game.droids.acquiring import add_droid, needs_approval
from bot.game.lookup.models import all_models, find_model, model_label
from bot.game.market import market_price
from bot.game.money import can_afford
from bot.game.views.navigation import back_to
from bot.game.views.sheet import best_skills, kind_line, model_lines, move_line, prices, section
from bot.model.calls import Call
from bot.model.cards import Button, Card, Menu, Tone, link, once_only, private
from bot.model.text import bold, joined, small
from bot.rules.actors.model import Model
from bot.rules.names import pick_word
from bot.rules.refusal import Refusal
from bot.rules.sheet import show_legality


@action("choose_model", Access.PLAY, is_screen=True)
def choose_model(
    ctx: Context,
    role: str = "",
    model: str = "",
    name: str = "",
    owner: Member | None = None,
    used: bool = False,
) -> Card:
    again = choose_model(name=name, owner=owner, used=used)
    if not role:
        free = "Your first is free. " if _is_free(ctx, owner) and not owner else ""
        return private(
            "Choose a droid",
            f"{free}What should it be good at?",
            menus=[role_menu(again)],
        )
    wanted = roles()[pick_word(role, roles(), "role")]
    fitting = {it: each for it, each in all_models(ctx).items() if wanted.is_filled_by(each)}
    ranked = sorted(
        fitting,
        key=lambda it: (
            it != wanted.usual,
            needs_approval(ctx, fitting[it]),
            -wanted.pips_of(fitting[it]),
        ),
    )
    label = model if model in fitting else ranked[0]
    shown = fitting[label]
    options = [
        link(it, again.given({"role": wanted.name, "model": it}), best_skills(fitting[it].sheet, 3))
        for it in ranked
        if it != label
    ]
    here = again.given({"role": wanted.name, "model": label})
    return private(
        label,
        shown.summary,
        bold(_terms(ctx, shown, owner)),
        *section("Best at", [best_skills(shown.sheet, 4)], bullet=""),
        small(kind_line(shown.sheet), move_line(shown.sheet)),
        menus=[Menu(hint=f"{wanted.name}: other models", options=options)],
        buttons=[
            *take_button(ctx, label, name, owner, used),
            link("Whole sheet", show_model(label, here)),
            back_to(again),
        ],
    )


@action("show_model", Access.ANYWHERE, is_screen=True)
def show_model(ctx: Context, model: str, back: Call | None = None) -> Card:
    return model_card(ctx, find_model(ctx, model), back)


def model_card(ctx: Context, model: Model, back: Call | None) -> Card:
    can_take = ctx.has_campaign and has_access(ctx, Access.PLAY)
    buttons = take_button(ctx, model_label(ctx, model)) if can_take else []
    return private(
        model.name, *model_lines(model), buttons=[*buttons, *([back_to(back)] if back else [])]
    )


def role_menu(screen: Call) -> Menu:
    options = [link(it.name, screen.given({"role": it.name}), it.about) for it in roles().values()]
    return Menu(hint="Choose a role", options=options)


def take_button(
    ctx: Context, label: str, name: str = "", owner: Member | None = None, used: bool = False
) -> list[Button]:
    """Once the free droid is taken, it leads to a quote. None if that would be refused."""
    model = all_models(ctx)[label]
    if not (_is_free(ctx, owner) or _is_in_reach(ctx, model)):
        return []
    call = add_droid(label, name, owner, used)
    return [
        once_only("Take it", call) if name else Button(label="Take it", call=call, tone=Tone.GOOD)
    ]


def _is_free(ctx: Context, owner: Member | None) -> bool:
    return not ctx.me.free_droid_taken or (owner is not None and ctx.is_gm)


def _is_in_reach(ctx: Context, model: Model) -> bool:
    try:
        price = market_price(ctx, model.name, model.availability, model.list_price)
    except Refusal:
        return False
    return (model.price, model.used_price) != (None, None) and can_afford(ctx, price)


def _terms(ctx: Context, model: Model, owner: Member | None) -> str:
    if not _is_free(ctx, owner):
        out_of_reach = not _is_in_reach(ctx, model) and "⚠️ you can't buy it now"
        return joined(prices(model), show_legality(model.availability), out_of_reach)
    return "Free, with the GM's yes" if needs_approval(ctx, model) and not ctx.is_gm else "Free"
