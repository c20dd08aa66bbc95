"""Format 5 ties approvals and confirmations to their terms, where format 4 went by wording."""

from typing import Any

Json = dict[str, Any]


def mark_approved_sheet(character: Json) -> None:
    """Mark a sheet as approved if it has what approving gave: attributes and the GM's trust."""
    is_whole_record = "id" in character
    if is_whole_record and character.get("trusted") and "dexterity" in character.get("skills", {}):
        character["approved"] = True
