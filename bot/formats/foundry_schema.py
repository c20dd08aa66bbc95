"""The fields that we read from an actor of Foundry VTT's od6s system, old or new."""

import html
import re
from typing import Annotated, Any

from pydantic import AfterValidator, AliasChoices, AliasPath, BaseModel, Field, model_validator

from bot.formats.text import one_line, printable


def _plain(markup: str) -> str:
    text = re.sub(r"(?i)</(?:p|li|div)>|<br ?/?>", " ", markup[:20_000])
    return one_line(printable(html.unescape(re.sub(r"<[^<>]*+>", "", text))))


Text = Annotated[str, AfterValidator(_plain)]
Keyword = Annotated[Text, AfterValidator(str.lower)]
Figure = Annotated[int, Field(ge=-1000, le=1_000_000_000)]

_ROOT = AliasChoices("system", "data")  # Foundry 10 renamed it


class _Fields(BaseModel, coerce_numbers_to_str=True):
    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, fields: Any) -> Any:
        """Foundry saves an emptied box as null or as an empty string."""
        if not isinstance(fields, dict):
            return fields
        return {key: item for key, item in fields.items() if item not in (None, "")}


class Score(_Fields):
    base: Figure = 0
    mod: Figure = 0

    @property
    def pips(self) -> int:
        return self.base + self.mod


class Damage(_Fields):
    score: Figure = 0
    muscle: bool = False
    adds_strength: bool | None = Field(default=None, validation_alias="str")


class Ranges(_Fields):
    short: Text = "0"
    medium: Text = "0"
    long: Text = "0"


class ItemFields(Score):
    description: Text = ""
    attribute: Keyword = ""
    skill: Text = ""  # the one that a specialization narrows
    advanced: bool = Field(default=False, validation_alias="isAdvancedSkill")
    quantity: Figure = 1
    equipped: bool | None = Field(default=None, validation_alias=AliasPath("equipped", "value"))
    physical: Figure = Field(default=0, validation_alias="pr")
    energy: Figure = Field(default=0, validation_alias="er")
    subtype: Keyword = ""
    damage: Damage = Damage()
    stun_only: bool | None = Field(default=None, validation_alias=AliasPath("stun", "stun_only"))
    stun: Figure | None = Field(default=None, validation_alias=AliasPath("stun", "score"))
    range: Ranges = Ranges()
    ammo: Figure = 0


class Effect(_Fields):
    name: Text = Field(default="unnamed", validation_alias=AliasChoices("name", "label"))
    disabled: bool = False


class Item(_Fields):
    name: Text
    type: Keyword
    fields: dict[str, Any] = Field(
        default={}, validation_alias=_ROOT
    )  # their shape depends on the type
    effects: list[Effect] = []


class Box(_Fields):
    content: Text = ""


class Move(_Fields):
    value: Figure | None = None
    mod: Figure = 0


class ActorFields(_Fields):
    attributes: dict[str, Score] = {}
    move: Move = Move()
    chartype: Box = Box()
    species: Box = Box()
    description: Box = Box()
    pr: Score = Score()
    er: Score = Score()


class Actor(_Fields):
    name: Text = ""
    type: Keyword = ""
    fields: dict[str, Any] = Field(default={}, validation_alias=_ROOT)
    items: list[Item] = []
    effects: list[Effect] = []
