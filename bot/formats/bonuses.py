"""Reads the modifiers in a piece of gear: bonuses to rolls, and armor."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bot.formats.labels import attribute_named
from bot.formats.text import CODE
from bot.rules.book import Book
from bot.rules.pips import read_code
from bot.rules.sheet import Armor, Attribute, Bonus
from bot.rules.wording import shortened

MODIFIER = re.compile(
    rf"(?<![\w–+-])(?<!str )(?<!strength )(?:\+ ?|[-–])"
    rf"(?:{CODE}|[0-9]{{1,2}}(?![\w%/–-]|[.,][0-9]))",
    re.IGNORECASE,
)
CAP = re.compile(rf"(?:to a )?max(?:imum|\.)?:? (?:of |damage )?({CODE})", re.IGNORECASE)

_REACH = 400  # how far from a modifier its targets and its condition may run
_LONGEST_SKILL = 8  # words
_FILLER = re.compile(r"(?:(?:a|all|any|bonus|dice|for|its|on|penalty|pips?|the|to)\b ?)*+")
_ROLLS = re.compile(r"(?: ?\b(?:attempts|checks?|rolls?|skills?|tests?)\b)*+")
_JOINER = re.compile(r"(?:,? (?:and|or|&) |, |/)(?:to |all )?")
CONDITION = re.compile(r"\b(?:connected|during|if|interface|linked|only|when|while)\b", re.I)
_SCOPE_MARKS = r"[(\[)\]]|;(?! (?:but|if|only|when|while)\b)|(?<!\bvs)(?<!\bmax)\.(?: |$)"
_PROTECTIVE = re.compile(r"armou?r|chassis|housing|hull|plat(?:e|ing)|shell|shield", re.I)
_RESISTS = re.compile(r"\b(?:resist\w*+|against|vs|versus)\b.{0,30}\b(?:damage|attacks)\b")
_ARMOR_WORDS = re.compile(
    r"(?:\b(?:against|all|and|armou?r|attacks?|bonus|both|damage|energy|for|from|locations|or"
    r"|physical|protection|purposes|resist\w*+|rolls?|str|strength|to|versus|vs|when)\b|[ ./&])*+"
)


class Modifier(NamedTuple):
    effect: Bonus | Armor
    start: int
    end: int


class Targets:
    """The skills that a bonus can name: the standard ones and the droid's own."""

    def __init__(self, book: Book, own: Iterable[str]) -> None:
        self.book = book
        self.names = dict.fromkeys([*book.rows("skillware"), *own])

    def at(self, text: str, start: int) -> tuple[list[str] | Attribute, int] | None:
        """What the words at `start` name, taking as many as possible, and where they end."""
        words = list(re.finditer(r"[\w'’-]++", text[start : start + 90]))[:_LONGEST_SKILL]
        for end in (start + word.end() for word in reversed(words)):
            if named := self._named(text[start:end]):
                return named, end
        return None

    def _named(self, words: str) -> list[str] | Attribute | None:
        if (name := self.book.skill_name(words)) in self.names:
            return [name]
        if words in ("repair rolls", "repair skills"):
            return [name for name in self.names if name.endswith(" repair")]
        if words in ("medical rolls", "medical skills"):
            return [n for n in self.names if re.search("first aid|medic|bacta|injury", n)]
        return None if words == "per" else attribute_named(words)


