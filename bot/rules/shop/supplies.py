"""What takes no roll: bolts, callers, oil baths, ammunition and permits."""

from collections.abc import Iterator, Sequence

from bot.rules.book import Book
from bot.rules.damage import percent_of
from bot.rules.droid import Bolt, Droid
from bot.rules.item import Item, Order, WareKind
from bot.rules.names import pick
from bot.rules.refusal import Refusal
from bot.rules.sheet import Part
from bot.rules.shop.ware import Listing, Ware
from bot.rules.statutes import unlicensed
from bot.rules.values import replace
from bot.rules.wording import listed, shortened

BOLT = "restraining bolt"
SIMPLE_CALLER = "simple caller"
ADVANCED_CALLER = "advanced caller"
# Each tub, with the largest droid that it holds, in metres.
TUBS = {"oil bath tub": 2, "speeder-scale oil bath tub": 10}


def _fixed(book: Book, name: str, kind: WareKind) -> Listing:
    return Listing(name, kind, book.list_price("costs", name))


def possessions(book: Book) -> list[Listing]:
    """What a character keeps, and no droid has fitted."""
    names = (SIMPLE_CALLER, ADVANCED_CALLER, *TUBS)
    return [_fixed(book, name, WareKind.POSSESSION) for name in names]


def at_fixed_price(book: Book, listing: Listing) -> Item:
    return Item(
        kind=listing.kind,
        name=listing.name,
        each=book.number("costs", listing.name),
        availability="1",
    )


class RestrainingBolt(Ware):
    kind = WareKind.BOLT

    def listings(self, book: Book) -> Iterator[Listing]:
        yield _fixed(book, BOLT, self.kind)

    def price(self, book: Book, listing: Listing, order: Order, droid: Droid) -> Item:
        return at_fixed_price(book, listing)

    def apply(self, book: Book, droid: Droid, item: Item) -> Droid:
        if droid.bolt:
            raise Refusal(f"{droid.name} already wears a bolt. /workshop bolt removes or pairs it.")
        return replace(droid, bolt=Bolt(paired=(item.buyer,) if item.buyer else ()))


class OilBath(Ware):
    kind = WareKind.OIL_BATH
    service = True

    def listings(self, book: Book) -> Iterator[Listing]:
        yield Listing(
            "oil bath", self.kind, book.list_price("costs", "oil bath to 1 m"), "from {}, by size"
        )

    def price(self, book: Book, listing: Listing, order: Order, droid: Droid) -> Item:
        size = droid.sheet.size or 1
        row = "to 1 m" if size <= 1 else "to 2 m" if size <= 2 else "above 2 m"
        return Item(kind=self.kind, name="oil bath", each=book.number("costs", f"oil bath {row}"))

    def apply(self, book: Book, droid: Droid, item: Item) -> Droid:
        return replace(droid, sheet=replace(droid.sheet, grit=0))

    def free_with(self, droid: Droid, owned: Sequence[Item]) -> bool:
        return any((droid.sheet.size or 1) <= TUBS.get(item.name, 0) for item in owned)

    def restart(self, book: Book, droid: Droid, now: int) -> Droid:
        again = now + book.seconds("figures", "grit hours")
        return droid if droid.grit_at is None else replace(droid, grit_at=again)


class Ammunition(Ware):
    kind = WareKind.AMMUNITION
    options = ("option",)
    service = True

    def listings(self, book: Book) -> Iterator[Listing]:
        price = book.list_price("costs", "reload")
        yield Listing(
            "reload",
            self.kind,
            price,
            "from {} a weapon",
            aliases=("ammunition", "ammo", "power pack"),
        )

    def price(self, book: Book, listing: Listing, order: Order, droid: Droid) -> Item:
        spent = [part for part in droid.sheet.parts if part.weapon and part.weapon.fired]
        if not spent:
            raise Refusal(f"None of {droid.name}'s weapons needs reloading.")
        if order.option:
            spent = [pick(order.option, [((part.name,), part) for part in spent], "spent weapon")]
        names = tuple(part.name for part in spent)
        return Item(
            kind=self.kind,
            name=shortened(f"reload for {listed(names)}", 200),
            each=sum(self._reload_price(book, part) for part in spent),
            covers=names,
        )

    def apply(self, book: Book, droid: Droid, item: Item) -> Droid:
        parts = tuple(
            replace(part, weapon=replace(part.weapon, fired=0))
            if part.weapon and part.name in item.covers
            else part
            for part in droid.sheet.parts
        )
        return replace(droid, sheet=replace(droid.sheet, parts=parts))

    def _reload_price(self, book: Book, part: Part) -> int:
        printed = (
            equipment.reload
            for equipment in book.printed.equipment.values()
            if equipment.reload and part.name.startswith(equipment.part.name)
        )
        return next(printed, None) or book.number("costs", "reload")


class Permit(Ware):
    kind = WareKind.PERMIT
    options = ("option",)
    service = True

    def listings(self, book: Book) -> Iterator[Listing]:
        yield Listing("permit", self.kind, 0, "a share of the price of what is rated F or R")

    def price(self, book: Book, listing: Listing, order: Order, droid: Droid) -> Item:
        needed = [each for each in unlicensed(book, droid.sheet, droid.permits) if each.code != "X"]
        if not needed:
            raise Refusal(
                f"{droid.name} has nothing rated F or R without a permit. None is sold for X."
            )
        if order.option:
            choices = [((each.name,), each) for each in needed]
            needed = [pick(order.option, choices, "weapon or skill that needs a permit")]
        names = tuple(each.name for each in needed)
        shares = [book.number("costs", f"{each.code.lower()} permit percent") for each in needed]
        return Item(
            kind=self.kind,
            name=shortened(f"permit for {listed(names)}", 200),
            each=sum(map(percent_of, (each.price for each in needed), shares)),
            covers=names,
        )

    def apply(self, book: Book, droid: Droid, item: Item) -> Droid:
        return replace(droid, permits=(*droid.permits, *item.covers))
