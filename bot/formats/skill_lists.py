"""Finds the skills in the text that follows an attribute."""

import re

from bot.formats.reading import LONGEST_NAME
from bot.formats.skills import ListedSkill
from bot.formats.text import BULLET, CODE, masked, one_line
from bot.rules.book import Book
from bot.rules.pips import read_code
from bot.rules.sheet import Attribute

_MOST_WORDS = 5  # in a skill that isn't a standard one; more is a sentence

# A code in brackets shows as 2 to 6 hidden characters. One before these words is an effect.
_RATING = re.compile(
    rf"(?<![0-9+/])(?<!\+ )(?<! -)(?P<code>{CODE})"
    r"(?! (?:against|bonus|damage|for|of|stun|to|when)\b)"
    r"(?: ?(?P<aside>\(\0{4,}+\))(?=\s*+(?:[,;.•]|$)))?|\((?P<bracketed>\0{2,6})\)",
    re.IGNORECASE | re.MULTILINE,
)
_BREAK = re.compile(rf"[,;{BULLET}]|(?<![.\s])[.!?]\s|(?<=\0\))\s*+\n")
_ADVANCED = re.compile(r"[(\[](?:a|adv\.?|advanced)[)\]]", re.IGNORECASE)
_SPECIALIZED = re.compile(r"\((?:s|sp|spec)\.?\)|^s:", re.IGNORECASE)
_NAME = re.compile(r"[^\W_](?:[\w /&'’.-]*+)(?:: [\w /&'’.:\"“”()-]++)?")


def read_skill_list(
    text: str, under: Attribute | None, book: Book
) -> tuple[list[ListedSkill], str]:
    """The skills, and the text that is left."""
    hidden = masked(text)
    if wrapped := re.match(r"[\s:]*+[(\[](\0{4,}+)[)\]]", hidden):
        text = f"{text[slice(*wrapped.span(1))]}; {text[wrapped.end() :]}"
        hidden = masked(text)
    found: list[ListedSkill] = []
    left: list[str] = []
    used = seen = 0
    for rating in _RATING.finditer(hidden):
        breaks = [cut.end() for cut in _BREAK.finditer(hidden, seen, rating.start())]
        start, seen = max([seen, *breaks]), rating.end()
        start += _clutter_length(text[start : rating.start()], book)
        code = text[slice(*rating.span("code" if rating["code"] else "bracketed"))]
        listing = _listing(text[start : rating.start()], code, under, found, book)
        if listing and (rating["code"] or _belongs(listing, book)):
            found.append(listing)
            left.append(text[used:start])
            used = rating.end()
            if rating["aside"]:
                aside = text[slice(*rating.span("aside"))]
                special = _specializations(aside[1:-1], listing, book)
                found += special
                left.append("" if special else f"{listing.name} {aside}")
    unused = [piece for piece in left if any(letter.isalnum() for letter in piece)]
    return found, "\n".join([text[used:], *(f"\n{piece}" for piece in unused)])


def _clutter_length(name: str, book: Book) -> int:
    """The length of any stray lines before a standard skill's name."""
    before, _, last = name.rstrip().rpartition("\n")
    whole, alone = (_spelled(words, book).partition(":")[0] for words in (name, last))
    if book.has("skillware", whole) or not book.has("skillware", alone):
        return 0
    return len(before) if last.lstrip()[:1].isupper() or "\n\n" in name.strip() else 0


def _spelled(written: str, book: Book) -> str:
    name = one_line(_SPECIALIZED.sub("", _ADVANCED.sub("", written))).strip(" .:=-–—")
    name = re.sub(r" ?/ ?", "/", re.sub(r"(?i)^(?:and|skills?:) ", "", name))
    if ":" not in name:
        name = re.sub(r" ?\(([^()]++)\)$| [-–—] (.++)", r": \1\2", name, count=1)
    return book.skill_name(name)


def _listing(
    written: str, code: str, under: Attribute | None, earlier: list[ListedSkill], book: Book
) -> ListedSkill | None:
    name, advanced = _spelled(written, book), bool(_ADVANCED.search(written))
    if earlier and ":" not in name and _SPECIALIZED.search(written.strip()):
        name = f"{earlier[-1].name.partition(':')[0]}: {name}"
        advanced = earlier[-1].advanced
    if len(name) > LONGEST_NAME or not _NAME.fullmatch(name) or not re.fullmatch(CODE, code):
        return None
    if len(name.partition(":")[0].split()) > _MOST_WORDS and not book.untrained(name):
        return None
    return ListedSkill(name, read_code(code), advanced, under)


def _belongs(listing: ListedSkill, book: Book) -> bool:
    """Whether “blaster (4D)” is a skill here rather than a weapon."""
    standard = book.untrained(listing.name)
    return standard is not None and listing.under in (None, standard.attribute)


def _specializations(aside: str, skill: ListedSkill, book: Book) -> list[ListedSkill]:
    """Those in “blaster 4D (rifle 5D, pistol 6D)”, or none if the aside is something else."""
    parent = skill.name.partition(":")[0]
    found = []
    for piece in re.split("[,;]", aside):
        match = re.fullmatch(rf"([^0-9+]{{1,60}}) ({CODE})", one_line(piece))
        if not match or match[1].lower().split()[-1] in ("at", "to", "max", "maximum"):
            return []
        name = book.skill_name(f"{parent}: {match[1].rstrip(':').rpartition(':')[2]}")
        if len(name) > LONGEST_NAME:
            return []
        found.append(skill._replace(name=name, code=read_code(match[2])))
    return found