def read_modifiers(text: str, name: str, targets: Targets) -> Iterator[Modifier]:
    """Those that are understood, each with the stretch of text that it accounts for."""
    signs = list(MODIFIER.finditer(text))
    for place, sign in enumerate(signs):
        earliest = max(signs[place - 1].end() if place else 0, sign.start() - _REACH)
        latest = signs[place + 1].start() if place + 1 < len(signs) else len(text)
        before = re.split(r"[;(]|\. ", text[earliest : sign.start()])[-1]
        after = _scope(text[sign.end() : min(latest, sign.end() + _REACH)])
        size = sign[0].lstrip("+-– ")
        # The pips of a penalty count with its dice, whether it is written -1D-1 or -1D+1.
        pips = (
            read_code(f"+{size}") if sign[0][0] == "+" else -read_code(f"+{size.replace('-', '+')}")
        )
        start, end = sign.start(), sign.end() + len(after)
        if not after.partition(",")[0].strip():  # the target comes first: “search +1D”
            after = before.rpartition(",")[2]
            start, end, before = sign.start() - len(after), sign.end(), ""
        clause = re.split("[,;]", after)[0]
        if armor := _armor(pips, clause, name):
            yield Modifier(armor, start, min(end, sign.end() + len(clause)))
        elif found := _bonus(pips, before, after.strip(" :"), targets):
            bonus, unused = found
            yield Modifier(bonus, start, max(sign.end(), end - unused))


def _scope(text: str) -> str:
    """Up to the end of the clause, past any brackets that open inside it."""
    depth = 0
    for mark in re.finditer(_SCOPE_MARKS, text):
        depth += (mark[0] in "([") - (mark[0] in ")]")
        if depth < 0 or (depth == 0 and mark[0] not in ")]"):
            return text[: mark.start()]
    return text


def _armor(pips: int, written: str, name: str) -> Armor | None:
    words = written.lower().strip(" :")
    if pips <= 0 or not _ARMOR_WORDS.fullmatch(words):
        return None
    physical, energy = "physical" in words, "energy" in words
    if physical or energy:
        return Armor(physical=pips * physical, energy=pips * energy)
    if _RESISTS.search(words) or "resist" in words or _PROTECTIVE.search(f"{name} {words}"):
        return Armor(physical=pips, energy=pips)
    return None


def _bonus(pips: int, before: str, after: str, targets: Targets) -> tuple[Bonus, int] | None:
    """The bonus, and how many of the last characters are about something else."""
    lowered = "".join(letter.lower()[0] for letter in after)  # at the same length
    opening = _past(_FILLER, lowered, 0)
    # A word or two may narrow the skill, as in “odor-based search”.
    starts = [opening + word.start() for word in re.finditer(r"\S++", lowered[opening:])][:3]
    first = next((start for start in starts if targets.at(lowered, start)), None)
    if first is None or re.search(r"against|damage|difficult|resist", lowered[:first]):
        return None
    skills: list[str] = []
    attributes: list[Attribute] = []
    end = place = first
    while found := targets.at(lowered, place):
        named, end = found[0], _past(_ROLLS, lowered, found[1])
        if isinstance(named, Attribute):
            attributes.append(named)
        else:
            skills += named
        if (place := _past(_JOINER, lowered, end)) == end:
            break
    cap = CAP.search(after, end)
    rest = after[end : cap.start() if cap else None]
    if re.match(r" ?(?:damage|difficult|to resist|(?:and|or) \w++(?: \w++)?$)", rest.lower()):
        return None
    unrelated = re.match(r",| (?:and|plus)\b", rest) and not CONDITION.search(rest)
    lead = re.sub(r"\b(?:adds?|gives?|grants?|provides?|receives?)(?: a)? $", "", before)
    conditions = (lead if CONDITION.search(lead) else "", after[opening:first])
    when = " ".join(part.strip(" ,;:[]()") for part in (*conditions, "" if unrelated else rest))
    bonus = Bonus(
        pips=pips,
        skills=tuple(dict.fromkeys(skills)),
        attributes=tuple(attributes),
        when=shortened(re.sub(r"(?:^| )(?:and|or)$", "", " ".join(when.split())), 300),
        cap=read_code(cap[1]) if cap else None,
    )
    return bonus, len(rest) if unrelated and not cap else 0


def _past(pattern: re.Pattern[str], text: str, start: int) -> int:
    match = pattern.match(text, start)
    return match.end() if match else start
