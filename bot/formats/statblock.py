"""Reads a droid's stat block, as a book, a PDF, a wiki or a chat message gives it."""

from bot.formats import figures
from bot.formats.block import Block, read_block
from bot.formats.labels import Label
from bot.formats.naming import Names, read_heading
from bot.formats.points import take_points
from bot.formats.reading import LONGEST_PROSE, PLACEHOLDER_DEGREE, Reading, refusing_invalid
from bot.formats.skill_matrix import read_skill_matrix
from bot.formats.skills import build_skills
from bot.rules.actors.model import Model
from bot.rules.book import Book
from bot.rules.droids.movement import moves_in_space
from bot.rules.sheet import TYPE_BY_DEGREE, Sheet, SkillMatrix
from bot.rules.wording import shortened


def read_statblock(text: str, book: Book) -> Reading:
    with refusing_invalid():
        return droid_from(read_block(text, book, "droid"))


def droid_from(block: Block) -> Reading:
    values, remarks = block.values, block.remarks
    labelled = Names(values[Label.MODEL], values[Label.MAKER], values[Label.NAME])
    names = read_heading(block.heading, labelled, remarks)
    degree = stated_degree(block)
    prices = figures.read_cost(values[Label.COST], remarks)
    described = labelled.model if labelled.model != names.model else ""
    points = take_points(block)
    model = Model(
        name=names.model,
        maker=names.maker,
        summary=shortened(values[Label.SUMMARY] or described, LONGEST_PROSE),
        sheet=_sheet(block, degree or PLACEHOLDER_DEGREE),
        price=prices.new,
        used_price=prices.used,
        lease=prices.yearly or 0,
        availability=figures.read_availability(values[Label.AVAILABILITY], remarks),
    )
    return remarks.attach_to(
        model, degree_known=degree is not None, name=names.individual, points=points
    )


def stated_degree(block: Block) -> int | None:
    values = block.values
    about = f"{block.heading}\n{values[Label.MODEL]}\nclass {values[Label.CLASS]}"
    return figures.read_degree(values[Label.DEGREE], about, block.remarks)


def _sheet(block: Block, degree: int) -> Sheet:
    values, remarks = block.values, block.remarks
    listings = block.skills()
    skills = build_skills(listings, block.attributes, block.book, remarks)
    skill_matrix = _take_skill_matrix(block)
    parts = block.parts(listings)
    names = [part.name for part in parts] + [ability.name for ability in block.abilities]
    in_space = moves_in_space(block.book, names)
    kind = figures.read_type(values[Label.CLASS])
    if values[Label.CLASS] and not kind:
        remarks.note_unread(f"Class: {values[Label.CLASS]}")
    return Sheet(
        degree=degree,
        type=kind or TYPE_BY_DEGREE[degree],
        attributes=block.attributes,
        skills=skills,
        parts=parts,
        drives=figures.read_move(values[Label.MOVE], parts, remarks, in_space),
        abilities=tuple(block.abilities),
        matrix=figures.read_matrix(values[Label.MATRIX], remarks),
        size=figures.read_size(values[Label.SIZE], remarks),
        skill_matrix=skill_matrix,
    )


def _take_skill_matrix(block: Block) -> SkillMatrix | None:
    for place, (item, _) in enumerate(block.gear):
        if matrix := read_skill_matrix(item, block.book, block.remarks):
            del block.gear[place]
            return matrix
    return None
