"""/gm market: what the shop sells, and at what price."""

from functools import partial

from bot.data.lore import technician_called
from bot.engine.actions import Access, action
from bot.engine.context import Context
from bot.game.gm.options import save_and_show
from bot.game.market import show_cap
from bot.game.views.workers import show_terms
from bot.game.workers import named_technicians
from bot.model.campaign import Market
from bot.model.cards import Card, Menu, link, private
from bot.model.text import small
from bot.rules.cells import read_availability
from bot.rules.jobs.technicians import terms_of
from bot.rules.names import pick_word
from bot.rules.refusal import check_range
from bot.rules.values import replace
from bot.rules.wording import listed

PERCENTS = (50, 75, 100, 125, 150, 200)
CAPS = ("1", "2", "2,F", "3,F", "3,R", "4,R", "4,X")


@action("change_market", Access.GM, is_screen=True)
def change_market(
    ctx: Context,
    is_open: bool | None = None,
    cap: str = "",
    percent: int | None = None,
    technician: str = "",
    by_menu: bool = False,
    for_hire: bool | None = None,
) -> Card:
    """Without `for_hire`, naming a technician offers them or withdraws them."""
    market = ctx.campaign.market
    if cap:
        codes = read_availability("4,X" if cap.lower() in ("any", "none") else cap).split(",")
        rarity = int(codes[0]) if codes[0].isdigit() else 4
        market = replace(market, rarity=rarity, legality=codes[-1] * codes[-1].isalpha())
    if technician:
        name = pick_word(technician, named_technicians(ctx), "technician")
        offered = name not in market.technicians if for_hire is None else for_hire
        others = {*market.technicians} - {name}
        market = replace(market, technicians=tuple(sorted(others | {name} if offered else others)))
    if percent is not None:
        market = replace(market, percent=check_range("The percentage", percent, 1, 1000))
    market = replace(market, open=market.open if is_open is None else is_open)
    changed = replace(ctx.campaign, market=market)
    return save_and_show(ctx, changed, _screen(ctx, market), by_menu=by_menu)


def _screen(ctx: Context, market: Market) -> Card:
    change = partial(change_market, by_menu=True)
    hires = [
        link(
            f"{'Withdraw' if hired else 'Offer'} {name.title()}",
            change(technician=name, for_hire=not hired),
            known.place if (known := technician_called(name)) else "",
        )
        for name in named_technicians(ctx)
        for hired in [name in market.technicians]
    ]
    terms = {it.title(): show_terms(terms_of(ctx.book, it)) for it in market.technicians}
    return private(
        f"The market is {'open' if market.open else 'closed'}",
        f"It sells {show_cap(f'{market.rarity},{market.legality}')}.",
        f"Prices are {market.percent}% of list price.",
        f"For hire: {listed(['a technician', *(each.title() for each in market.technicians)])}.",
        *(small(f"{name} {told}") for name, told in terms.items() if told),
        menus=[
            Menu(hint="Prices", options=[link(f"{it}%", change(percent=it)) for it in PERCENTS]),
            Menu(
                hint="What it sells",
                options=[link(show_cap(it).capitalize(), change(cap=it)) for it in CAPS],
            ),
            Menu(hint="Famous technicians", options=hires),
        ],
        buttons=[link("Close it" if market.open else "Open it", change(is_open=not market.open))],
    )
