"""Speed, terrain, weight and capacity."""

from fractions import Fraction
from math import ceil

from bot.rules.book import Book
from bot.rules.cells import LEVELS
from bot.rules.clock import HOUR, YEAR
from bot.rules.difficulty import HEROIC, Difficulty, at_level, band
from bot.rules.droid import Droid, Load
from bot.rules.refusal import Refusal
from bot.rules.sheet import Drive, DriveKind, Sheet
from bot.rules.values import replace
from bot.rules.wording import listed

ROLLS = "movement rolls"
RUNNING = "running"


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


def movement_skill(book: Book, sheet: Sheet) -> str:
    own = (book.peek(ROLLS, _kind(drive), "own skill") for drive in sheet.drives if drive.move)
    held = [skill for name in (*own, RUNNING) if (skill := sheet.skill(name))]
    return max(held, key=sheet.code).name if held else RUNNING


def ground_difficulty(
    book: Book, sheet: Sheet, ground: Difficulty
) -> tuple[Difficulty | None, DriveKind]:
    """On the drive that takes the ground best. None where that needs no roll."""
    kinds = [_kind(drive) for drive in sheet.drives if drive.move]
    if not kinds:
        raise Refusal("A droid with Move 0 makes no movement rolls. It has to be carried.")
    for kind in kinds:
        if book.text(ROLLS, kind, "needs a roll") == "no":
            return None, kind
    shifts = {
        it: book.number(ROLLS, it, "harder") - book.number(ROLLS, it, "easier") for it in kinds
    }
    best = min(shifts, key=shifts.__getitem__)
    return _shifted(book, ground, shifts[best]), best


def _shifted(book: Book, ground: Difficulty, levels: int) -> Difficulty:
    """A number keeps its place within its band."""
    level = ground.level
    if level is None:
        level = LEVELS.index(band(book, ground.target) or LEVELS[0])
    taken = max(0, level + levels)
    if taken == level:
        return ground
    named = at_level(book, taken)
    target = named.target + max(0, ground.target - at_level(book, level).target)
    if level < HEROIC:
        target = min(target, at_level(book, taken + 1).target - 1)
    return named if target <= named.target else Difficulty(target=target)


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
