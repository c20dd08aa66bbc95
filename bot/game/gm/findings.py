"""What a scan covers, and what it turns up: everything, or as much as a roll finds."""

from collections.abc import Sequence

from bot.engine.scene import Scene
from bot.game.common.lookup import EVERYONE, find_actor, find_actors, find_droid
from bot.game.common.model_lookup import stock_model
from bot.game.common.visibility import true_sheet
from bot.game.common.workers import own_pool
from bot.model.text import bold
from bot.rules import searching, statutes
from bot.rules.dice import Code, looks_like_code, read_pool
from bot.rules.droid import Droid, Offence
from bot.rules.names import name_key
from bot.rules.refusal import Refusal
from bot.rules.searching import Method
from bot.rules.sheet import Sheet
from bot.rules.statutes import CLASSES

Totals = dict[str, int]  # what the searcher rolled, by droid


def find_scanned(scene: Scene, typed: str) -> list[Droid]:
    """A droid, several by commas, a batch, or else every droid that the players have."""
    droids = scene.all(Droid)
    if not typed or name_key(typed) in (EVERYONE, "party", "theparty"):
        party = [it for it in droids if it.player or it.owner]
        if not (party := [it for it in party if not (it.retired or it.concealed)]):
            raise Refusal("No player has a droid here. Name the one to scan.")
        return party
    try:
        return [find_droid(scene, typed)]
    except Refusal as refused:
        try:
            return scene.all(Droid, [it.id for it in find_actors(scene, typed, droids)])
        except Refusal:
            raise refused from None


def searcher_code(scene: Scene, by: str, method: Method) -> Code:
    # A droid's name can start with a digit, as 2-1B does.
    named = any(name_key(by) == name_key(it.name) for it in scene.all(Droid))
    if looks_like_code(by) and not named:
        return read_pool(by)
    searcher = find_actor(scene, by)
    pool = own_pool(scene, searcher, method)
    if pool is None or pool.code.dice < 1:
        raise Refusal(f"{searcher} has no dice in {method}. Give a die code, such as 4D.")
    return pool.code


def sheet_found(scene: Scene, droid: Droid, method: Method | None, totals: Totals) -> Sheet:
    if method is None or droid.id not in totals:
        return true_sheet(droid)
    return searching.sheet_as_found(scene.book, droid, method, totals[droid.id])


def offences_found(
    scene: Scene, droid: Droid, method: Method | None, totals: Totals
) -> list[Offence]:
    sheet = sheet_found(scene, droid, method, totals)
    return statutes.offences(scene.book, droid, sheet, stock_model(droid))


def offence_lines(scene: Scene, offences: Sequence[Offence]) -> list[str]:
    lines = []
    for severity in dict.fromkeys(offence.severity for offence in offences):
        penalty = statutes.penalty(scene.book, severity)
        lines.append(f"{bold(f'Class {CLASSES[severity]}')}: {penalty}")
        lines += [f"• {offence.text}" for offence in offences if offence.severity == severity]
    return lines
