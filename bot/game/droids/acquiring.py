"""/droid add: a free first droid, a purchase, or the GM's gift."""

from bot.data.roles import roles
from bot.engine.actions import Access, action
from bot.engine.approvals import Approval, require_approval
from bot.engine.context import Context
from bot.engine.origin import Member
from bot.engine.pipeline import check_access, has_access
from bot.game.droids.persona import roll_previous_owner
from bot.game.field.craft import acquire_craft
from bot.game.lookup.actors import read_droid_name
from bot.game.lookup.models import all_models, find_model, find_model_or_craft, model_label
from bot.game.market import approval_note, market_price
from bot.game.money import balance_line, can_afford, charge, check_funds, check_quote
from bot.game.places import placed_beside
from bot.game.speaking.speakers import speaker_line
from bot.game.views import status
from bot.game.views.navigation import back_to, shown_again, status_button
from bot.game.views.sheet import best_skills, kind_line, model_lines, move_line, prices, section
from bot.model.calls import Call
from bot.model.cards import Button, Card, Input, Menu, Tone, form_card, link, once_only, private
from bot.model.character import Character
from bot.model.text import bold, credits, joined, small
from bot.rules.actors.droid import Droid, Pricing
from bot.rules.actors.model import Craft, Model
from bot.rules.clock import YEAR
from bot.rules.droids.power import factory_ic, switch_on
from bot.rules.names import MAX_NAME, pick_word
from bot.rules.refusal import Refusal
from bot.rules.sheet import restricted, show_legality
from bot.rules.shop.build import chassis_price
from bot.rules.values import replace


@action("add_droid", Access.PLAY)
def add_droid(
    ctx: Context,
    model: str,
    name: str = "",
    owner: Member | None = None,
    used: bool = False,
    quoted: int | None = None,
) -> Card:
    found = find_model_or_craft(ctx, model)
    if isinstance(found, Craft):
        if used:
            raise Refusal(f"No used {found.name} is for sale. Leave out the used option.")
        return acquire_craft(ctx, found, name, owner)
    used = used or (found.price is None and found.used_price is not None)
    if not name:
        if ctx.me.free_droid_taken and not owner:  # before a name is thought up for nothing
            listed_at = _price(found, used or found.price is None)
            check_funds(ctx.me, market_price(ctx, found.name, found.availability, listed_at))
        field = Input(name="name", label="Name", length=MAX_NAME, required=True)
        again = add_droid(model_label(ctx, found), owner=owner, used=used)
        return form_card(f"Name your {found.name}", again, field)
    droid = new_droid(ctx, found, name)
    if owner and (ctx.is_gm or owner.user_id != ctx.me.user_id):
        check_access(ctx, Access.GM)
        return welcome_droid(ctx, droid, ctx.members.join(owner), "a gift from the GM", used=used)
    if not ctx.me.free_droid_taken:
        if needs_approval(ctx, found):
            require_approval(
                ctx,
                Approval(
                    text=f"{ctx.me} asks for {_describe(found, droid)} as a free droid",
                    topic="free",
                ),
            )
        ctx.put(replace(ctx.me, free_droid_taken=True))
        return welcome_droid(ctx, droid, ctx.me, "their free droid", used=used)
    if ctx.terms.granted and quoted is None:
        raise Refusal("You have taken your free droid since asking. /droid add quotes this one.")
    used = used or found.price is None
    price = market_price(ctx, found.name, found.availability, _price(found, used))
    check_funds(ctx.me, price)
    if quoted != price and not ctx.terms.granted:
        card = private(
            f"Buy a {'used' if used else 'new'} {found.name} for {credits(price)}?",
            f"You have had your free droid. This one would be called {droid.name}.",
            f"Its lease then costs {credits(found.lease)} a year." if found.lease else "",
            approval_note(ctx, found.availability),
            balance_line(ctx, price),
            buttons=[
                once_only(
                    "Buy", add_droid(model_label(ctx, found), droid.name, used=used, quoted=price)
                )
            ],
        )
        return card if quoted is None else shown_again(card)
    check_quote(price, quoted or 0)
    if used:  # repairs are a share of its price
        droid = replace(droid, price=_price(found, used), priced=Pricing.USED)
    pay_for_droid(ctx, found, droid, price)
    return welcome_droid(ctx, droid, ctx.me, f"bought for {credits(price)}", used=used)


def needs_approval(ctx: Context, model: Model) -> bool:
    """To be someone's free droid."""
    limit = ctx.book.number("costs", "free droid limit")
    return restricted(model.availability) or model.list_price > limit


def new_droid(ctx: Context, model: Model, name: str, *, hidden: bool = False) -> Droid:
    """Make a droid that is off, has no owner, and isn't in the campaign yet."""
    book, now = ctx.book, ctx.now
    hull, ic = book.number("figures", "hull"), factory_ic(book, model.sheet)
    droid = Droid(
        id=ctx.randomness.new_id(),
        name=read_droid_name(name),
        model=model.name,
        maker=model.maker,
        price=model.list_price or chassis_price(book, model.sheet),
        priced=pricing_of(model),
        availability=model.availability,
        sheet=model.sheet,
        hull=hull,
        max_hull=hull,
        ic=ic,
        max_ic=ic,
        hidden=hidden,
        added_by=None if ctx.is_gm else ctx.me.id,
        grit_at=now + book.seconds("figures", "grit hours") if ctx.campaign.harsh else None,
        lease=model.lease,
        lease_due=now + YEAR if model.lease else None,
    )
    ctx.check_limits(droid)
    ctx.check_share(Droid)
    return droid


def pricing_of(model: Model) -> Pricing:
    return Pricing.NEW if model.price else Pricing.USED if model.used_price else Pricing.ESTIMATE


def handed_to(ctx: Context, droid: Droid, keeper: Character) -> Droid:
    return replace(
        placed_beside(ctx, droid, ctx.involve(keeper)), owner=keeper.id, player=keeper.id
    )


def welcome_droid(
    ctx: Context, droid: Droid, keeper: Character, how: str, *, used: bool = False
) -> Card:
    droid = switch_on(ctx.book, handed_to(ctx, droid, keeper), ctx.now)
    droid = ctx.put(replace(droid, supervisor=keeper.id))
    past = [link("Roll its past", roll_previous_owner(droid.id))] if used else []
    return Card(
        title=f"{droid.name} joins {keeper}",
        lines=(
            f"{droid.model}, {how}",
            f"Best at {best_skills(droid.sheet, 3)}" if droid.sheet.skills else "",
            status.state(ctx, droid),
            speaker_line(ctx, keeper),
        ),
        buttons=[status_button(ctx, droid), *past],
        tone=Tone.GOOD,
        portrait=droid.portrait,
    )


def pay_for_droid(ctx: Context, model: Model, droid: Droid, price: int) -> None:
    if restricted(model.availability):
        text = f"{ctx.me} asks to pay {credits(price)} for {_describe(model, droid)}"
        require_approval(ctx, Approval(text=text, topic="restricted"))
    charge(ctx, price)


def _price(model: Model, used: bool) -> int:
    price = model.used_price if used else model.price
    if price is None:
        instead = (
            "Leave out the used option."
            if model.price is not None
            else "The GM can price it: /gm model."
        )
        raise Refusal(f"No used {model.name} is for sale. {instead}")
    return price


def _describe(model: Model, droid: Droid) -> str:
    figures = joined(model.name, credits(model.list_price), show_legality(model.availability))
    return f"{droid.name} ({figures})"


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
