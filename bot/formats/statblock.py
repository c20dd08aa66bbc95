"""Reads a droid's stat block, as a book, a PDF, a wiki or a chat message gives it."""

import re
from collections import defaultdict

from bot.formats import figures
from bot.formats.bonuses import Targets
from bot.formats.gear import read_part, read_skill_matrix
from bot.formats.labels import Label
from bot.formats.lists import SENTENCE_END, list_items, read_abilities
from bot.formats.markup import without_markup
from bot.formats.naming import Names, read_heading
from bot.formats.outline import Section, outline
from bot.formats.reading import (
    LONGEST_PROSE,
    PLACEHOLDER_DEGREE,
    Reading,
    Remarks,
    refusing_invalid,
)
from bot.formats.skill_lists import read_skill_list
from bot.formats.skills import ListedSkill, build_skills
from bot.formats.text import BULLET, masked, one_line, unwrapped
from bot.rules.book import Book
from bot.rules.model import Model
from bot.rules.pips import read_code
from bot.rules.refusal import Refusal
from bot.rules.sheet import (
    MAX_PARTS,
    TYPE_BY_DEGREE,
    Ability,
    Attribute,
    Part,
    Sheet,
    Skill,
    SkillMatrix,
)
from bot.rules.wording import listed, quoted, shortened

MAX_BLOCK_LENGTH = 20_000


def read_statblock(text: str, book: Book) -> Reading:
    _check_length(text)
    plain = without_markup(text)
    _check_length(plain)  # spelling out ligatures can lengthen it
    with refusing_invalid():
        block = _Block(book)
        for section in outline(plain):
            block.take(section)
        return block.reading()


def _check_length(text: str) -> None:
    if len(text) > MAX_BLOCK_LENGTH:
        raise Refusal(
            f"That text has {len(text):,} characters and a stat block's limit is "
            f"{MAX_BLOCK_LENGTH:,}. Cut it down to one droid's block."
        )


