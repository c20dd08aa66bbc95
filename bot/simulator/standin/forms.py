"""Picking a control by its label, and filling in a form that the bot opened."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TypeVar

from discord import ComponentType

from bot.simulator.standin.errors import NotPossible
from bot.simulator.standin.model import Json

T = TypeVar("T")


def pick(wanted: str, labelled: Iterable[tuple[str, T]], what: str) -> T:
    """Return the first thing with that label, or else one whose label starts so, ignoring case."""
    key = label_key(wanted)
    seen: dict[str, T] = {}
    for label, thing in labelled:
        if label_key(label) == key:
            return thing
        seen.setdefault(label, thing)
    for label, thing in seen.items():
        if label_key(label).startswith(key):
            return thing
    offer = f" Try: {', '.join(list(seen)[:12])}." if seen else ""
    raise NotPossible(f'There is no {what} "{wanted}" here.{offer}')


def label_key(label: str) -> str:
    """Normalise a label's case, and the minus sign, which no keyboard has."""
    return label.casefold().replace("−", "-")


def inputs_of(form: Json) -> list[tuple[str, Json]]:
    """Return each input with its label, whether it sits in a row or in a label component."""
    found = []
    for holder in form["components"]:
        part = holder.get("component") or holder["components"][0]
        found.append((holder.get("label") or part["label"], part))
    return found


def submission(form: Json, typed: Mapping[str, str], attach: Callable[[Path], int]) -> Json:
    """Return the data that submits a form with the values `typed`, which are keyed by label.

    Other inputs keep their defaults. `attach` uploads a file and returns its id.
    """
    inputs = inputs_of(form)
    values = {pick(label, inputs, "input")["custom_id"]: text for label, text in typed.items()}
    components = []
    for holder, (label, part) in zip(form["components"], inputs, strict=True):
        text = values.get(part["custom_id"])
        answer = {"type": part["type"], "custom_id": part["custom_id"]}
        if part["type"] == ComponentType.file_upload.value:
            _ensure_given(label, part, text)
            answer["values"] = [str(attach(Path(text)))] if text else []
        elif "options" in part:
            answer |= _selected(label, part, text)
        else:
            answer |= _written(label, part, text)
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
        values = [pick(text, ((option["label"], option["value"]) for option in options), "option")]
    else:
        values = [option["value"] for option in options if option.get("default")]
    _ensure_given(label, part, values)
    return {"values": values}


def _ensure_given(label: str, part: Json, value: object) -> None:
    if not value and part.get("required", True):
        raise NotPossible(f"The form needs {label}.")
