"""The Droid Statutes: what about a droid is an offence, and what each class of offence brings."""

from collections import Counter

from bot.rules.book import Book
from bot.rules.droid import Droid, LifePreservation, Offence
from bot.rules.model import Model
from bot.rules.pips import DIE
from bot.rules.sheet import Part, Sheet
from bot.rules.values import replace, value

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


def added_to(sheet: Sheet, stock: Model | None) -> Sheet:
    """The sheet without what a stock model leaves the factory with."""
    if stock is None:
        return sheet
    spare, parts = Counter(part.name for part in stock.sheet.parts), []
    for part in sheet.parts:
        if spare[part.name] and not part.price:
            spare[part.name] -= 1
        else:
            parts.append(part)
    made = {skill.name: skill.pips for skill in stock.sheet.skills}
    matrix = stock.sheet.skill_matrix
    for skill in sheet.skills:
        if matrix and skill.name in matrix.choices:
            made[skill.name] = matrix.choices[skill.name] - stock.sheet.attributes[skill.attribute]
    # Practice at a factory skill is no new program.
    skills = (
        it for it in sheet.skills if it.name not in made or it.pips - it.learned > made[it.name]
    )
    return replace(sheet, parts=tuple(parts), skills=tuple(skills))


def offences(book: Book, droid: Droid, sheet: Sheet, stock: Model | None = None) -> list[Offence]:
    """The worst first. A stock model's own rating answers for what it was made with."""
    found = [_offence(each) for each in unlicensed(book, added_to(sheet, stock), droid.permits)]
    if stock and droid.availability.endswith("X"):
        found.insert(0, Offence(severity=2, text=f"the {stock.name} is a model rated X"))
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
