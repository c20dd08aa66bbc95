"""The catalog sorted for browsing, and what each kind of ware is for."""

from collections.abc import Callable, Sequence

from cachetools import LRUCache, cached

from bot.model.calls import Call
from bot.model.cards import Button, Card, Input, Menu, form_card, link, private
from bot.rules.book import Book
from bot.rules.gear.item import WareKind
from bot.rules.sheet import Attribute, DriveKind
from bot.rules.shop.catalog import listings
from bot.rules.shop.hardware import SEARCH_SENSOR
from bot.rules.shop.supplies import ADVANCED_CALLER, SIMPLE_CALLER, TUBS
from bot.rules.shop.ware import Listing, NeedsOption

_BY_KIND = {
    WareKind.TRAITWARE: "TraitWare",
    WareKind.MATRIX: "Personality",
    WareKind.DRIVE: "Drives",
    WareKind.SENSOR: "Senses",
    WareKind.BOLT: "Bolt and callers",
    WareKind.MODULE: "Modules",
    WareKind.SKILL_MATRIX: "Modules",
}
SKILL_SHELVES = tuple(attribute.title() for attribute in Attribute)
OTHER_SHELVES = {
    "Tools": "Arms, comlinks, compartments and more",
    "Weapons": "Blasters, blades and saws",
    "Senses": "Sight and hearing, or dice in search",
    "Drives": "Wheels, legs, treads or a repulsorlift",
    "Bolt and callers": "For orders that it can't refuse",
    "TraitWare": "Raises an attribute, and every skill under it",
    "Knowledge databases": "Dice in one subject, which no wipe takes",
    "Technical databases": "Dice in one trade, which no wipe takes",
    "Personality": "A matrix, from simple to complex",
    "Modules": "What only this model takes",
    "Upkeep": "Oil baths, ammunition and permits",
}
_PURPOSES = {
    WareKind.SKILLWARE: "Each datacard teaches a droid one die of the skill.",
    WareKind.TRAITWARE: "Each datacard raises the attribute by a pip, and every skill under it.",
    WareKind.DATABASE: "It adds dice to the skill, and no wipe takes it. A droid holds one.",
    WareKind.MATRIX: "It gives a droid a personality.",
    WareKind.DRIVE: "It lets a droid move.",
    WareKind.MODULE: "An add-on that only some models take.",
    WareKind.SKILL_MATRIX: "It swaps the one skill that the droid runs.",
    WareKind.BOLT: "A droid that wears one must obey a caller that is paired with it.",
    WareKind.OIL_BATH: "It clears grit.",
    WareKind.AMMUNITION: "It refills a droid's weapons.",
    WareKind.PERMIT: "It makes a weapon or a skill lawful.",
    DriveKind.LEGS: "It lets a droid walk. The GM may allow more Move for extra legs.",
    SEARCH_SENSOR: "It adds dice to search, for what it is made to detect.",
    SIMPLE_CALLER: "It sends on, off, halt and come to a droid with a restraining bolt.",
    ADVANCED_CALLER: "It sends any order to a droid with a restraining bolt.",
    **dict.fromkeys(TUBS, "Oil baths are free for droids that fit in it."),
}


def purpose(listing: Listing) -> str:
    return _PURPOSES.get(listing.name) or _PURPOSES.get(listing.kind, "")


@cached(LRUCache(16), key=lambda book: repr(book.house_rules))
def shelves(book: Book) -> dict[str, list[Listing]]:
    """What is for sale on each."""
    found: dict[str, list[Listing]] = {name: [] for name in (*SKILL_SHELVES, *OTHER_SHELVES)}
    for listing in listings(book):
        if listing.price is not None:
            found[_shelf_of(book, listing)].append(listing)
    return found


def shelf_menus(
    book: Book, fits: Callable[[Listing], object], open_shelf: Callable[[str], Call], skills: str
) -> list[Menu]:
    """SkillWare by attribute, and the other kinds. A shelf where nothing fits is left out."""
    stocked = {name: held for name, held in shelves(book).items() if any(map(fits, held))}
    by_attribute = [
        link(name, open_shelf(name), ", ".join(each.name for each in stocked[name]))
        for name in SKILL_SHELVES
        if name in stocked
    ]
    others = [
        link(it, open_shelf(it), about) for it, about in OTHER_SHELVES.items() if it in stocked
    ]
    return [
        Menu(hint=skills, options=by_attribute),
        Menu(hint="Parts and other wares", options=others),
    ]


def ask_for_option(title: str, missing: NeedsOption, call: Call, back: Sequence[Button]) -> Card:
    if not missing.choices:
        field = Input(name=missing.option, label=missing.question, length=60, required=True)
        return form_card(title, call, field)
    options = [
        link(label, call.given({missing.option: it})) for label, it in missing.choices.items()
    ]
    return private(
        title, missing.question, menus=[Menu(hint="Choose", options=options)], buttons=back
    )


def ask_for_targets(call: Call) -> Card:
    field = Input(
        name="targets", label="Detects", length=200, required=True, example="heat, motion"
    )
    return form_card("What does the sensor detect?", call, field)


def _shelf_of(book: Book, listing: Listing) -> str:
    if listing.kind in (WareKind.SKILLWARE, WareKind.DATABASE):
        attribute = book.peek("skillware", listing.subject, "attribute").title()
        return attribute if listing.kind is WareKind.SKILLWARE else f"{attribute} databases"
    if listing.kind is WareKind.EQUIPMENT:
        return "Weapons" if book.printed.equipment[listing.subject].part.weapon else "Tools"
    if listing.kind is WareKind.GEAR:
        return "Weapons" if book.peek("gear", listing.subject, "damage") else "Tools"
    if listing.name in (SIMPLE_CALLER, ADVANCED_CALLER):
        return _BY_KIND[WareKind.BOLT]
    return _BY_KIND.get(listing.kind, "Upkeep")
