"""Limits on buttons, selects and forms."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from bot.simulator.standin.limits.body import Body, Short, ensure, ensure_unique

_LINK_STYLE = 5

Caption = Annotated[str, Field(min_length=1, max_length=45)]


class Button(Body):
    type: Literal[2]
    style: int = Field(ge=1, le=_LINK_STYLE)
    label: str | None = Field(None, max_length=80)
    emoji: dict[str, object] | None = None
    custom_id: Short | None = None
    url: str | None = Field(None, max_length=512, pattern=r"^(https?|discord)://\S+$")

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        ensure((self.label or "").strip() or self.emoji, "a button needs a label or an emoji")
        is_link = self.style == _LINK_STYLE
        ensure(bool(self.url) == is_link, "link buttons, and only they, have a url")
        ensure(bool(self.custom_id) != is_link, "all buttons but links have a custom_id")
        return self


class SelectOption(Body):
    label: Short
    value: Short
    description: str | None = Field(None, max_length=100)


class Select(Body):
    type: Literal[3]
    custom_id: Short
    options: list[SelectOption] = Field(min_length=1, max_length=25)
    placeholder: str | None = Field(None, max_length=150)
    min_values: int = Field(1, ge=0, le=25)
    max_values: int = Field(1, ge=1, le=25)

    @model_validator(mode="after")
    def _can_be_answered(self) -> Self:
        ensure_unique((option.value for option in self.options), "option value")
        in_order = self.min_values <= self.max_values <= len(self.options)
        ensure(in_order, "min_values, max_values and the number of options must ascend")
        return self


class Row(Body):
    type: Literal[1]
    components: list[Annotated[Button | Select, Field(discriminator="type")]] = Field(
        min_length=1, max_length=5
    )

    @model_validator(mode="after")
    def _select_is_alone(self) -> Self:
        has_select = any(isinstance(part, Select) for part in self.components)
        ensure(not has_select or len(self.components) == 1, "a select takes a whole row")
        return self


class TextInput(Body):
    type: Literal[4]
    custom_id: Short
    style: Literal[1, 2]
    label: Caption | None = None
    value: str | None = Field(None, max_length=4000)
    placeholder: str | None = Field(None, max_length=100)
    min_length: int | None = Field(None, ge=0, le=4000)
    max_length: int | None = Field(None, ge=1, le=4000)

    @model_validator(mode="after")
    def _value_fits(self) -> Self:
        ensure(len(self.value or "") <= (self.max_length or 4000), "value is over max_length")
        return self


class InputRow(Body):
    type: Literal[1]
    components: tuple[TextInput]

    @property
    def component(self) -> TextInput:
        return self.components[0]

    @model_validator(mode="after")
    def _is_labelled(self) -> Self:
        ensure(self.component.label, "an input in a row needs a label")
        return self


class FileUpload(Body):
    type: Literal[19]
    custom_id: Short
    min_values: int = Field(1, ge=0, le=10)
    max_values: int = Field(1, ge=1, le=10)
    required: bool = True

    @model_validator(mode="after")
    def _can_be_answered(self) -> Self:
        ensure(self.min_values or not self.required, "a required upload takes at least one file")
        return self


class Label(Body):
    type: Literal[18]
    label: Caption
    description: str | None = Field(None, max_length=100)
    component: TextInput | Select | FileUpload = Field(discriminator="type")


class FormBody(Body):
    custom_id: Short
    title: Caption
    components: list[Annotated[InputRow | Label, Field(discriminator="type")]] = Field(
        min_length=1, max_length=5
    )

    @model_validator(mode="after")
    def _inputs_differ(self) -> Self:
        ensure_unique((each.component.custom_id for each in self.components), "custom_id")
        return self
