"""/gm settings: the optional rules, whether /say is on, and the GM channel."""

from functools import partial

from bot.data.lore import technician_called
from bot.engine.actions import Access, action
from bot.engine.context import Context
from bot.engine.pipeline import perform
from bot.game.channels.gm_channel import accept_readers, gm_readers, name_readers
from bot.game.market import show_cap
from bot.game.rights import check_can_post
from bot.game.views.navigation import back_to
from bot.game.views.workers import show_terms
from bot.game.workers import named_technicians
from bot.model.campaign import Campaign, Market
from bot.model.cards import Card, Input, Menu, Tone, form_card, link, once_only, private, public
from bot.model.character import Character
from bot.model.text import channel, command, small
from bot.rules.cells import read_availability
from bot.rules.jobs.technicians import terms_of
from bot.rules.names import MAX_NAME, pick_word, read_name
from bot.rules.refusal import check_range
from bot.rules.values import replace
from bot.rules.wording import listed

WEAR_STEPS = (0, 1, 2, 3, 5)


@action("change_settings", Access.GM, is_screen=True)
def change_settings(
    ctx: Context,
    name: str = "",
    one_counts: bool | None = None,
    install_chart: bool | None = None,
    bench_time: bool | None = None,
    wear: int | None = None,
    gm_channel: int | None = None,
    no_gm_channel: bool = False,
    accepting: tuple[int, ...] = (),
    by_menu: bool = False,
    say: bool | None = None,
) -> Card:
    """`accepting` are the GM channel's other readers, whom the GM has been shown."""
    old = ctx.campaign.settings
    settings = replace(
        old,
        one_counts=old.one_counts if one_counts is None else one_counts,
        install_chart=old.install_chart if install_chart is None else install_chart,
        bench_time=old.bench_time if bench_time is None else bench_time,
        wear=old.wear if wear is None else check_range("Wear", wear, 0, 100),
        say=old.say if say is None else say,
    )
    if gm_channel:
        check_can_post(ctx, gm_channel)
        found = ctx.origin.server.channel(gm_channel)
        ctx.members.look_up([it for it in ctx.all(Character) if it.user_id in found.readers])
        others = found.readers - gm_readers(ctx)
        if others - set(accepting):
            rules = (name, one_counts, install_chart, bench_time, wear)
            anyway = change_settings(
                *rules, gm_channel, accepting=tuple(sorted(others)), by_menu=by_menu, say=say
            )
            return private(
                "⚠️ Players can read that channel",
                f"Secrets posted in {channel(gm_channel)} would leak to "
                f"{name_readers(ctx, others)}, so nothing has changed. "
                "Make it private, or name another channel.",
                buttons=[once_only("Use it anyway", anyway, Tone.BAD), back_to(change_settings())],
            )
        accept_readers(ctx, gm_channel, others | (found.administrators - gm_readers(ctx)))
    campaign = ctx.campaign
    changed = replace(
        campaign,
        name=read_name(name, "a campaign") if name else campaign.name,
        settings=settings,
        gm_channel=None if no_gm_channel else gm_channel or campaign.gm_channel,
    )
    return save_and_show(
        ctx, changed, _settings_screen(ctx, changed), by_menu=by_menu, announce=settings != old
    )


@action("rename_campaign", Access.GM)
async def rename_campaign(ctx: Context, name: str = "") -> Card:
    if name:
        return await perform(ctx, change_settings(name, by_menu=True))
    field = Input(name="name", label="Name", text=ctx.campaign.name, length=MAX_NAME, required=True)
    return form_card("Rename the campaign", rename_campaign(), field)


def _settings_screen(ctx: Context, campaign: Campaign) -> Card:
    rules, secrets_to, server = campaign.settings, campaign.gm_channel, ctx.origin.server
    wild_one = ("removes itself and the highest die", "counts, with a complication")
    destroyed = ("a wild 1", "the optional chart")
    installs = ("at once", "after their bench time")
    change = partial(change_settings, by_menu=True)
    switches = [
        link(f"A wild 1 {wild_one[not rules.one_counts]}", change(one_counts=not rules.one_counts)),
        link(
            f"A part is destroyed by {destroyed[not rules.install_chart]}",
            change(install_chart=not rules.install_chart),
        ),
        link(
            f"Installs take effect {installs[not rules.bench_time]}",
            change(bench_time=not rules.bench_time),
        ),
        *(link(_wear(it), change(wear=it)) for it in WEAR_STEPS if it != rules.wear),
        link("Switch /say off" if rules.say else "Switch /say on", change(say=not rules.say)),
    ]
    channels = [link("No GM channel", change(no_gm_channel=True))] if secrets_to else []
    channels += (
        link(f"#{name}", change(gm_channel=each))
        for each, name in server.text_channels().items()
        if each != secrets_to and not server.is_open_to_all(each)
    )
    return private(
        f"Settings of {campaign.name}",
        f"A wild 1 {wild_one[rules.one_counts]}",
        f"A part is destroyed by {destroyed[rules.install_chart]}",
        f"Installs take effect {installs[rules.bench_time]}",
        _wear(rules.wear),
        f"{command('say')} is switched {'on' if rules.say else 'off'}",
        f"The GM's secrets go to {channel(secrets_to)}" if secrets_to else "There is no GM channel",
        small(secrets_to and "The server's owner and administrators can read any channel"),
        menus=[
            Menu(hint="Change a rule", options=switches),
            Menu(hint="A private channel for the GM", options=channels),
        ],
        buttons=[link("Rename", rename_campaign())],
    )


def _wear(hull: int) -> str:
    return f"Wear: {hull} hull at each 48-hour check" if hull else "Wear: off"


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
    return save_and_show(ctx, changed, _market_screen(ctx, market), by_menu=by_menu)


def _market_screen(ctx: Context, market: Market) -> Card:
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


def save_and_show(
    ctx: Context, changed: Campaign, screen: Card, *, by_menu: bool, announce: bool = True
) -> Card:
    """A typed change is answered in public. One from a menu changes its screen in place."""
    before = ctx.campaign
    if replace(changed, post_state=before.post_state) == before:
        return screen
    ctx.put(changed)
    news = public(screen.title, *screen.lines)
    if not by_menu:
        return news
    if announce:
        ctx.post(news)
    buttons = (*screen.buttons, back_to(ctx.registry.hooks.home("")))
    return replace(news, menus=screen.menus, buttons=buttons, in_place=True)
