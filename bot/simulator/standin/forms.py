"""Filling in a form that the bot opened."""

from collections.abc import Callable, Mapping
from pathlib import Path

from discord import ComponentType

from bot.simulator.standin.errors import NotPossible
from bot.simulator.standin.labels import pick
from bot.simulator.standin.model import Json


def inputs_of(form: Json) -> list[tuple[str, Json]]:
    """Each input with its label, whether it sits in a row or in a label component."""
    found = []
    for holder in form["components"]:
        part = holder.get("component") or holder["components"][0]
        found.append((holder.get("label") or part["label"], part))
    return found


def submission(form: Json, typed: Mapping[str, str], attach: Callable[[Path], int]) -> Json:
    """The data of a submit. An input that isn't named keeps what the bot put in it."""
    inputs = inputs_of(form)
    values = {pick(label, inputs, "input")["custom_id"]: text for label, text in typed.items()}
    components = []
    for holder, (label, part) in zip(form["components"], inputs, strict=True):
        text = values.get(part["custom_id"])
        answer = {"type": part["type"], "custom_id": part["custom_id"]}
        if part["type"] == ComponentType.file_upload.value:
            _ensure_given(label, part, text)
            answer["values"] = [str(attach(Path(text)))] if text else []
        else:
            answer |= (_selected if "options" in part else _written)(label, part, text)
        nested: Json = {"component": answer} if "component" in holder else {"components": [answer]}
        components.append({"type": holder["type"]} | nested)
    return {"custom_id": form["custom_id"], "components": components}


def _written(label: str, part: Json, text: str | None) -> Json:
    if text is None:
        text = part.get("value") or ""
    _ensure_given(label, part, text.strip())
    least, most = part.get("min_length") or 0, part.get("max_length") or 4000
    if text and not least <= len(text) <= most:
        raise NotPossible(f"{label} takes {least} to {most} characters.")
    return {"value": text}


def _selected(label: str, part: Json, text: str | None) -> Json:
    options = part["options"]
    if text:
        values = [pick(text, ((each["label"], each["value"]) for each in options), "option")]
    else:
        values = [each["value"] for each in options if each.get("default")]
    _ensure_given(label, part, values)
    return {"values": values}


def _ensure_given(label: str, part: Json, value: object) -> None:
    if not value and part.get("required", True):
        raise NotPossible(f"The form needs {label}.")
