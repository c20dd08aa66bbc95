"""The commands that the bot registered, as a member's client lists them."""

from dataclasses import dataclass
from difflib import get_close_matches

from discord import Permissions

from bot.simulator.standin.errors import NotPossible
from bot.simulator.standin.limits import GROUP, MESSAGE_MENU, SLASH, SUBCOMMAND
from bot.simulator.standin.model import Json


@dataclass(frozen=True, slots=True)
class Command:
    """A runnable command. `chain` is the top-level command, then any group and subcommand."""

    chain: tuple[Json, ...]

    @property
    def name(self) -> str:
        return " ".join(link["name"] for link in self.chain)

    @property
    def description(self) -> str:
        return str(self.chain[-1]["description"])

    @property
    def options(self) -> dict[str, Json]:
        return {option["name"]: option for option in self.chain[-1].get("options", ())}

    def is_open_to(self, granted: Permissions) -> bool:
        needed = self.chain[0].get("default_member_permissions")
        if needed is None or granted.administrator:
            return True
        return int(needed) != 0 and granted >= Permissions(int(needed))

    def data(self, options: list[Json]) -> Json:
        """Return an interaction's data, with the options nested under group and subcommand."""
        top, *below = self.chain
        for link in reversed(below):
            options = [{"type": link["type"], "name": link["name"], "options": options}]
        return {"id": top["id"], "type": top["type"], "name": top["name"], "options": options}


def slash_commands(registered: list[Json]) -> list[Command]:
    return [leaf for top in registered if top["type"] == SLASH for leaf in _leaves((top,))]


def message_menus(registered: list[Json]) -> list[Command]:
    return [Command((top,)) for top in registered if top["type"] == MESSAGE_MENU]


def find_command(registered: list[Json], words: list[str]) -> Command:
    """Return the slash command that the words begin with, or raise NotPossible."""
    words = [word.casefold() for word in words]
    chain: tuple[Json, ...] = ()
    level = [top for top in registered if top["type"] == SLASH]
    for word in words:
        link = next((entry for entry in level if entry["name"] == word), None)
        if link is None:
            break
        chain = (*chain, link)
        level = _subcommands(link)
        if not level:
            return Command(chain)
    names = [entry["name"] for entry in level]
    if chain:
        raise NotPossible(f"/{Command(chain).name} needs one of: {', '.join(names)}.")
    typed = words[0] if words else ""
    close = get_close_matches(typed, names, 1)
    hint = f" Did you mean /{close[0]}?" if close else ""
    raise NotPossible(f"There is no command /{typed}.{hint}")


def _subcommands(link: Json) -> list[Json]:
    return [option for option in link.get("options", ()) if option["type"] in (SUBCOMMAND, GROUP)]


def _leaves(chain: tuple[Json, ...]) -> list[Command]:
    below = _subcommands(chain[-1])
    return [leaf for link in below for leaf in _leaves((*chain, link))] or [Command(chain)]
