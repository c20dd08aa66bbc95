"""Reads one line of equipment into a part."""

import re

from bot.formats.bonuses import CONDITION, MODIFIER, Targets, read_modifiers
from bot.formats.lists import NOTE_MARK, SENTENCE_END
from bot.formats.reading import LONGEST_NAME, LONGEST_PROSE, Remarks
from bot.formats.text import CODE, masked, split_outside, unquoted
from bot.formats.weapons import Span, read_weapon
from bot.rules.sheet import Armor, Bonus, Part, PartKind
from bot.rules.wording import shortened

_NAME_END = re.compile(
    rf" ?\(|:(?: |$)|{SENTENCE_END}| [-–—] |(?:^|,? )(?=[+-][0-9]|(?i:str ?\+))"
    rf"|,? (?={CODE}(?:$|,| damage| stun| ion))|, (?=(?i:ammo|damage|range)\b)"
)
_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_JUMPS = re.compile(
    rf"(?:stores )?\b([0-9]{{1,4}}|{'|'.join(_NUMBER_WORDS)}) (?:pre-?programmed )?"
    r"(?:hyperspace (?:jumps?|coordinates)|jump coordinates)",
    re.IGNORECASE | re.ASCII,
)


def read_part(item: str, targets: Targets, remarks: Remarks, unnamed: str = "Equipment") -> Part:
    item, _, aside = item.partition(f" {NOTE_MARK} ")
    cut = _NAME_END.search(item)
    name = item[: cut.start() if cut else None].strip(" ,.") or unnamed
    detail = item[cut.start() :] if cut else ""
    if len(name) > LONGEST_NAME:
        name, detail = shortened(name.partition(", ")[0], LONGEST_NAME), item
    return described_part(name, detail, targets, remarks, unquoted(aside))


def described_part(
    name: str, detail: str, targets: Targets, remarks: Remarks, aside: str = ""
) -> Part:
    """A part with the effects that its description gives, and the rest of that as its note."""
    if max(len(detail), len(aside)) > LONGEST_PROSE:
        remarks.note_oddity(
            f"The description of {name} is cut short at {LONGEST_PROSE:,} characters."
        )
        detail = detail[:LONGEST_PROSE]
    modifiers = list(read_modifiers(detail, name, targets))
    used = [(modifier.start, modifier.end) for modifier in modifiers]
    weapon, spans = read_weapon(_blanked(detail, used), name, remarks) or (None, [])
    used += spans
    if stored := _JUMPS.search(detail):
        used.append(stored.span())
    unused = _blanked(detail, used)
    remarks.place(aside, *(detail[start:end] for start, end in used))
    if re.search(CODE, unused) or MODIFIER.search(unused):
        remarks.note_unread(f"{name}: {_note(detail, unused, with_dice=True)}")
    bonuses = tuple(m.effect for m in modifiers if isinstance(m.effect, Bonus))
    armor = _armor(name, [m.effect for m in modifiers if isinstance(m.effect, Armor)], remarks)
    if armor and CONDITION.search(unused):
        remarks.note_oddity(
            f"The armor of {name} seems to have a condition. Here it always counts."
        )
    return Part(
        name=name,
        kind=_kind(name, bonuses),
        note=shortened("; ".join(filter(None, (_note(detail, unused), aside))), LONGEST_PROSE),
        bonuses=bonuses,
        armor=armor,
        weapon=weapon,
        jumps=_count(jumps[1]) if (jumps := stored or _JUMPS.search(name)) else 0,
    )


def qualifies(note: str) -> bool:
    """Whether words beside an effect would be read as limiting it."""
    return bool(CONDITION.search(note))


def _blanked(text: str, spans: list[Span]) -> str:
    for start, end in spans:
        text = text[:start] + " " * (end - start) + text[end:]
    return text


def _note(detail: str, unused: str, *, with_dice: bool = False) -> str:
    """The clauses that say something beyond the effects."""
    if with_dice or unused != detail:
        clauses = re.finditer(r"(?:[^,;()]|,(?=[0-9]{3}))++", detail)
        wanted = rf"{CODE}|[+-][0-9]" if with_dice else r"[^\W_]"
        kept = [c[0] for c in clauses if re.search(wanted, unused[slice(*c.span())])]
        return ", ".join(clause.strip(" .:–—") for clause in kept)
    text = re.sub(r"^[\s.,:]*+(?:[-–—] )?", "", detail).rstrip(" .")
    whole_aside = re.fullmatch(r"\(\0*+\)", masked(text))
    return "; ".join(split_outside(";", text[1:-1] if whole_aside else text))


def _armor(name: str, layers: list[Armor], remarks: Remarks) -> Armor | None:
    physical = [layer.physical for layer in layers if layer.physical] or [0]
    energy = [layer.energy for layer in layers if layer.energy] or [0]
    if len(physical) > 1 or len(energy) > 1:
        remarks.note_oddity(f"{name} gives more than one figure for its armor. I kept the first.")
    return Armor(physical=physical[0], energy=energy[0]) if layers else None


def _kind(name: str, bonuses: tuple[Bonus, ...]) -> PartKind:
    if "database" in name.lower():
        return PartKind.DATABASE
    searches = any("search" in bonus.skills for bonus in bonuses)
    return PartKind.SENSOR if searches and "sensor" in name.lower() else PartKind.GEAR


def _count(word: str) -> int:
    folded = word.casefold()
    return _NUMBER_WORDS.index(folded) + 1 if folded in _NUMBER_WORDS else int(word)
