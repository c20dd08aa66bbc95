"""Two states of a record, told apart in a reader's words."""

from collections.abc import Iterable
from dataclasses import asdict

from bot.engine.scene import Scene
from bot.game.common.fields.actors import FIGHT_FIELDS
from bot.game.common.fields.droids import DROID_FIELDS
from bot.game.common.fields.people import fields_of
from bot.game.common.places import Location, carrier_of, own_place, place_told, show_place
from bot.game.views import status
from bot.game.views.particulars import describe_each
from bot.model.campaign import Campaign
from bot.model.changes import changed_fields
from bot.model.character import Character
from bot.model.fights import Fight
from bot.model.records import Vessel
from bot.rules.actor import Actor
from bot.rules.clock import show_duration
from bot.rules.droid import Droid
from bot.rules.item import Item
from bot.rules.person import Npc, Person
from bot.rules.pips import show_code
from bot.rules.record import Record
from bot.rules.sheet import Attribute, Part
from bot.rules.wording import counted, listed

_SHOWN_ANYWAY = ("journey",)  # as a place
# What has no figure to show, by its field.
_OTHERS = {
    "persona": "character",
    "profile": "name or description",
    "notes": "private notes",
    "secrets": "secrets",
    "jumps": "stored jumps",
    "bench": "bench work",
    "seizure": "custody",
    **dict.fromkeys(("channels", "status_channel", "board_channel", "gm_channel"), "channels"),
}


def describe_difference(scene: Scene, before: Record | None, after: Record | None) -> str:
    record = before or after
    if record is None or before == after:
        return ""
    if before is None or after is None:
        return f"{record.label} {'comes back' if after else 'is removed'}"
    changed = differences(scene, before, after, in_private=True)
    return f"{record.label}: {'; '.join(changed) or 'details change'}"


def differences(
    scene: Scene, before: Record, after: Record, *, timers: bool = True, in_private: bool = False
) -> list[str]:
    olds, news = (
        (_figures(scene, it, in_private=in_private), *_holdings(it)) for it in (before, after)
    )
    fights = [it.fight if isinstance(it, Actor) else None for it in (before, after)]
    moves = fights[0] != fights[1]
    changed = [
        f"{name} {old.get(name, 'none')} → {new.get(name, 'none')}"
        for old, new in zip(olds, news, strict=True)
        for name in old | new
        if old.get(name) != new.get(name)
        and not (moves and old is olds[0] and name in FIGHT_FIELDS)
    ]
    if moves:
        changed.append(f"{'joins' if fights[1] else 'leaves'} the fight")
    if isinstance(before, Campaign) and isinstance(after, Campaign):
        moved = after.clock.read(scene.real_now) - before.clock.read(scene.real_now)
        way = "on" if moved > 0 else "back"
        changed += [f"time goes {way} by {show_duration(abs(moved))}"] if moved else []
    deadlines = scene.registry.timers.of(type(before)) if timers else ()
    others = {it.field: "timers" for it in deadlines if it.field not in _SHOWN_ANYWAY} | _OTHERS
    if rest := dict.fromkeys(others[it] for it in changed_fields(before, after) if it in others):
        changed.append(f"a change to its {listed(rest)}")
    return changed


def _figures(scene: Scene, record: Record, *, in_private: bool) -> dict[str, str]:
    match record:
        case Droid():
            return _droid_figures(scene, record, in_private=in_private)
        case Npc():
            return {"name": record.name, "shown": _shown(record), **_person_figures(scene, record)}
        case Character():
            return {
                **_person_figures(scene, record),
                "name": record.plain_name,
                "place": _place(scene, record, in_private=in_private),
                "benched": "yes" if record.benched else "no",
            }
        case Fight():
            return {
                "round": str(record.round),
                "turn": record.side or "over",
                "range": record.range,
            }
        case Vessel():
            return {
                "place": _place(scene, record, in_private=in_private),
                "owner" if record.craft else "pilot": str(scene.get(Character, record.pilot)),
                "bound for": _destination(scene, record, in_private=in_private) or "nowhere",
            }
        case Campaign():
            return {
                "name": record.name,
                "clock": "paused" if record.clock.paused else "running",
                "status posts": str(record.schedule),
                "GMs": listed(str(scene.get(Character, each)) for each in record.gms),
                "climate": "harsh" if record.harsh else "mild",
                **{
                    f"{prefix}{name.replace('_', ' ')}": str(value).lower()
                    for prefix, part in (("", record.settings), ("market ", record.market))
                    for name, value in asdict(part).items()
                    if name != "technicians"
                },
                **{
                    f"{table}: {row}, {column}": cell
                    for table, rows in record.house.items()
                    for row, cells in rows.items()
                    for column, cell in cells.items()
                },
            }
        case _:
            return {}


def _holdings(record: Record) -> list[dict[str, str]]:
    """Return its skills, gear and so on. They are kept apart, as a name can be in several."""
    if isinstance(record, Droid):
        sheet = record.sheet
        skills = {skill.label: show_code(sheet.code(skill)) for skill in sheet.skills}
        return [skills, _things(sheet.parts, "fitted")]
    if not isinstance(record, Person):
        return []
    inventory = _things(record.inventory if isinstance(record, Character) else (), "held")
    return [
        {name: show_code(pips) for name, pips in record.skills.items()},
        {f"{skill.label} is under": skill.attribute.title() for skill in record.unlisted},
        _things(record.gear, "carried"),
        {f"{name} in the inventory": figures for name, figures in inventory.items()},
        {f"ability {it.name}": it.text or "yes" for it in record.profile.abilities},
    ]


def _things(things: Iterable[Part | Item], bare: str) -> dict[str, str]:
    return {name: figures or bare for name, figures in describe_each(things).items()}


def _place(scene: Scene, thing: Actor | Vessel, *, in_private: bool) -> str:
    return show_place(place_told(scene, thing, own_place(thing), in_private=in_private))


def _destination(scene: Scene, thing: Droid | Vessel, *, in_private: bool) -> str:
    if (journey := thing.journey) is None:
        return ""
    end = Location(journey.destination, room=journey.room)
    return place_told(scene, thing, end, in_private=in_private)


def _shown(actor: Actor) -> str:
    if actor.seen_in:
        return f"seen in {counted(len(actor.seen_in), 'private room')}"
    return "seen" if actor.seen else "hidden" if actor.hidden else "known"


def _person_figures(scene: Scene, person: Person) -> dict[str, str]:
    return {
        "carried by": str(carrier_of(scene, person) or "none"),
        **{name: field.show(person) for name, field in fields_of(person).items()},
    }


def _droid_figures(scene: Scene, droid: Droid, *, in_private: bool) -> dict[str, str]:
    sheet, rides = droid.sheet, droid.carrier or droid.aboard
    bound_for = _destination(scene, droid, in_private=in_private)
    keepers = (("owner", droid.owner), ("player", droid.player))
    return {
        "name": droid.name,
        "shown": _shown(droid),
        "state": status.state(scene, droid, in_private=in_private),
        **{attribute.title(): show_code(sheet.attribute(attribute)) for attribute in Attribute},
        **{name: field.show(droid) for name, field in DROID_FIELDS.items()},
        **{role: str(scene.get(Character, holder) or "none") for role, holder in keepers},
        "place": f"{bound_for} (on its way)"
        if bound_for
        else _place(scene, droid, in_private=in_private),
        "riding": status.place(scene, droid, in_private=in_private) if rides else "none",
        "on hold": "yes" if droid.clock.paused else "no",
        "cargo": listed(load.name for load in droid.cargo) or "none",
    }
