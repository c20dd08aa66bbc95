"""Reads the damage, range and ammunition of a piece of gear."""

import re

from bot.formats.bonuses import CAP
from bot.formats.reading import Remarks
from bot.formats.text import CODE
from bot.rules.pips import read_code
from bot.rules.sheet import Harm, Weapon

Span = tuple[int, int]

_DAMAGE = re.compile(
    r"(?P<before>(?:(?:stun|ion) )?(?:damage|dmg):? )?(?<![\w/+–-])"
    rf"(?:(?P<strength>str(?:ength)?)(?: ?\+ ?(?P<extra>{CODE}|[0-9]{{1,2}}\b)|(?= damage))"
    rf"|(?:(?P<least>{CODE})(?: to | ?[-–] ?))?(?P<code>{CODE})|(?P<varies>variable|varies))"
    r"(?P<scale> \(?[a-z]{1,12}[ -]scale\)?)?"
    r"(?P<after>(?: (?:energy|ion|ionization|lethal|physical|stun))?(?: damage| dmg)?)\b",
    re.IGNORECASE,
)
_NUMBER = r"[0-9][0-9.,]{0,8}(?<![.,])"
_UNIT = r"(?: ?(?:kilomet(?:er|re)s?|met(?:er|re)s?|km|m)\b)"
_BANDS = rf"{_NUMBER}(?: ?[-–] ?{_NUMBER})?(?:/{_NUMBER}){{2,3}}{_UNIT}?"
_RANGE = re.compile(
    rf"(?:ranges?:? (?:of )?)?(?<![\w.,/–-])(?P<bands>{_BANDS})"
    rf"|range:? (?:of )?(?P<after>{_NUMBER}{_UNIT}?)(?= ?[,;)]|\.?$)"
    rf"|(?<![\w.,])(?P<before>{_NUMBER}{_UNIT}) range"
    r"|range: (?P<words>[^,;()]{1,60})",
    re.IGNORECASE,
)
_AMMO = re.compile(r"ammo:? ([0-9]{1,6})\b(?!,[0-9])|(?<![\w,.])([0-9]{1,6}) shots\b", re.I)
_HARMLESS = re.compile(r"armou?r|computer|database|module|program|sensor|shield|software", re.I)


def harm_named(words: str) -> Harm:
    if re.search(r"\bstun", words, re.IGNORECASE):
        return Harm.STUN
    return Harm.ION if re.search(r"\b(?:ion|ionization|demp)\b", words, re.I) else Harm.HULL


def read_weapon(text: str, name: str, remarks: Remarks) -> tuple[Weapon, list[Span]] | None:
    """The weapon that the text describes, and the number_ranges of it that were used."""
    damage = next((m for m in _DAMAGE.finditer(text) if _is_damage(m, name)), None)
    reach = _RANGE.search(text)
    if not damage and not (reach and reach["bands"] and not _HARMLESS.search(name)):
        return None
    cap, ammo = CAP.search(text), _AMMO.search(text)
    said = f"{damage['before'] or ''}{damage['after']}".lower() if damage else ""
    code = damage and (damage["code"] or damage["extra"])
    if damage and damage["least"]:
        remarks.note_oddity(f"{name} does {damage['least']} to {code}. I kept the highest.")
    if damage and damage["scale"]:
        remarks.note_oddity(f"{name} does{damage['scale']} damage. Scale isn't added to its rolls.")
    adds_strength = bool(damage and damage["strength"])
    said += " stun" if "set to stun" in text.lower() else ""
    stated = "lethal" in said or harm_named(said) is not Harm.HULL
    weapon = Weapon(
        damage=read_code(f"+{code}") if code else 0 if adds_strength else None,
        adds_strength=adds_strength,
        cap=read_code(cap[1]) if cap else None,
        harm=harm_named(said if stated else name),
        range=re.sub(" ?[-–] ?", "-", next(filter(None, reach.groups())).strip()) if reach else "",
        ammo=int(ammo[1] or ammo[2]) if ammo else None,
    )
    return weapon, [match.span() for match in (damage, reach, cap, ammo) if match]


def _is_damage(match: re.Match[str], name: str) -> bool:
    """A code is damage if it says so, or if it stands alone as the book prints a weapon's."""
    lead = match.string[max(0, match.start() - 30) : match.start()].lower()
    if re.search(r"(?:absorbs?|against|resists?|takes?|withstands?)(?: up to)? $|\+ $", lead):
        return False
    if match["before"] or match["after"] or match["strength"]:
        return True
    alone = re.fullmatch(r"[\s:,–—-]*+|.*\(", lead) and re.match(
        r" ?(?:[,;)(]|\.?$)", match.string[match.end() : match.end() + 3]
    )
    return bool(alone and match["code"]) and not _HARMLESS.search(name)