class _Block:
    """Gathers the sections, since gear needs the skills and Move needs the gear."""

    def __init__(self, book: Book) -> None:
        self.book = book
        self.remarks = Remarks()
        self.heading = ""
        self.attributes: dict[Attribute, int] = {}
        self.all_others: int | None = None  # from “all stats are 1D except”
        self.listings: list[ListedSkill] = []
        self.skills_labelled = False
        self.gear: list[tuple[str, str]] = []  # each item, with the heading over it
        self.abilities: list[Ability] = []
        self.values: dict[Label, str] = defaultdict(str)
        self.leftovers: list[str] = []

    def take(self, section: Section) -> None:
        label, heading, code, body = section
        match label:
            case None:
                self.heading = body
            case Attribute():
                self.attributes[label] = self._attribute_code(label, code)
                self._take_skills(body)
            case Label.SKILLS | Label.ATTRIBUTES:
                self.all_others = read_code(code) if code else self.all_others
                self.skills_labelled |= label is Label.SKILLS
                self._take_skills(body)
            case Label.GEAR | Label.MORE_GEAR:
                self.gear += [(item, heading) for item in list_items(body, self.remarks)]
            case Label.ABILITIES | Label.MORE_ABILITIES:
                self.abilities += read_abilities(body, self.remarks)
            case Label.SUMMARY if not self.values[label]:
                self.values[label] = one_line(body).strip(f"{BULLET} ")
            case Label.UNUSED | Label.SUMMARY:
                self.remarks.note_unread(f"{heading}: {body}")
            case _:
                self._take_value(label, heading, body)

    def _attribute_code(self, attribute: Attribute, code: str) -> int:
        if code[0].isdigit():
            return read_code(code)
        corrected = "1" + code.lstrip("Il")
        self.remarks.note_oddity(
            f"{attribute.title()} is printed as {quoted(code)}, a misprint that I read as "
            f"{corrected}."
        )
        return read_code(corrected)

    def _take_skills(self, body: str) -> None:
        under = next(reversed(self.attributes), None) if self.all_others is None else None
        listings, left = read_skill_list(body, under, self.book)
        self.listings += listings
        self._leave(left)

    def _take_value(self, label: Label, heading: str, body: str) -> None:
        first, *rest = unwrapped(body) or [""]
        # A model line that wraps leaves a few capitalized words on the next.
        if label is Label.MODEL and rest and re.fullmatch(r"(?:[\w/-]++ ?){1,3}", rest[0]):
            first = f"{first} {rest.pop(0)}"
        ending = SENTENCE_END if label not in (Label.NAME, Label.MODEL, Label.MAKER) else r"\.$"
        stop = re.search(rf"{ending}|(?<=.){BULLET}", masked(first))
        value = first[: stop.start() if stop else None].strip(f"{BULLET},; ")
        label = Label.SIZE if label is Label.MORE_SIZE else label
        if label is Label.SIZE and self.values[label]:
            self.values[label] += f", {value}"
        elif self.values[label]:
            self.remarks.note_unread(f"{heading}: {value}")
        else:
            self.values[label] = value
        self._leave("\n".join([first[stop.start() :] if stop else "", *rest]))

    def _leave(self, text: str) -> None:
        if len(self.attributes) == len(Attribute) or self.all_others is not None:
            self.leftovers.append(text)
        else:
            for line in unwrapped(text):
                self.remarks.note_unread(line.lstrip(". "))

    def _skills(self, attributes: dict[Attribute, int]) -> tuple[Skill, ...]:
        """One list after the last attribute isn't that attribute's alone."""
        listings, last = self.listings, next(reversed(self.attributes), None)
        standard = filter(None, (self.book.untrained(listing.name) for listing in listings))
        mixed = self.skills_labelled or any(skill.attribute is not last for skill in standard)
        if mixed and all(listing.under is last for listing in listings):
            listings = [listing._replace(under=None) for listing in listings]
        return build_skills(listings, attributes, self.book, self.remarks)

    def _unlabelled_gear(self) -> list[str]:
        """One-line blocks give their gear as sentences after the figures, with no heading."""
        items: list[str] = []
        for text in self.leftovers:
            sentences = re.match(r"[ ;]*+[.,;]\s[^•\n]++(?:\n[^•\n]++)*+", text)
            if sentences and not self.gear:
                items += list_items(one_line(sentences[0]), self.remarks)
                text = text[sentences.end() :]
            for line in unwrapped(text):
                if line.startswith(BULLET) and not self.gear:
                    items += list_items(line, self.remarks)
                else:
                    self.remarks.note_unread(line.lstrip(". "))
        if items:
            self.remarks.note_oddity(
                f"Read as equipment, though under no heading: {listed(items)}."
            )
        return items

    def _parts(self, skills: tuple[Skill, ...]) -> tuple[list[Part], SkillMatrix | None]:
        items = [*self.gear, *((item, "Equipment") for item in self._unlabelled_gear())]
        if len(items) > MAX_PARTS + 1:  # one may be a skill matrix
            raise Refusal(f"A droid holds at most {MAX_PARTS} pieces of equipment. Remove some.")
        targets = Targets(self.book, (skill.name for skill in skills))
        parts, matrix = [], None
        for item, heading in items:
            if not matrix and (matrix := read_skill_matrix(item, self.book, self.remarks)):
                continue
            parts.append(read_part(item, targets, self.remarks, heading.capitalize()))
        return parts, matrix

    def reading(self) -> Reading:
        values, remarks = self.values, self.remarks
        labelled = Names(values[Label.MODEL], values[Label.MAKER], values[Label.NAME])
        names = read_heading(self.heading, labelled, remarks)
        about = f"{self.heading}\n{labelled.model}\nclass {values[Label.CLASS]}"
        degree = figures.read_degree(values[Label.DEGREE], about, remarks)
        prices = figures.read_cost(values[Label.COST], remarks)
        described = labelled.model if labelled.model != names.model else ""
        model = Model(
            name=names.model,
            maker=names.maker,
            summary=shortened(values[Label.SUMMARY] or described, LONGEST_PROSE),
            sheet=self._sheet(degree or PLACEHOLDER_DEGREE),
            price=prices.new,
            used_price=prices.used,
            lease=prices.yearly or 0,
            availability=figures.read_availability(values[Label.AVAILABILITY], remarks),
        )
        return remarks.attach_to(model, degree_known=degree is not None, name=names.individual)

    def _sheet(self, degree: int) -> Sheet:
        values, remarks = self.values, self.remarks
        attributes = {each: self.attributes.get(each, self.all_others or 0) for each in Attribute}
        skills = self._skills(attributes)
        parts, skill_matrix = self._parts(skills)
        kind = figures.read_type(values[Label.CLASS])
        if values[Label.CLASS] and not kind:
            remarks.note_unread(f"Class: {values[Label.CLASS]}")
        return Sheet(
            degree=degree,
            type=kind or TYPE_BY_DEGREE[degree],
            attributes=attributes,
            skills=skills,
            parts=tuple(parts),
            drives=figures.read_move(values[Label.MOVE], parts, remarks),
            abilities=tuple(self.abilities),
            matrix=figures.read_matrix(values[Label.MATRIX], remarks),
            size=figures.read_size(values[Label.SIZE], remarks),
            skill_matrix=skill_matrix,
        )
