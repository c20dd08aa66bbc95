"""Two states of a record, told apart in a reader's words."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict

from bot.engine.context import Context
from bot.engine.viewpoint import as_last_seen
from bot.game.fields.actors import FIGHT_FIELDS
from bot.game.fields.droids import DROID_FIELDS
from bot.game.fields.people import fields_of
from bot.game.places import carrier_of, show_place
from bot.game.views import status
from bot.game.views.particulars import describe, describe_each
from bot.model.campaign import Campaign
from bot.model.changes import changed_fields
from bot.model.character import Character
from bot.model.fights import Fight
from bot.model.records import Vessel
from bot.model.text import digest
from bot.rules.actors.actor import Actor
from bot.rules.actors.droid import Droid
from bot.rules.actors.person import Npc, Person
from bot.rules.clock import show_duration
from bot.rules.dice.pips import show_bonus, show_code
from bot.rules.gear.item import Item
from bot.rules.record import Record, Visible
from bot.rules.sheet import Attribute, Part, Sheet
from bot.rules.values import replace
from bot.rules.wording import counted, listed

_SHOWN_ANYWAY = ("journey",)  # as a place
# What has no figure to show, by its field.
_OTHERS = {
    "profile": "name or description",
    "notes": "private notes",
    "secrets": "secrets",
    "concealed_gear": "concealed gear",
    "bench": "bench work",
    "seizure": "custody",
    **dict.fromkeys(("channels", "status_channel", "board_channel", "gm_channel"), "channels"),
}


def describe_difference(ctx: Context, before: Record | None, after: Record | None) -> str:
    record = before or after
    if record is None or before == after:
        return ""
    if before is None or after is None:
        return f"{record.label} {'comes back' if after else 'is removed'}"
    changed = differences(ctx, before, after)
    return f"{record.label}: {'; '.join(changed) or 'details change'}"


def differences(ctx: Context, before: Record, after: Record, *, timers: bool = True) -> list[str]:
    olds, news = ((_figures(ctx, it), *_holdings(it)) for it in (before, after))
    fights = [it.fight if isinstance(it, Actor) else None for it in (before, after)]
    moves = fights[0] != fights[1]
    changed = [
        f"{name} {old.get(name, 'none')} → {new.get(name, 'none')}"
        for old, new in zip(olds, news, strict=True)
        for name in old | new
        if old.get(name) != new.get(name)
        and not (moves and old is olds[0] and name in FIGHT_FIELDS)
    ]
    if isinstance(before, Droid) and isinstance(after, Droid):
        changed += _changed_sources(before.sheet, after.sheet)
    if moves:
        changed.append(f"{'joins' if fights[1] else 'leaves'} the fight")
    if isinstance(before, Campaign) and isinstance(after, Campaign):
        moved = after.clock.read(ctx.real_now) - before.clock.read(ctx.real_now)
        way = "on" if moved > 0 else "back"
        changed += [f"time goes {way} by {show_duration(abs(moved))}"] if moved else []
    deadlines = ctx.registry.timers.of(type(before)) if timers else ()
    others = {it.field: "timers" for it in deadlines if it.field not in _SHOWN_ANYWAY} | _OTHERS
    if rest := dict.fromkeys(others[it] for it in changed_fields(before, after) if it in others):
        changed.append(f"a change to its {listed(rest)}")
    return changed


def what_would_show(ctx: Context, appearing: Sequence[Visible]) -> list[str]:
    """List what outsiders would learn if these came out of their private scenes."""
    lines = []
    for record in appearing:
        if record.last_seen is None:
            lines.append(f"• All of {record.label}, which they don't know of yet")
            continue
        now = as_last_seen(record)
        if isinstance(now, Actor):  # a private fight stays private
            now = replace(now.released_by_fight(ctx.now), combat=None)
        then, now = record.last_seen.without_concealed_gear(), now.without_concealed_gear()
        if changed := differences(ctx, then, now, timers=False):
            lines.append(f"• {record.label}: {'; '.join(changed)}")
    return lines


def _figures(ctx: Context, record: Record) -> dict[str, str]:
    match record:
        case Droid():
            return _droid_figures(ctx, record)
        case Npc():
            return {"name": record.name, "shown": _shown(record), **_person_figures(ctx, record)}
        case Character():
            return {
                **_person_figures(ctx, record),
                "name": record.plain_name,
                "place": show_place(record.place),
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
                "place": show_place(record.place),
                "owner" if record.craft else "pilot": str(ctx.get(Character, record.pilot)),
                "bound for": record.journey.destination if record.journey else "nowhere",
            }
        case Campaign():
            return {
                "name": record.name,
                "clock": "paused" if record.clock.paused else "running",
                "status posts": str(record.schedule),
                "GMs": listed(str(ctx.get(Character, each)) for each in record.gms),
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
        return [skills, _things(sheet.parts, "fitted"), _rest_of_sheet(sheet)]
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


def _rest_of_sheet(sheet: Sheet) -> dict[str, str]:
    """Return what a droid's codes and parts don't show, such as which dice a wipe would take."""
    drives = (f"{drive.kind or 'Move'} {drive.move}" for drive in sheet.drives)
    extras = {"modules": sheet.modules, "skill matrix": sheet.skill_matrix}
    return {
        "drives": listed(drives) or "none",
        **{f"ability {it.name}": it.text or "yes" for it in sheet.abilities},
        **{name: describe(held) for name, held in extras.items() if held},
    }


def _changed_sources(before: Sheet, after: Sheet) -> list[str]:
    """List the dice that become hardwired, or stop being so, as no code shows that."""
    olds, news = (
        {
            **{attribute.title(): pips for attribute, pips in sheet.attributes.items()},
            **{skill.label: skill.hardwired for skill in sheet.skills},
        }
        for sheet in (before, after)
    )
    return [
        f"{name} hardwired {show_bonus(olds[name])} → {show_bonus(pips)}"
        for name, pips in news.items()
        if name in olds and olds[name] != pips
    ]


def _things(things: Iterable[Part | Item], bare: str) -> dict[str, str]:
    return {name: figures or bare for name, figures in describe_each(things).items()}


def _shown(actor: Actor) -> str:
    if actor.hidden and actor.private_rooms and actor.last_seen is None:
        return f"seen in {counted(len(actor.private_rooms), 'private room')}"
    return "seen" if actor.seen else "hidden" if actor.hidden else "known"


def _person_figures(ctx: Context, person: Person) -> dict[str, str]:
    return {
        "carried by": str(carrier_of(ctx, person) or "none"),
        **{name: field.show(person) for name, field in fields_of(person).items()},
    }


def _droid_figures(ctx: Context, droid: Droid) -> dict[str, str]:
    sheet, rides = droid.sheet, droid.carrier or droid.aboard
    bound_for = droid.journey and droid.journey.destination
    keepers = (("owner", droid.owner), ("player", droid.player))
    return {
        "name": droid.name,
        "shown": _shown(droid),
        "state": status.state(ctx, droid),
        **{attribute.title(): show_code(sheet.attribute(attribute)) for attribute in Attribute},
        **{name: field.show(droid) for name, field in DROID_FIELDS.items()},
        **{role: str(ctx.get(Character, holder) or "none") for role, holder in keepers},
        "place": f"{bound_for} (on its way)" if bound_for else show_place(droid.place),
        "riding": (status.place(ctx, droid) if rides else "") or "none",
        "on hold": "yes" if droid.clock.paused else "no",
        "stored jumps": listed(droid.jumps) or "none",
        **{
            name.replace("_", " "): text or "none"
            for name, text in asdict(droid.persona).items()
            if name != "portrait"
        },
        "portrait": f"picture {digest([droid.portrait])[:4]}" if droid.portrait else "none",
        "cargo": listed(load.name for load in droid.cargo) or "none",
    }
