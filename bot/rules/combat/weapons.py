"""How a weapon is used: its skill, its difficulty, and the armor that stops it.

A sheet often gives only a name and a damage code. The rest is the tables' for that name.
"""

import re
from dataclasses import dataclass
from functools import lru_cache

from bot.rules.actors.actor import Actor
from bot.rules.actors.combatant import Defence, Scale
from bot.rules.book import Book
from bot.rules.dice.pips import DIE, read_code, show_code
from bot.rules.gear.counts import singular
from bot.rules.gear.tables import GEAR, MELEE, RANGED, gear_weapon
from bot.rules.names import name_key, split_words
from bot.rules.ranges import Band
from bot.rules.refusal import Refusal
from bot.rules.rolls.difficulty import Difficulty, at_level
from bot.rules.sheet import Harm, Part, Weapon
from bot.rules.values import replace
from bot.rules.wording import agreeing

FISTS = Part(name="fists", weapon=Weapon(damage=0, adds_strength=True))
ANY_OTHER = "any other"
ONBOARD = "onboard weapons"
KILL = "kill"
WIRED = "wired"
WIRING = "wired laser"
ARMS_LENGTH = 2  # metres

_RANGES = re.compile(r"([0-9]+) *[-–] *([0-9]+) */ *([0-9]+) */ *([0-9,]+)")
_REACH = re.compile(r"([0-9.]*[0-9]) *(c?m)\b")
_SCALE = re.compile(rf"\b({'|'.join(Scale)})[ -]scale", re.IGNORECASE)
_SWUNG = re.compile(
    "saw|blade|sword|knife|dagger|claw|baton|staff|pike|ax\\b|axe|weld|inject|furnace"
)
_BURNS = re.compile("weld|laser|furnace|saber|flame|arc\\b")
_SOLID = re.compile("slug|missile|rocket|grenade|bow\\b|dart|detonite|spear")
# The skill for a weapon that no table has, by a word of its name.
_SKILLS = {
    "launcher": "missile weapons",
    "missile": "missile weapons",
    "grenade": "grenade",
    "flame": "flamethrower",
    "slug": "firearms",
}


@dataclass(frozen=True)
class Handling:
    part: Part  # with whatever figures the tables add
    weapon: Weapon
    skill: str
    energy: bool
    row: str = ""  # in the table of ranged or melee weapons
    melee: bool = False
    onboard: str = ""  # its row in the table of onboard weapons
    launches: bool = False  # if so, its row is its grenade's

    @property
    def is_grenade(self) -> bool:
        """Whether it is itself the blast, and so is used up."""
        return self.skill in ("grenade", "demolitions")

    @property
    def thrown(self) -> bool:
        """Whether it lobs a blast, by hand or from a launcher."""
        return self.is_grenade or self.launches

    @property
    def defence(self) -> Defence:
        return Defence.PARRY if self.melee else Defence.DODGE


def weapons_of(book: Book, actor: Actor) -> list[Handling]:
    """The likeliest first: guns, then blades, then fists, then grenades."""
    found = [it for part in (*actor.gear, FISTS) if (it := handling_of(book, part))]
    return sorted(found, key=lambda it: (it.thrown, it.melee))


def handling_of(book: Book, part: Part) -> Handling | None:
    """As it is set and loaded now. None for what is no weapon."""
    held = _by_name(book, part)
    if held is None:
        return None
    onboard = row_for(part.name.lower(), tuple(book.rows(ONBOARD)))
    held = replace(held, onboard=onboard)
    if onboard and (skill := book.text(ONBOARD, onboard, "skill")):
        held = replace(held, skill=skill, melee=False, row="" if held.melee else held.row)
    if onboard and (grenade := book.text(ONBOARD, onboard, "grenade")):
        held = _loaded(book, held, grenade)
    return replace(held, weapon=_settings(book, held).get(held.weapon.setting, held.weapon))


