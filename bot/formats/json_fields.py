"""The kinds of field that other programs' JSON is read into."""

import html
import re
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, Field, model_validator

from bot.formats.text import one_line, printable


def _html_as_text(markup: str) -> str:
    text = re.sub(r"(?i)</(?:p|li|div)>|<br ?/?>", " ", markup[:20_000])
    return one_line(printable(html.unescape(re.sub(r"<[^<>]*+>", "", text))))


Text = Annotated[str, AfterValidator(_html_as_text)]
Keyword = Annotated[Text, AfterValidator(str.lower)]
Figure = Annotated[int, Field(ge=-1000, le=1_000_000_000)]


class Fields(BaseModel, coerce_numbers_to_str=True):
    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, fields: Any) -> Any:
        """Drop emptied boxes, which are saved as null or as an empty string."""
        if not isinstance(fields, dict):
            return fields
        return {key: item for key, item in fields.items() if item not in (None, "")}
