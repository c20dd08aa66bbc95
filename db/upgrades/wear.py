"""Format 5: a new campaign has wear. An older one keeps its setting, and its GM is offered wear."""

from typing import Any


def offer_wear(campaign: dict[str, Any]) -> None:
    is_whole_record = "secret" in campaign
    if is_whole_record and campaign.get("settings", {}).get("wear") != 1:
        campaign["offers_wear"] = True
