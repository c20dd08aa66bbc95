"""The hardware that a skill needs to be of full use. Its lack is told, and never blocks a roll."""

from bot.rules.gear.tables import has_hands
from bot.rules.sheet import Quality, Sheet

WEAPON_SKILLS = (
    *("archaic guns", "blaster", "bowcaster", "bows", "firearms", "flamethrower", "grenade"),
    *("lightsaber", "melee combat", "missile weapons", "thrown weapons"),
)


def hardware_note(sheet: Sheet, skill: str) -> str:
    """Say what hardware the droid lacks for this skill, or return a blank."""
    name = skill.partition(":")[0]
    if name == "languages" and not any(Quality.VOICE in part.qualities for part in sheet.parts):
        return "With no vocabulator, it understands languages but can't speak them"
    if name in WEAPON_SKILLS and not (has_hands(sheet) or any(part.weapon for part in sheet.parts)):
        return "It has no weapon, and no hand to hold one"
    return ""
