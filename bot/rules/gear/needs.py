"""The hardware that a skill needs to be of full use. Its lack is told, and never blocks a roll."""

import re

from bot.rules.gear.tables import has_hands
from bot.rules.sheet import Sheet

WEAPON_SKILLS = (
    *("archaic guns", "blaster", "bowcaster", "bows", "firearms", "flamethrower", "grenade"),
    *("lightsaber", "melee combat", "missile weapons", "thrown weapons"),
)
_VOICE = re.compile(r"(?<!binary )\b(?:vocabulator|vocoder|voice|speech)", re.IGNORECASE)


def hardware_note(sheet: Sheet, skill: str) -> str:
    """Blank where the droid has what the skill needs."""
    name = skill.partition(":")[0]
    if name == "languages" and not any(_VOICE.search(part.name) for part in sheet.parts):
        return "With no vocabulator, it understands languages but can't speak them"
    if name in WEAPON_SKILLS and not (has_hands(sheet) or any(it.weapon for it in sheet.parts)):
        return "It has no weapon, and no hand to hold one"
    return ""
