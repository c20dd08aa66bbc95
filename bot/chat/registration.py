"""Registering the commands with Discord, only when they differ from what it has."""

from typing import Any

from discord import app_commands

# What we set. Discord adds ids, versions and defaults of its own.
_OURS = (
    *("name", "type", "description", "options", "choices", "value"),
    *("required", "autocomplete", "channel_types", "contexts", "integration_types"),
    *("min_value", "max_value", "min_length", "max_length"),
)


async def register(tree: app_commands.CommandTree[Any]) -> bool:
    """Returns whether they had changed."""
    wanted = {it.name: _essence(it.to_dict(tree)) for it in tree.get_commands()}
    registered = {it.name: _essence(it.to_dict()) for it in await tree.fetch_commands()}
    if wanted != registered:
        await tree.sync()
    return wanted != registered


def _essence(data: Any) -> Any:
    if isinstance(data, dict):
        return {name: _essence(data[name]) for name in _OURS if data.get(name)}
    return [_essence(item) for item in data] if isinstance(data, list) else data
