"""/datalog: the stock models and the catalog."""

from enum import StrEnum

from bot.engine.actions import Access, action
from bot.engine.scene import Scene
from bot.game.common.lookup import datalog_choices, model_name
from bot.game.views.paging import page_buttons, page_of, page_title
from bot.game.views.sheet import model_lines, part_line
from bot.model.cards import Audience, Button, Card, private
from bot.model.text import bold, joined
from bot.rules.item import WareKind
from bot.rules.model import Craft, Model
from bot.rules.names import Named, matches, name_key, pick
from bot.rules.refusal import check_range
from bot.rules.sheet import DEGREES
from bot.rules.shop.catalog import WARES, listings
from bot.rules.shop.software import skillware_price
from bot.rules.shop.ware import Listing
from bot.rules.wording import listed

PAGE = 12


class Section(StrEnum):
    DROIDS = "droids"
    SKILLWARE = "SkillWare"
    SOFTWARE = "other software"
    GEAR = "gear"


# Any other kind of ware is gear.
_SECTIONS = {
    WareKind.SKILLWARE: Section.SKILLWARE,
    WareKind.TRAITWARE: Section.SOFTWARE,
    WareKind.DATABASE: Section.SOFTWARE,
    WareKind.MATRIX: Section.SOFTWARE,
}


@action("datalog", Access.ANYWHERE, is_screen=True)
def datalog(
    scene: Scene,
    name: str = "",
    section: Section | None = None,
    degree: int | None = None,
    under: int | None = None,
    page: int = 0,
) -> Card:
    """Page 0 is a fresh look. Any other takes the place of the page before."""
    if degree is not None:
        check_range("A degree", degree, 1, 5)
    if name and section is None:
        # A droid comes first where a part of a name fits both: "probe" is the Viper.
        wares: list[Named[Model | Craft | Listing]] = [
            ((it.name, *it.aliases), it) for it in listings(scene.book)
        ]
        models = datalog_choices(scene)
        exact = [each for each in wares if name_key(name) in map(name_key, each[0])]
        name = name if matches(name, wares) else model_name(name, models)
        choices = exact or [*matches(name, models)] or [*models, *wares]
        return _entry(scene, pick(name, choices, "model or item", "/datalog alone lists them."))
    section = section or Section.DROIDS
    rows = (
        _models(scene, degree, under)
        if section is Section.DROIDS
        else _wares(scene, section, degree, under)
    )
    rows = [row for row in rows if name_key(name) in name_key(row[0])] if name else rows
    shown, at, pages = page_of(rows, page, PAGE)
    others = [
        Button(label=each[0].upper() + each[1:], call=datalog(section=each, degree=degree, page=1))
        for each in Section
        if each is not section
    ]
    return Card(
        title=page_title(f"Datalog: {section}", at, pages),
        lines=[joined(bold(title), about) for title, about in shown] or ["Nothing fits that."],
        audience=Audience.PRIVATE,
        buttons=[
            *page_buttons(at, at < pages, lambda to: datalog(name, section, degree, under, to)),
            *others,
        ],
        menu=[Button(label=title, call=datalog(title)) for title, _ in shown],
        menu_hint="Open an entry",
        replaces=page > 0,
    )


def _models(scene: Scene, degree: int | None, under: int | None) -> list[tuple[str, str]]:
    rows = []
    for (shown, *_), entry in datalog_choices(scene):
        if isinstance(entry, Craft):
            rows += [(entry.name, "a craft")] if degree is None and under is None else []
        elif degree in (None, entry.sheet.degree) and (under is None or entry.list_price <= under):
            ordinal = DEGREES[entry.sheet.degree - 1]
            rows.append((shown, joined(ordinal, f"{entry.list_price:,}", entry.availability)))
    return rows


def _wares(
    scene: Scene, section: Section, degree: int | None, under: int | None
) -> list[tuple[str, str]]:
    rows = []
    for listing in listings(scene.book):
        if listing.price is None or _SECTIONS.get(listing.kind, Section.GEAR) is not section:
            continue
        price, about = listing.price, listing.about
        if listing.kind is WareKind.SKILLWARE and degree:
            price = _skillware_price(scene, listing.subject, degree)
            about = f"{price:,} a die"
        if under is None or price <= under:
            rows.append((listing.name, joined(about, _availability(scene, listing))))
    return rows


def _entry(scene: Scene, entry: Model | Craft | Listing) -> Card:
    if isinstance(entry, Model):
        return private(entry.name, *model_lines(scene.book, entry))
    if isinstance(entry, Craft):
        price = entry.price and f"{entry.price:,} credits"
        return private(
            entry.name,
            joined(entry.maker, price, entry.availability, "a craft, which nobody can own"),
            entry.summary,
            *(f"{name}: {figure}" for name, figure in entry.figures.items()),
        )
    return private(f"{entry.name} ({entry.kind})", *_ware_lines(scene, entry))


def _ware_lines(scene: Scene, listing: Listing) -> list[str]:
    book, rating = scene.book, _availability(scene, listing)
    if not listing.about:
        return ["It can be on a sheet, but isn't for sale until the GM prices it."]
    lines = [joined(f"Credits: {listing.about}", rating and f"availability {rating}")]
    if listing.kind is WareKind.SKILLWARE:
        attribute = book.peek("skillware", listing.subject, "attribute")
        lines += [
            f"{ordinal} degree: {_skillware_price(scene, listing.subject, degree):,} a die, "
            + book.peek("skillware difficulties", attribute, ordinal)
            for degree, ordinal in enumerate(DEGREES, start=1)
        ]
    if listing.kind is WareKind.EQUIPMENT:
        equipment = book.printed.equipment[listing.subject]
        lines.append(part_line(equipment.part))
        lines.append(
            f"For droids of {equipment.min_size:g} m or more." if equipment.min_size else ""
        )
        lines += [f"option:{it.name}, {it.price:,} more. {it.note}" for it in equipment.upgrades]
    options = WARES[listing.kind].options if listing.kind in WARES else ()
    return [*lines, "/buy quotes it" + (f", and takes {listed(options)}." if options else ".")]


def _skillware_price(scene: Scene, skill: str, degree: int) -> int:
    return skillware_price(
        scene.book, skill, scene.book.peek("skillware", skill, "attribute"), degree
    )


def _availability(scene: Scene, listing: Listing) -> str:
    tables = {
        WareKind.SKILLWARE: "skillware",
        WareKind.DATABASE: "skillware",
        WareKind.EQUIPMENT: "equipment",
        WareKind.GEAR: "gear",
    }
    table = tables.get(listing.kind)
    return scene.book.peek(table, listing.subject, "availability") if table else ""