def settings_of(book: Book, held: Handling) -> list[str]:
    """The last is how it was made."""
    return list(_settings(book, replace(held, weapon=held.part.weapon or held.weapon)))


def grenades(book: Book) -> list[str]:
    return [it for it in book.rows(RANGED) if book.peek(RANGED, it, "blast") and book.has(GEAR, it)]


def rounds_a_shot(book: Book, held: Handling) -> int:
    return int((held.onboard and book.text(ONBOARD, held.onboard, "rounds a shot")) or 1)


def has_stun_setting(book: Book, held: Handling) -> bool:
    """A blaster has one, unless its table says otherwise."""
    if held.weapon.harm is not Harm.HULL:
        return held.weapon.harm is Harm.STUN
    table, row = (MELEE, held.row) if held.melee else (ONBOARD, held.onboard)
    listed = book.peek(table, row, "stun setting")
    return listed == "yes" if listed else held.skill == "blaster"


def aiming_bonus(book: Book, held: Handling) -> int:
    """In pips. Only a weapon with a stock and a scope has one."""
    return book.pips(RANGED, held.row, "aiming") if book.has(RANGED, held.row) else 0


def is_straining(book: Book, weapon: Weapon) -> bool:
    """Whether its next round would be one too many on the droid's own power."""
    return weapon.setting == WIRED and weapon.fired >= book.number(WIRING, "safe rounds")


def _loaded(book: Book, held: Handling, usual: str) -> Handling:
    """A launcher with a damage of its own keeps it, and takes only the shape of the blast."""
    weapon, kinds = held.weapon, grenades(book)
    row = next((it for it in (weapon.load, held.row, usual) if it in kinds), "")
    if not row:
        return held
    if weapon.damage is None and (grenade := gear_weapon(book, row)):
        weapon = replace(weapon, damage=grenade.damage, harm=grenade.harm)
    energy = book.text(RANGED, row, "energy") == "yes"
    return replace(held, weapon=weapon, energy=energy, row=row, launches=True)


def _settings(book: Book, held: Handling) -> dict[str, Weapon]:
    weapon, most = held.weapon, held.weapon.damage or 0
    if held.onboard and (least := book.pips(ONBOARD, held.onboard, "least damage")):
        steps = (*range(least, most, DIE), most)
        return {show_code(pips): replace(weapon, damage=pips) for pips in steps}
    lethal = book.has(RANGED, held.row) and book.peek(RANGED, held.row, "stun") != "yes"
    if weapon.harm is Harm.STUN and held.skill == "blaster" and lethal:
        return {KILL: replace(weapon, harm=Harm.HULL), Harm.STUN.value: weapon}
    return {}


def _by_name(book: Book, part: Part) -> Handling | None:
    name = part.name.lower()
    listed_as = "" if part.weapon else singular(part).lower()
    weapon = gear_weapon(book, listed_as) if book.has(GEAR, listed_as) else part.weapon
    if weapon is None:
        return None
    row = row_for(name, (*book.rows(RANGED), *book.rows(MELEE)))
    if book.has(RANGED, row) and not weapon.adds_strength:
        weapon = replace(weapon, range=weapon.range or book.text(RANGED, row, "range"))
        energy = book.text(RANGED, row, "energy") == "yes"
        return Handling(part, weapon, book.text(RANGED, row, "skill"), energy, row)
    if book.has(MELEE, row):
        energy = book.text(MELEE, row, "energy") == "yes"
        return Handling(part, weapon, book.text(MELEE, row, "skill"), energy, row, melee=True)
    reach = _reach(weapon)
    if weapon.adds_strength or (reach <= ARMS_LENGTH if reach else _SWUNG.search(name)):
        skill, energy = book.text(MELEE, ANY_OTHER, "skill"), bool(_BURNS.search(name))
        return Handling(part, weapon, skill, energy, ANY_OTHER, melee=True)
    skill = next((skill for word, skill in _SKILLS.items() if word in name), "blaster")
    return Handling(part, weapon, skill, energy=not _SOLID.search(name))


