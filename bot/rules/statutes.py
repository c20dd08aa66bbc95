"""The Droid Statutes: what about a droid is an offence, and what each class of offence brings."""

from bot.rules.book import Book
from bot.rules.droid import Droid, LifePreservation, Offence
from bot.rules.pips import DIE
from bot.rules.sheet import Part, Sheet
from bot.rules.values import value

CLASSES = {1: "One", 2: "Two", 3: "Three", 4: "Four", 5: "Five"}

_SENTENCES = {
    1: "prison from five years to life, and the droid is destroyed",
    2: "prison for 5 to 30 years; the droid is confiscated, wiped and auctioned",
    3: "a wipe, and perhaps the droid is impounded",
    4: "a wipe",
    5: "a wipe",
}


@value
class Controlled:
    """A weapon or a program with a legal code."""

    name: str
    code: str  # F, R or X
    price: int
    weapon: bool


def controlled(book: Book, sheet: Sheet) -> list[Controlled]:
    found = [
        Controlled(name=part.name, code=code, price=_worth(book, part), weapon=True)
        for part in sheet.parts
        if part.weapon and (code := part.availability[-1:]).isalpha()
    ]
    dice: dict[str, int] = {}
    for skill in sheet.skills:
        base = skill.parent or skill.name
        dice[base] = max(dice.get(base, 0), -(-skill.pips // DIE))
    for name, count in dice.items():
        code = book.peek("skillware", name, "availability")[-1:]
        if count > 0 and code.isalpha():
            price = count * int(book.peek("skillware", name, "price") or 0)
            found.append(Controlled(name=name, code=code, price=price, weapon=False))
    return found


def unlicensed(book: Book, sheet: Sheet, permits: tuple[str, ...]) -> list[Controlled]:
    """No permit covers what is rated X."""
    return [
        each for each in controlled(book, sheet) if each.code == "X" or each.name not in permits
    ]


def offences(book: Book, droid: Droid, sheet: Sheet) -> list[Offence]:
    """The worst first. The sheet is the droid's true one."""
    found = [_offence(each) for each in unlicensed(book, sheet, droid.permits)]
    if droid.bolt is None:
        found.append(Offence(severity=5, text="no restraining bolt"))
    return sorted([*found, *droid.secrets.offences], key=lambda offence: offence.severity)


def fine_range(book: Book, severity: int) -> tuple[int, int] | None:
    row = f"class {CLASSES[severity].lower()}"
    if not book.has("fines", row):
        return None
    return book.number("fines", row, "least"), book.number("fines", row, "most")


def penalty(book: Book, severity: int) -> str:
    fine = fine_range(book, severity)
    return (f"a fine of {fine[0]:,} to {fine[1]:,}, " if fine else "") + _SENTENCES[severity]


def life_preservation(droid: Droid) -> LifePreservation:
    factory = LifePreservation.CONDITIONAL if droid.sheet.degree == 4 else LifePreservation.FULL
    return droid.secrets.life_preservation or factory


def _worth(book: Book, part: Part) -> int:
    """A factory weapon has no price of its own, so it is valued as a basic onboard blaster."""
    return part.price or book.number("costs", "factory weapon")


def _offence(each: Controlled) -> Offence:
    what = each.name if each.weapon else f"{each.name} programming"
    if each.code == "X":
        return Offence(severity=2, text=f"{what}, rated X")
    return Offence(severity=3 if each.weapon else 4, text=f"{what}, rated {each.code}, no permit")
