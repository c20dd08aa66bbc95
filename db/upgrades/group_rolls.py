"""Format 5 lists the rolls of a group that have expired, where format 4 kept a line of text."""

from typing import Any


def list_lapsed_rolls(group: dict[str, Any]) -> None:
    results = group.get("results", {})
    if lapsed := [request_id for request_id, line in results.items() if line.startswith("⌛")]:
        group["lapsed"] = lapsed
        group["results"] = {key: line for key, line in results.items() if key not in lapsed}
