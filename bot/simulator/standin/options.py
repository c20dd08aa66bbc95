"""Turning typed values into a command's options, and refusing what Discord's client would."""

import math
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from discord import AppCommandOptionType as Kind

from bot.simulator.standin.commands import Command
from bot.simulator.standin.errors import NotPossible, OutOfRange
from bot.simulator.standin.limits import MAX_FILE_SIZE
from bot.simulator.standin.model import SPOILER, Channel, Json, Member, World
from bot.simulator.standin.payloads import attachment_json, channel_json, member_json, role_json
from bot.simulator.standin.permissions import can_see, permissions_in
from bot.simulator.standin.servers import Servers

_LARGEST = 2**53 - 1
_BOOLEANS = {"true": True, "yes": True, "false": False, "no": False}
_PLAIN = {Kind.string.value, Kind.integer.value, Kind.number.value, Kind.boolean.value}


class OptionReader:
    """Reads one interaction's options, and gathers the members, roles, channels and files named."""

    def __init__(self, world: World, servers: Servers, member: Member, channel: Channel) -> None:
        self._world = world
        self._servers = servers
        self._member = member
        self._channel = channel
        self._guild = world.guild_of(channel)
        self._resolved: defaultdict[str, Json] = defaultdict(dict)

    def complete(self, command: Command, typed: dict[str, str]) -> Json:
        """Return the interaction data that runs a command. Raise NotPossible for a bad option."""
        declared = _declared(command, typed)
        for name, option in declared.items():
            if option.get("required") and name not in typed:
                raise NotPossible(f"/{command.name} needs {name}: ({option['description']})")
        data = command.data([self._read(declared[name], text) for name, text in typed.items()])
        return self.with_resolved(data)

    def with_resolved(self, data: Json) -> Json:
        return data | {"resolved": self._resolved} if self._resolved else data

    def partial(self, command: Command, typed: dict[str, str]) -> Json:
        """Return the data for autocompleting the last option, with the others that are valid."""
        declared = _declared(command, typed)
        *earlier, (focus, text) = typed.items()
        options = []
        for name, value in earlier:
            with suppress(NotPossible):
                if declared[name]["type"] != Kind.attachment.value:
                    options.append(self._read(declared[name], value))
        focused = {"type": declared[focus]["type"], "name": focus, "value": text, "focused": True}
        return command.data([*options, focused])

    def _read(self, option: Json, text: str) -> Json:
        plain = option["type"] in _PLAIN
        value = _plain_value(option, text) if plain else str(self._resolve(option, text))
        return {"type": option["type"], "name": option["name"], "value": value}

    def _resolve(self, option: Json, text: str) -> int:
        match Kind(option["type"]):
            case Kind.attachment:
                return self.attach(Path(text))
            case Kind.channel:
                return self._name_channel(option, text)
            case Kind.role:
                return self._name_role(text)
            case Kind.mentionable if self._is_role(text):
                return self._name_role(text)
            case _:
                return self._name_member(text)

    def _name_member(self, name: str) -> int:
        member = self._servers.member(self._guild, name)
        details = member_json(member)
        self._resolved["users"][str(member.id)] = details.pop("user")
        if not member.left:
            details["permissions"] = str(permissions_in(self._world, self._channel, member).value)
            self._resolved["members"][str(member.id)] = details
        return member.id

    def _is_role(self, name: str) -> bool:
        names = {role.name.removeprefix("@").casefold() for role in self._guild.roles.values()}
        return name.removeprefix("@").casefold() in names

    def _name_role(self, name: str) -> int:
        role = self._servers.role(self._guild, name)
        self._resolved["roles"][str(role.id)] = role_json(role, self._guild)
        return role.id

    def _name_channel(self, option: Json, path: str) -> int:
        channel = self._servers.channel(self._guild, path)
        if channel.type not in (option.get("channel_types") or [channel.type]):
            raise NotPossible(f"{option['name']}: doesn't take that kind of channel.")
        granted = permissions_in(self._world, channel, self._member)
        if not can_see(self._world, channel, self._member):
            raise NotPossible(f"{self._member.name} can't see #{channel.name}.")
        details = channel_json(self._world, channel) | {"permissions": str(granted.value)}
        self._resolved["channels"][str(channel.id)] = details
        return channel.id

    def attach(self, path: Path) -> int:
        try:
            with path.expanduser().open("rb") as file:
                data = file.read(MAX_FILE_SIZE + 1)
        except (OSError, RuntimeError, ValueError) as error:  # also `~nobody`, or a NUL
            raise NotPossible(f"Can't attach {path}: {error}") from error
        if len(data) > MAX_FILE_SIZE:
            raise NotPossible(f"{path} is over Discord's {MAX_FILE_SIZE >> 20} MiB.")
        attachment = self._world.upload(path.name, data)
        # Only its flag is sure to mark a spoiler, so the bot is given nothing else to go by.
        attachment.filename = path.name.removeprefix(SPOILER)
        self._resolved["attachments"][str(attachment.id)] = attachment_json(self._world, attachment)
        return attachment.id


def _declared(command: Command, typed: dict[str, str]) -> dict[str, Json]:
    declared = command.options
    for name in typed:
        if name not in declared:
            known = ", ".join(declared) or "none"
            raise NotPossible(f"/{command.name} has no option {name}. Its options: {known}.")
    return declared


def _plain_value(option: Json, text: str) -> object:
    name = option["name"]
    if choices := option.get("choices"):
        for key in ("name", "value"):
            for choice in choices:
                if str(choice[key]).casefold() == text.casefold():
                    return choice["value"]
        offered = ", ".join(choice["name"] for choice in choices)
        raise NotPossible(f"{name}: takes one of: {offered}.")
    match Kind(option["type"]):
        case Kind.string:
            least, most = option.get("min_length", 0), option.get("max_length", 6000)
            if not least <= len(text) <= most:
                error = OutOfRange if "max_length" in option else NotPossible
                raise error(f"{name}: takes {least} to {most} characters.")
            return text
        case Kind.boolean:
            if text.casefold() not in _BOOLEANS:
                raise NotPossible(f"{name}: takes true or false.")
            return _BOOLEANS[text.casefold()]
        case _:
            return _number(option, text)


def _number(option: Json, text: str) -> float:
    whole = option["type"] == Kind.integer.value
    try:
        number = int(text) if whole else float(text)
    except ValueError:
        number = math.nan
    least, most = option.get("min_value", -_LARGEST), option.get("max_value", _LARGEST)
    if least <= number <= most:
        return number
    if number < least:
        wanted = f"at least {least}"
    elif number > most:
        wanted = f"at most {most}"
    else:
        wanted = "a whole number" if whole else "a number"
    error = OutOfRange if "max_value" in option and math.isfinite(number) else NotPossible
    raise error(f"{option['name']}: takes {wanted}.")
