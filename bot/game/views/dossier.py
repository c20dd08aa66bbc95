"""Everything about one droid that isn't on its short card or its sheet proper."""

from bot.engine.scene import Scene
from bot.game.common.places import carried_load
from bot.game.common.times import droid_time
from bot.game.views.sheet import part_line, section
from bot.model.character import Character
from bot.model.text import credits, joined
from bot.rules import breakdown, movement
from bot.rules.clock import show_duration
from bot.rules.droid import Droid
from bot.rules.pips import show_bonus
from bot.rules.statutes import CLASSES, life_preservation
from bot.rules.wording import counted, listed


def dossier_lines(scene: Scene, droid: Droid) -> list[str]:
    return [
        *section("Character", _persona(scene, droid)),
        *section("Keepers", _keepers(scene, droid)),
        *section("In the field", _field(scene, droid)),
        *section("Upkeep", _upkeep(scene, droid)),
    ]


def secret_lines(droid: Droid) -> list[str]:
    secrets = droid.secrets
    lines = (
        "Hidden from the players" if droid.hidden else "",
        f"Life preservation: {life_preservation(droid)}",
        *(f"Hidden part: {part_line(part)}" for part in secrets.parts),
        *(f"Hidden skill: {skill.label} {show_bonus(skill.pips)}" for skill in secrets.skills),
        *(f"Class {CLASSES[each.severity]} offence: {each.text}" for each in secrets.offences),
        f"Note: {secrets.notes}" if secrets.notes else "",
        "A wiped memory can be brought back: /gm restore" if secrets.memory else "",
    )
    return section("For the GM only", lines)


def _persona(scene: Scene, droid: Droid) -> list[str]:
    persona = droid.persona
    facts = (
        ("Designation", persona.designation),
        ("Nickname", persona.nickname),
        ("Traits", persona.traits),
        ("Previous owners", persona.previous_owners),
        *(
            (f"{scene.get(Character, writer)}'s notes", text)
            for writer, text in droid.notes.items()
        ),
    )
    return [f"{name}: {text}" for name, text in facts if text]


def _keepers(scene: Scene, droid: Droid) -> list[str]:
    owner, player = scene.get(Character, droid.owner), scene.get(Character, droid.player)
    paired = [
        str(it)
        for each in (droid.bolt.paired if droid.bolt else ())
        if (it := scene.get(Character, each))
    ]
    return [
        joined(
            f"Owner: {owner or ('itself' if droid.is_character else 'the GM')}",
            f"Player: {player or 'the GM'}",
        ),
        f"Bolt paired with {listed(paired) or 'nobody'}" if droid.bolt else "No restraining bolt",
        f"Permits: {listed(droid.permits)}" if droid.permits else "",
    ]


def _field(scene: Scene, droid: Droid) -> list[str]:
    book, sheet = scene.book, droid.sheet
    given = (sheet.weight, sheet.volume, sheet.weight_capacity, sheet.volume_capacity)
    loads = carried_load(scene, droid)
    room = sum(part.jumps for part in sheet.parts)
    return [
        f"Weight and volume {movement.show_load(movement.body(book, droid))}; "
        f"capacity {movement.show_load(movement.capacity(book, droid))}"
        + (" (estimates)" if None in given else ""),
        f"Carrying {listed(load.name for load in loads)}: "
        f"{movement.show_load(movement.total(loads))}"
        if loads
        else "",
        f"Can't cross {listed(movement.barred_terrain(book, sheet), 'or')}" if sheet.move else "",
        f"Stored jumps {len(droid.jumps)}/{room}"
        + (f": {listed(droid.jumps)}" if droid.jumps else "")
        if room
        else "",
    ]


def _upkeep(scene: Scene, droid: Droid) -> list[str]:
    whole = breakdown.factory_stats(droid)
    score = breakdown.show_score(breakdown.score(scene.book, droid))
    factor = float(breakdown.factor(scene.book, droid))
    grit, lease = droid.grit_at, droid.lease_due
    return [
        joined(droid.maker, f"worth {credits(droid.price)}", f"{droid.cp} CP"),
        f"Breakdown score {factor:g} × {breakdown.stats_lost(droid)}/{whole} = {score}; "
        f"activations {droid.activations:,}",
        _checks_passed(scene, droid),
        "" if grit is None else f"In a harsh climate: more grit {droid_time(scene, droid, grit)}",
        ""
        if lease is None
        else f"Lease: {credits(droid.lease)} due {droid_time(scene, droid, lease)}",
        *(
            f"On the bench: {work.item.name}, ready {droid_time(scene, droid, work.done)}"
            for work in droid.bench
        ),
    ]


def _checks_passed(scene: Scene, droid: Droid) -> str:
    checks = droid.checks
    if checks.last_passed is None:
        return ""
    ago = show_duration(scene.time_of(droid) - checks.last_passed)
    return f"Has passed {counted(checks.passed, 'timed check')}, the last {ago} ago"