def skill_for(book: Book, actor: Actor, held: Handling) -> str:
    """The wielder's specialization in it, where they have a better one."""
    words = {*split_words(held.part.name)} | {"gun"}
    words |= {"rifle"} if "carbine" in words else set()
    codes, best = actor.skill_codes, held.skill
    for name, pips in codes.items():
        skill, _, subject = name.partition(": ")
        other_row = book.has(RANGED, subject) and subject != held.row and "carbine" not in words
        fits = skill == held.skill and subject and {*split_words(subject)} <= words
        if fits and not other_row and pips > codes.get(best, 0):
            best = name
    own = book.text(ONBOARD, held.onboard, "own skill") if held.onboard else ""
    return own if own in codes and (best == held.skill or codes[own] > codes[best]) else best


def scale_of(part: Part, wielder: Scale) -> Scale:
    named = _SCALE.search(f"{part.name} {part.note}")
    return Scale(named[1].lower()) if named else wielder


def scale_gap(book: Book, weapon: Scale, target: Scale) -> int:
    """The dice by which the weapon is the larger."""
    return (book.pips("scales", weapon) - book.pips("scales", target)) // DIE


def attack_difficulty(book: Book, held: Handling, distance: Band | float) -> tuple[Difficulty, str]:
    """With the range in words, where it has one."""
    if held.melee:
        return at_level(book, book.level(MELEE, held.row, "difficulty")), ""
    if 0 < (_reach(held.weapon) or 0) <= ARMS_LENGTH:  # like a blade, it is brought to the target
        distance = Band.POINT_BLANK
    band = distance if isinstance(distance, Band) else _band_at(held, distance)
    return at_level(book, book.level("ranges", band)), f"{band} range"


def range_penalty(book: Book, held: Handling, distance: Band | float) -> int:
    """What some weapons add to the difficulty at long range."""
    if held.melee or not held.row:
        return 0
    band = distance if isinstance(distance, Band) else _band_at(held, distance)
    return int(book.text(RANGED, held.row, "at long range") or 0) if band is Band.LONG else 0


def blast_rings(book: Book, held: Handling) -> list[int]:
    """The pips of damage in each ring, from the middle out."""
    row = held.row if book.has(RANGED, held.row) else "frag grenade"
    own = held.weapon.damage or 0
    rest = [read_code(each) for each in book.text(RANGED, row, "blast").split("/") if each]
    return [own, *(min(own, pips) for pips in rest)]


def _band_at(held: Handling, metres: float) -> Band:
    ranges, reach = _RANGES.search(held.weapon.range), _reach(held.weapon)
    if reach is None:
        raise Refusal(
            f"The {agreeing(held.part.name, 'has', 'have')} no ranges in metres. "
            "Give a range such as short."
        )
    if metres > reach:
        raise Refusal(
            f"The {agreeing(held.part.name, 'reaches', 'reach')} {reach:g} m, "
            f"and the range is {metres:g} m."
        )
    if ranges is None:
        return Band.SHORT
    if metres < int(ranges[1]):
        return Band.POINT_BLANK
    return (
        Band.SHORT
        if metres <= int(ranges[2])
        else Band.MEDIUM
        if metres <= int(ranges[3])
        else Band.LONG
    )


def _reach(weapon: Weapon) -> float | None:
    if ranges := _RANGES.search(weapon.range):
        return float(ranges[4].replace(",", "") or 0)
    single = _REACH.search(weapon.range)
    if single is None or single[1].count(".") > 1:
        return None
    return float(single[1]) / (100 if single[2] == "cm" else 1)


@lru_cache(maxsize=1024)
def row_for(name: str, rows: tuple[str, ...]) -> str:
    """The longest row that the name holds, so that a heavy blaster pistol is no blaster pistol."""
    fitting = (row for row in rows if row != ANY_OTHER and name_key(row) in name_key(name))
    return max(fitting, key=len, default="")
