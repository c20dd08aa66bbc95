"""/gm model: a campaign's own entries in the Datalog."""

import re
from collections.abc import Iterable
from dataclasses import replace

from bot.engine.actions import Access, action
from bot.engine.context import Context
from bot.game.lookup.actors import find_droid
from bot.game.lookup.models import all_models, find_model
from bot.game.views.sheet import production_lines, sale_line
from bot.model.cards import Button, Card, public, secret
from bot.model.records import Design
from bot.rules.actors.actor import HIDDEN
from bot.rules.actors.droid import Droid, Pricing
from bot.rules.actors.model import Model
from bot.rules.cells import read_availability, read_whole
from bot.rules.names import name_key, pick_word, read_name, read_names
from bot.rules.refusal import Refusal, check_range
from bot.rules.wording import quoted


def as_model(droid: Droid) -> Model:
    return Model(
        name=droid.model,
        sheet=droid.sheet,
        maker=droid.maker,
        price=droid.price if droid.priced is Pricing.NEW else None,
        used_price=droid.price if droid.priced is Pricing.USED else None,
        lease=droid.lease,
        availability=droid.availability,
    )


def check_new_model(ctx: Context, name: str) -> None:
    _check_name(name, all_models(ctx).values())


def save_model(ctx: Context, design: Design) -> Card:
    model = ctx.put(design).model
    lines = (sale_line(model), *production_lines(model))
    if not design.hidden:
        return public(f"{model.name} is in this campaign's Datalog", *lines)
    return secret(
        f"{model.name} is saved, for the GM alone",
        *lines,
        "Once it is published, the players can look it up and buy it.",
        buttons=[Button(label="Publish", call=change_model(model.name + HIDDEN, publish=True))],
    )


def _check_name(name: str, models: Iterable[Model]) -> None:
    taken = any(name_key(name) in map(name_key, (model.name, *model.aliases)) for model in models)
    if taken or name.lower().endswith(HIDDEN):
        raise Refusal(f"The Datalog already has a model called {name}. Pick another name.")


@action("change_model", Access.GM)
def change_model(
    ctx: Context,
    name: str,
    droid: str = "",
    price: int | None = None,
    availability: str = "",
    groups: str = "",
    materials: str = "",
    remove: bool = False,
    publish: bool = False,
) -> Card:
    if droid:
        check_new_model(ctx, name := read_name(name, "a model"))
        found = find_droid(ctx, droid)
        model = replace(as_model(found), name=name, price=found.price, used_price=None)
        model = replace(model, sheet=replace(model.sheet, lost={}, grit=0))
        design = Design(id=ctx.randomness.new_id(), model=model, hidden=True)
        ctx.ledger.clear()  # The model doesn't depend on the droid, which may be concealed.
    else:
        model = find_model(ctx, name)
        own = (design for design in ctx.all(Design) if design.model is model)
        design = next(own, None) or Design(id=ctx.randomness.new_id(), model=model)
    if remove:
        return _remove(ctx, design)
    if publish and design.hidden:
        _check_name(
            model.name, [other for shown, other in all_models(ctx).items() if shown == other.name]
        )
    model = replace(
        model,
        price=model.price if price is None else price,
        availability=read_availability(availability) if availability else model.availability,
        groups=read_names(groups, "a group") if groups else model.groups,
        materials=_read_materials(ctx, materials) if materials else model.materials,
    )
    return save_model(ctx, replace(design, model=model, hidden=design.hidden and not publish))


def _remove(ctx: Context, design: Design) -> Card:
    model = design.model
    if ctx.get(Design, design.id) is None:
        raise Refusal(f"The {model.name} is a stock model, and this campaign hasn't changed it.")
    ctx.remove(design)
    return public(
        f"This campaign's {model.name} is gone from the Datalog", "Droids made from it stay."
    )


def _read_materials(ctx: Context, typed: str) -> dict[str, int]:
    amounts: dict[str, int] = {}
    for entry in read_names(re.sub(r"(?<=[0-9]),(?=[0-9]{3}\b)", "", typed), "a material"):
        numbers = re.findall(r"-?[0-9][0-9.]*", entry)
        if len(numbers) != 1:
            raise Refusal(
                f"I can't read {quoted(entry)}. Write materials like quantum 10, rudic 4."
            )
        name = entry.replace(numbers[0], "").strip(" :=x×")
        material = pick_word(name, ctx.book.rows("materials"), "material")
        amount = check_range("An amount", read_whole(numbers[0]), 1, 1_000_000)
        amounts[material] = amounts.get(material, 0) + amount
    return amounts
