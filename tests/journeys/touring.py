"""The registered command tree, and the tour that uses all of it."""

from pathlib import Path

ARCHIVE = Path(__file__).parents[1] / "releases/fixtures/hoth-1.jsonl.gz"
MESSAGE_MENU = 3
SUBCOMMANDS = (1, 2)


def leaves(commands, path=()):
    """Each command that can be run, by its full name, with its options."""
    found = {}
    for command in commands:
        options = command.get("options") or []
        if options and options[0]["type"] in SUBCOMMANDS:
            found |= leaves(options, (*path, command["name"]))
        else:
            slash = "" if command.get("type") == MESSAGE_MENU and not path else "/"
            found[slash + " ".join((*path, command["name"]))] = command
    return found


def registered(play):
    return leaves(play.standin.commands)


def tour(folder):
    costs = folder / "costs.csv"
    costs.write_text("costs,value\nreload,30\n")
    return Path(__file__).with_name("tour.txt").read_text().format(costs=costs, archive=ARCHIVE)
