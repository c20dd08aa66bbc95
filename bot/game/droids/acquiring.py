"""/droid add: a free first droid, a purchase, or the GM's gift."""

from bot.engine.actions import Access, action
from bot.engine.consent import Consent, require
from bot.engine.origin import Member
from bot.engine.pipeline import check_access
from bot.engine.scene import Scene
from bot.game.common.lookup import find_model, model_label, read_droid_name
from bot.game.common.market import approval_note, market_price
from bot.game.common.money import balance_line, charge, check_quote
from bot.game.common.places import placed_beside
from bot.game.views import status
from bot.model.cards import Card, Tone, confirm, private
from bot.model.character import Character
from bot.model.text import credits, joined
from bot.rules.build import chassis_price
from bot.rules.clock import YEAR
from bot.rules.droid import Droid
from bot.rules.model import Model
from bot.rules.power import factory_ic, switch_on
from bot.rules.refusal import Refusal
from bot.rules.sheet import restricted
from bot.rules.values import replace


@action("add_droid", Access.PLAY)
def add_droid(
    scene: Scene,
    model: str,
    name: str,
    owner: Member | None = None,
    used: bool = False,
    quoted: int | None = None,
) -> Card:
    found = find_model(scene, model)
    droid = new_droid(scene, found, name)
    if owner and (scene.is_gm or owner.user_id != scene.me.user_id):
        check_access(scene, Access.GM)
        return welcome_droid(scene, droid, scene.members.join(owner), "A gift from the GM.")
    if not scene.me.free_droid_taken:
        if restricted(found.availability) or found.list_price > scene.book.number(
            "costs", "free droid limit"
        ):
            require(
                scene, Consent(text=f"{scene.me} asks for {_terms(found, droid)} as a free droid")
            )
        scene.put(replace(scene.me, free_droid_taken=True))
        return welcome_droid(scene, droid, scene.me, "Their one free droid.")
    if scene.terms.granted and quoted is None:
        raise Refusal("You have taken your free droid since asking. /droid add quotes this one.")
    used = used or found.price is None
    price = market_price(scene, found.name, found.availability, _price(found, used))
    balance = balance_line(scene, price)
    if quoted is None:
        return private(
            f"Buy a {'used' if used else 'new'} {found.name} for {credits(price)}?",
            f"You have had your free droid. This one would be called {droid.name}.",
            f"Its lease then costs {credits(found.lease)} a year." if found.lease else "",
            approval_note(scene, found.availability),
            balance,
            buttons=[
                confirm(
                    "Buy", add_droid(model_label(scene, found), droid.name, used=used, quoted=price)
                )
            ],
        )
    check_quote(price, quoted)
    pay_for_droid(scene, found, droid, price)
    return welcome_droid(scene, droid, scene.me, f"Bought for {credits(price)}.")


def new_droid(scene: Scene, model: Model, name: str, *, hidden: bool = False) -> Droid:
    """Make a droid that is off, has no owner, and isn't in the campaign yet."""
    book, now = scene.book, scene.now
    hull, ic = book.number("figures", "hull"), factory_ic(book, model.sheet)
    droid = Droid(
        id=scene.randomness.new_id(),
        name=read_droid_name(name),
        model=model.name,
        maker=model.maker,
        price=model.list_price or chassis_price(book, model.sheet),
        availability=model.availability,
        sheet=model.sheet,
        hull=hull,
        max_hull=hull,
        ic=ic,
        max_ic=ic,
        hidden=hidden,
        added_by=None if scene.is_gm else scene.me.id,
        grit_at=now + book.seconds("figures", "grit hours") if scene.campaign.harsh else None,
        lease=model.lease,
        lease_due=now + YEAR if model.lease else None,
    )
    scene.check_limits(droid)
    scene.check_share(Droid)
    return droid


def handed_to(scene: Scene, droid: Droid, keeper: Character) -> Droid:
    return replace(
        placed_beside(scene, droid, scene.involve(keeper)), owner=keeper.id, player=keeper.id
    )


def welcome_droid(scene: Scene, droid: Droid, keeper: Character, how: str) -> Card:
    droid = switch_on(scene.book, handed_to(scene, droid, keeper), scene.now)
    droid = scene.put(replace(droid, supervisor=keeper.id))
    return Card(
        title=f"{droid.name} joins {keeper}",
        lines=(
            f"{droid.model}. {how}",
            status.state(scene, droid),
            joined(status.hull(droid), status.charge(droid)),
            "/status shows it, /roll rolls its skills and /buy upgrades it.",
        ),
        tone=Tone.GOOD,
        portrait=droid.portrait,
    )


def pay_for_droid(scene: Scene, model: Model, droid: Droid, price: int) -> None:
    if restricted(model.availability):
        text = f"{scene.me} asks to pay {credits(price)} for {_terms(model, droid)}"
        require(scene, Consent(text=text))
    charge(scene, price)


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


def _terms(model: Model, droid: Droid) -> str:
    figures = joined(model.name, credits(model.list_price), model.availability)
    return f"{droid.name} ({figures})"
