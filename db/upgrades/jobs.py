"""Format 5 ties a wipe's confirmation to the droid's memory, where format 4 kept its wording."""

from typing import Any


def drop_listed_losses(call: dict[str, Any]) -> None:
    if call["action"] == "wipe":
        call.get("arguments", {}).pop("losing", None)
