"""Registering the commands with Discord, only when they differ from what it has."""

import logging
from typing import Any

from discord import app_commands

log = logging.getLogger(__name__)

# What we set. Discord adds ids, versions and defaults of its own.
_OURS = (
    *("name", "type", "description", "options", "choices", "value"),
    *("required", "autocomplete", "channel_types", "contexts", "integration_types"),
    *("min_value", "max_value", "min_length", "max_length", "default_member_permissions"),
)


async def register(tree: app_commands.CommandTree[Any]) -> dict[str, int]:
    """Returns the id that mentions each command that can be run."""
    wanted = {it.name: _comparable(it.to_dict(tree)) for it in tree.get_commands()}
    # As Discord sent them: `fetch_commands` reads a list of contexts that is just [0] as empty.
    sent = await tree.client.http.get_global_commands(tree.client.application_id)
    registered = {it["name"]: _comparable(it) for it in sent}
    ids = {it["name"]: int(it["id"]) for it in sent}
    if wanted != registered:
        ids = {it.name: it.id for it in await tree.sync()}
        log.info("Registered the commands")
    runnable = (it for it in tree.walk_commands() if isinstance(it, app_commands.Command))
    return {it.qualified_name: ids[it.qualified_name.split()[0]] for it in runnable}


def _comparable(data: Any) -> Any:
    if isinstance(data, dict):
        return {name: _comparable(data[name]) for name in _OURS if data.get(name)}
    return [_comparable(item) for item in data] if isinstance(data, list) else data
