"""Speed, terrain, weight and capacity."""

from fractions import Fraction
from math import ceil

from bot.rules.book import Book
from bot.rules.clock import HOUR, YEAR
from bot.rules.droid import Droid, Load
from bot.rules.refusal import Refusal
from bot.rules.sheet import Drive, DriveKind, Sheet
from bot.rules.values import replace
from bot.rules.wording import listed

# How many levels harder each drive finds rough ground; a repulsorlift ignores it.
_TERRAIN_LEVELS = {DriveKind.WHEELS: 1, DriveKind.LEGS: 0, DriveKind.TREADS: -1}


def _kind(drive: Drive) -> DriveKind:
    return drive.kind or DriveKind.LEGS


def landspeed(book: Book, move: int) -> Fraction:
    """Top speed in km/h."""
    return move * book.factor("figures", "landspeed per move")


def barred_terrain(book: Book, sheet: Sheet) -> list[str]:
    return [terrain for terrain in book.rows("terrain") if not _crossing(book, sheet, terrain)]


def journey_time(book: Book, droid: Droid, km: float, terrain: str) -> int:
    """Seconds, on the fastest drive that can cross the terrain."""
    if not droid.sheet.move:
        raise Refusal(f"{droid.name} has Move 0. Have it carried, or put it aboard a vessel.")
    drives = _crossing(book, droid.sheet, terrain)
    if not drives:
        kinds = listed(dict.fromkeys(_kind(drive) for drive in droid.sheet.drives), "or")
        raise Refusal(
            f"{droid.name} can't cross {terrain} on {kinds}. It can ride in a vessel: /field board."
        )
    fastest = max(drive.move for drive in drives)
    speed = landspeed(book, fastest) * book.factor("figures", "journey pace")
    distance = Fraction(str(km))
    if distance * HOUR > speed * YEAR:
        raise Refusal(f"That would take {droid.name} over a year. Use a vessel: /field vessel.")
    return ceil(distance / speed * HOUR)


def terrain_level(sheet: Sheet, level: int) -> tuple[int, DriveKind]:
    """The level of a movement roll on the drive that takes the ground best."""
    levels = {
        _kind(drive): max(0, level + _TERRAIN_LEVELS.get(_kind(drive), -level))
        for drive in sheet.drives
        if drive.move
    }
    if not levels:
        raise Refusal("A droid with Move 0 makes no movement rolls. It has to be carried.")
    best = min(levels, key=levels.__getitem__)
    return levels[best], best


def body(book: Book, droid: Droid) -> Load:
    """The droid's own weight and volume, estimated from its size where none is given."""
    sheet = droid.sheet
    area = (sheet.size or 1) ** 2
    weight = area * float(book.factor("figures", "tonnes per square metre"))
    volume = area * float(book.factor("figures", "volume per square metre"))
    return Load(
        name=droid.name, weight=_given(sheet.weight, weight), volume=_given(sheet.volume, volume)
    )


def capacity(book: Book, droid: Droid) -> Load:
    lifting = droid.pool(book, "lifting")
    dice = lifting.code.dice if lifting else 0
    own = body(book, droid)
    return replace(
        own,
        weight=_given(droid.sheet.weight_capacity, own.weight * dice),
        volume=_given(droid.sheet.volume_capacity, own.volume * dice),
    )


def total(loads: list[Load]) -> Load:
    return Load(
        name="load",
        weight=_given(None, sum(load.weight for load in loads)),
        volume=_given(None, sum(load.volume for load in loads)),
    )


def show_load(load: Load) -> str:
    weight = (
        f"{load.weight * 1000:.3g} kg" if load.weight < 0.9995 else f"{load.weight:,.1f} tonnes"
    )
    volume = (
        f"{load.volume * 1000:.3g} litres" if load.volume < 0.9995 else f"{load.volume:,.1f} m³"
    )
    return f"{weight}, {volume}"


def _crossing(book: Book, sheet: Sheet, terrain: str) -> list[Drive]:
    return [
        drive
        for drive in sheet.drives
        if drive.move and book.text("terrain", terrain, _kind(drive)) == "yes"
    ]


def _given(figure: float | None, estimate: float) -> float:
    """Estimates are rounded to the gram, so that a load at exactly the capacity fits."""
    return min(round(estimate, 6), 1e9) if figure is None else figure
