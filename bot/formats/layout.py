"""The lines that every written stat block is made of."""

import re
from collections.abc import Mapping

from bot.formats.labels import has_label
from bot.formats.text import BULLET, one_line
from bot.rules.dice.pips import show_code
from bot.rules.sheet import Ability


def as_text(*lines: str) -> str:
    return "".join(f"{one_line(line)}\n" for line in lines if line)


def labelled(values: Mapping[str, str]) -> list[str]:
    return [f"{label}: {value}" for label, value in values.items() if value]


def bulleted(heading: str, items: list[str]) -> list[str]:
    return [f"{heading}:", *(f"{BULLET} {item}" for item in items)] if items else []


def skill_line(codes: Mapping[str, int]) -> str:
    line = ", ".join(f"{name} {show_code(pips)}" for name, pips in codes.items())
    return line[:1].upper() + line[1:]


def ability_text(ability: Ability) -> str:
    return f"{ability.name}: {set_apart(ability.text)}" if ability.text else ability.name


def set_apart(text: str) -> str:
    """Return free text as one line, in quotes if any of it would be read back as a label."""
    line = one_line(re.sub(rf" ?[{BULLET}|]| \*(?= )", ";", text))
    return f"“{line}”" if has_label(line) else line
