"""A droid's fields."""

from collections.abc import Callable
from typing import Any

from bot.engine.context import Context
from bot.game.fields.actors import ACTOR_FIELDS, PERMITS
from bot.game.fields.field import Field, as_typed, one_of
from bot.rules.actors.droid import Bolt, Droid
from bot.rules.cells import read_availability, read_factor, read_whole, read_yes_no
from bot.rules.clock import YEAR
from bot.rules.dice.pips import read_code, show_code
from bot.rules.droids import damage, power
from bot.rules.names import read_name
from bot.rules.refusal import check_range
from bot.rules.sheet import Armor, Attribute, Drive, DroidType, Matrix, Part
from bot.rules.values import MAX_PIPS, replace


def _on_sheet(name: str, read: Callable[[str], Any] = read_whole) -> Field[Droid]:
    return Field(
        lambda droid: getattr(droid.sheet, name),
        lambda _, droid, typed: replace(droid, sheet=replace(droid.sheet, **{name: read(typed)})),
    )


def _pips(layer: str, attribute: Attribute) -> Field[Droid]:
    def set_pips(_: Context, droid: Droid, typed: str) -> Droid:
        sheet = droid.sheet
        most = sheet.attributes[attribute] + sheet.traitware.get(attribute, 0)
        count = check_range("The pips", read_whole(typed), 0, most if layer == "lost" else MAX_PIPS)
        pips = getattr(sheet, layer) | {attribute: count}
        kept: Any = {each: count for each, count in pips.items() if count}
        return replace(droid, sheet=replace(droid.sheet, **{layer: kept}))

    return Field(lambda droid: getattr(droid.sheet, layer).get(attribute, 0), set_pips)


def _measure(typed: str) -> float:
    return float(read_factor(typed))


def _hull(ctx: Context, droid: Droid, typed: str) -> Droid:
    hull = check_range("The hull", read_whole(typed), 0, droid.max_hull)
    return damage.set_hull(ctx.book, droid, hull, ctx.time_of(droid))


def _max_hull(ctx: Context, droid: Droid, typed: str) -> Droid:
    most = check_range("The full hull", read_whole(typed), 1, 1000)
    return replace(
        droid, max_hull=most, hull=most if droid.hull == droid.max_hull else min(droid.hull, most)
    )


def _ic(ctx: Context, droid: Droid, typed: str) -> Droid:
    ic = check_range("The ion charge", read_whole(typed), -droid.max_ic, droid.max_ic)
    return power.set_ic(ctx.book, droid, ic, ctx.time_of(droid))


def _max_ic(ctx: Context, droid: Droid, typed: str) -> Droid:
    most = check_range("The full ion charge", read_whole(typed), 1, 1000)
    ic = most if droid.ic == droid.max_ic else droid.ic
    return power.set_ic(ctx.book, replace(droid, ic=0, max_ic=most), ic, ctx.time_of(droid))


def _move(ctx: Context, droid: Droid, typed: str) -> Droid:
    """The fastest drive takes the new Move, and no other stays above it."""
    move = read_whole(typed)
    fastest, *others = sorted(droid.sheet.drives, key=lambda drive: -drive.move) or [Drive(move=0)]
    drives = (replace(fastest, move=move), *(replace(it, move=min(it.move, move)) for it in others))
    return replace(droid, sheet=replace(droid.sheet, drives=drives))


def _armor_code(droid: Droid) -> str:
    return show_code(sum(part.armor.physical for part in droid.sheet.parts if part.armor))


def _armor(ctx: Context, droid: Droid, typed: str) -> Droid:
    """One figure for physical and energy alike, in the place of whatever armor it had."""
    pips = read_code(typed)
    bare = (replace(part, armor=None) for part in droid.sheet.parts if part.name != "armor")
    worn = [Part(name="armor", armor=Armor(physical=pips, energy=pips))] if pips else []
    return replace(droid, sheet=replace(droid.sheet, parts=(*bare, *worn)))


def _lease(ctx: Context, droid: Droid, typed: str) -> Droid:
    lease, due = read_whole(typed), droid.lease_due or ctx.time_of(droid) + YEAR
    return replace(droid, lease=lease, lease_due=due if lease else None)


def _bolt(ctx: Context, droid: Droid, typed: str) -> Droid:
    fitted = droid.bolt or Bolt(paired=(droid.owner,) if droid.owner else ())
    return replace(droid, bolt=fitted if read_yes_no(typed) else None)


def _owns_itself(ctx: Context, droid: Droid, typed: str) -> Droid:
    free = read_yes_no(typed)
    return replace(
        droid,
        owner=None if free else droid.owner or droid.player,
        is_character=free or droid.is_character,
    )


DROID_FIELDS: dict[str, Field[Droid]] = {
    "hull": Field(lambda droid: droid.hull, _hull),
    "max hull": Field(lambda droid: droid.max_hull, _max_hull),
    "ion charge": Field(lambda droid: droid.ic, _ic),
    "max ion charge": Field(lambda droid: droid.max_ic, _max_ic),
    "cp": as_typed("cp"),
    "force points": as_typed("force_points"),
    "move": Field(lambda droid: droid.sheet.move, _move),
    "armor": Field(_armor_code, _armor),
    "size": _on_sheet("size", _measure),
    "price": as_typed("price"),
    "degree": _on_sheet("degree"),
    "type": _on_sheet("type", one_of(DroidType, "type")),
    "matrix": _on_sheet("matrix", one_of(Matrix, "matrix")),
    "bolt": Field(lambda droid: droid.bolt is not None, _bolt),
    "activations": as_typed("activations"),
    "repair failures": as_typed("repair_failures"),
    "grit": _on_sheet("grit"),
    "weight": _on_sheet("weight", _measure),
    "volume": _on_sheet("volume", _measure),
    "weight capacity": _on_sheet("weight_capacity", _measure),
    "volume capacity": _on_sheet("volume_capacity", _measure),
    "model": as_typed("model", lambda typed: read_name(typed, "a model")),
    "availability": as_typed("availability", read_availability),
    "lease": Field(lambda droid: droid.lease, _lease),
    "permits": PERMITS,
    "player character": as_typed("is_character", read_yes_no),
    "owns itself": Field(lambda droid: droid.is_character and not droid.owner, _owns_itself),
    **{f"{attribute} pips lost": _pips("lost", attribute) for attribute in Attribute},
    **{f"{attribute} traitware": _pips("traitware", attribute) for attribute in Attribute},
    **ACTOR_FIELDS,
}
