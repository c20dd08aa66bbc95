"""The words that head the parts of a stat block."""

import re
from enum import StrEnum

from bot.rules.sheet import Attribute


class Label(StrEnum):
    """Each value is a pattern for the ways that people write the label."""

    NAME = "name|designation"
    MODEL = "model|type"
    MAKER = "manufacturer|maker"
    DEGREE = "degree"
    CLASS = "class|classification"
    ATTRIBUTES = "attributes and skills|attributes|stats|statistics"
    SKILLS = "skills"
    GEAR = "equipped with|equipped|equipment"
    MORE_GEAR = "special equipment|gear|weapons?|armou?r|attachments|accessories"
    ABILITIES = "special abilities|special ability|special skills|story factors?|equipment notes"
    MORE_ABILITIES = "abilities|game notes"
    MOVE = "move|movement|speed"
    SIZE = "size|height"
    MORE_SIZE = "length|width|diameter"
    COST = "cost|price"
    AVAILABILITY = "availability|avail"
    MATRIX = "personality matrix|personality module|matrix"
    SUMMARY = "capsule|description"
    UNUSED = (
        "source|notes?|background|personality|quote|scale|weight|mass|categor(?:y|ies)"
        "|force sensitive|(?:force|dark side|character) points"
    )


ATTRIBUTE_WORDS = (
    "dexterity|dex|knowledge|know|kno|mechanical|mech|mec"
    "|perception|perc|per|strength|str|technical|tech|tec"
)

_ATTRIBUTE = re.compile(rf"(?:{ATTRIBUTE_WORDS})\.?", re.IGNORECASE | re.ASCII)
_ANY = re.compile("|".join([*Label, _ATTRIBUTE.pattern]), re.IGNORECASE | re.ASCII)
_BY_START = {attribute[:3]: attribute for attribute in Attribute}


def attribute_named(word: str) -> Attribute | None:
    return _BY_START[word[:3].lower()] if _ATTRIBUTE.fullmatch(word) else None


def is_label(words: str) -> bool:
    return bool(_ANY.fullmatch(words))
