"""The one chain of upgrades for stored JSON, whether it is in the database or in an export.

A step knows the data only as its format had it, and imports nothing of the game.
"""

from collections.abc import Callable
from copy import deepcopy
from functools import cache
from importlib.resources import files
from typing import Any

Json = dict[str, Any]
Step = Callable[[Json], None]  # it changes its data in place

ENTRY = "entry"
CALL = "call"
DROID_FILE = "droid file"


@cache
def migrations() -> tuple[str, ...]:
    scripts = sorted((files("db") / "migrations").iterdir(), key=lambda script: script.name)
    return tuple(script.read_text(encoding="utf-8") for script in scripts)


def _upgrade_campaign(campaign: Json) -> None:
    _rename(campaign, "postbag", "post_state")
    _rename(campaign.get("post_state", {}), "checked_at", "scheduled_to")
    # These zones are fixed offsets, but whoever types one means the place.
    cities = {"EST": "America/New_York", "MST": "America/Denver"}
    if city := cities.get(campaign.get("schedule", {}).get("zone")):
        campaign["schedule"]["zone"] = city


def _upgrade_droid(droid: Json) -> None:
    if "window" in droid:
        droid["checks"] = {"window": droid.pop("window")}


def _upgrade_request(request: Json) -> None:
    _rename(request, "label", "button")


def _upgrade_entry(entry: Json) -> None:
    link = (entry["link"] or "").split("/")
    entry["room"], entry["restricted"] = int(link[1]) if len(link) == 3 else None, False
    if entry["audience"] == "gm" and (
        entry["action"] == "renumber"
        or entry["text"] == "The climate changes for the concealed droids"
    ):
        entry["action"] = "hidden_part"


def _upgrade_call(call: Json) -> None:
    _rename(call.get("arguments", {}), "arriving", "imported")
    if call["action"] == "take_over":
        call["arguments"] = {}


def _upgrade_waiting_request(request: Json) -> None:
    """Each is reminded of afresh, in real time. A yes that went by its wording gets its topic."""
    request.pop("remind_at", None)
    if "at" not in request:  # the ledger's state of a few of its fields
        return
    request["remind_at"] = request["at"] + 24 * 3600
    call = request["call"]
    topics = {
        "buy": "restricted",
        "produce": "restricted",
        "add_droid": "restricted" if "quoted" in call.get("arguments", {}) else "free droid",
        "finish_build": "build",
        "save_design": "design",
        "import_droid": "import",
    }
    if topic := topics.get(call["action"]):
        request["granted"] = [*request.get("granted", ()), topic]


def _upgrade_to_private_scenes(record: Json) -> None:
    """Turn the private rooms of single fields into a private scene for the whole record."""
    journey = record.get("journey") or {}
    journey.pop("sent_by", None)
    rooms = {
        "place": record.pop("place_room", None),
        "task": record.pop("task_room", None),
        "journey": journey.pop("room", None),
    }
    private = {name: room for name, room in rooms.items() if room is not None and record.get(name)}
    if taken := record.get("seizure"):
        _upgrade_to_private_scenes(seen := taken["last_seen"])
        taken["last_seen"] = seen.get("last_seen", seen)
    if seen_in := record.pop("seen_in", None):
        record["private_rooms"] = seen_in
    elif private and not (record.get("hidden") or taken):
        if "id" in record:  # a whole record, and not the ledger's state of a few fields
            seen = {name: value for name, value in record.items() if name not in private}
            moved = {"place": "elsewhere"} if private.keys() - {"task"} else {}
            record["last_seen"] = deepcopy(seen) | moved
        record["private_rooms"] = list(private.values())[-1:]


def _upgrade_character(character: Json) -> None:
    _upgrade_to_private_scenes(character)
    # Approving a sheet had no mark of its own, but it gave attributes and the GM's trust.
    if (
        "id" in character
        and character.get("trusted")
        and "dexterity" in character.get("skills", {})
    ):
        character["approved"] = True


def _upgrade_fight(fight: Json) -> None:
    """Give a fight whose reminders had run out one more, which leads to its end."""
    if "id" in fight:
        fight.setdefault("remind_at", 1)


def _rename(data: Json, old: str, new: str) -> None:
    if old in data:
        data[new] = data.pop(old)


# By the format that they lead to, and then by what they change. The step for a table gets its
# whole records, and the ledger's states of them, which hold only the fields that changed.
STEPS: dict[int, dict[str, Step]] = {
    2: {
        "campaigns": _upgrade_campaign,
        "droids": _upgrade_droid,
        "requests": _upgrade_request,
        ENTRY: _upgrade_entry,
        CALL: _upgrade_call,
    },
    3: {"requests": _upgrade_waiting_request},
    5: {
        "characters": _upgrade_character,
        "fights": _upgrade_fight,
        **dict.fromkeys(("droids", "npcs", "vessels"), _upgrade_to_private_scenes),
    },
}
VERSION = len(migrations())


def upgraded(kind: str, data: Json, old: int, new: int = VERSION) -> Json:
    """The data of one format, changed in place to that of a later one."""
    for version in range(old + 1, new + 1):
        steps = STEPS.get(version, {})
        if kind in steps:
            steps[kind](data)
        if kind == "requests" and "call" in data:
            upgraded(CALL, data["call"], version - 1, version)
    return data


def kinds_changed(version: int) -> set[str]:
    kinds = set(STEPS.get(version, ()))
    return kinds | ({"requests"} if CALL in kinds else set())
