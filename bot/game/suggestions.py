"""What autocomplete offers. Each source sees the scene, and the other options typed so far."""

import re
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Mapping
from inspect import isawaitable

from bot.engine.scene import Scene
from bot.game.common import lookup
from bot.game.common.entries import find_entries, headline, with_phrase
from bot.game.common.model_lookup import all_models, datalog_choices
from bot.game.common.visibility import list_known, private_view
from bot.game.common.workers import HIRED, for_hire, named_technicians
from bot.game.droids.calling import SIMPLE_ORDERS
from bot.game.field.carrying import load_choices
from bot.game.fights.finding import find_acting, find_fight, nameable, played_in
from bot.game.fights.rounds import standing
from bot.game.fights.volleys import usable_weapons
from bot.game.gm import editing, house_rules
from bot.game.gm.npcs import npc_sources
from bot.game.gm.schedule import zones
from bot.game.gm.secrets import hideable, secret_names
from bot.game.harm import healing
from bot.game.harm.hitting import weapon_choices
from bot.game.help import topics
from bot.game.history.undo_rights import undoable
from bot.game.rolls.naming import MINE, common_rolls, own_rolls
from bot.game.shop.inventory import installable
from bot.game.shop.lore import cast_choices, maker_choices
from bot.game.shop.selling import sellable
from bot.game.workshop.draft_changes import removals
from bot.game.workshop.removing_parts import removable
from bot.game.workshop.repairing import AT_THE_CENTRE, SERVICE
from bot.model.character import Character
from bot.model.records import Vessel, VesselClass
from bot.model.text import joined, plain
from bot.rules.actor import Actor
from bot.rules.cells import LEVELS
from bot.rules.clock import show_duration
from bot.rules.dice import looks_like_code
from bot.rules.droid import Droid
from bot.rules.gear import ARMOR
from bot.rules.item import WareKind
from bot.rules.names import suggest
from bot.rules.person import Person
from bot.rules.ranges import Band
from bot.rules.shop.catalog import find_listing, listings

MOST = 25
_MORE_THAN_A_SKILL = re.compile(r"[+,\"]|\s(?:[-x]?[0-9]|(?:vs|to|for)\b)", re.IGNORECASE)

Options = Mapping[str, str]
# Names, or each value under its label. A source that has to query does its own narrowing.
Found = Iterable[str] | Mapping[str, str]
Source = Callable[[Scene, Options, str], Found | Awaitable[Mapping[str, str]]]


def _droid(scene: Scene, options: Options) -> Droid | None:
    found = lookup.find_droid_or_none(scene, options.get("droid", ""))
    return found and private_view(scene, found)


def droids(scene: Scene, options: Options, typed: str) -> Found:
    return lookup.label_actors(scene, _ranked_droids(scene))


def hidden_droids(scene: Scene, options: Options, typed: str) -> Found:
    hidden = [it for it in lookup.known_actors(scene) if it.hidden]
    return _merged(batches(hidden), _only({it.id for it in hidden}, _people(scene)))


def npcs(scene: Scene, options: Options, typed: str) -> Found:
    """Batches and the GM's own first."""
    own = [it for it in lookup.known_actors(scene) if it.played_by is None]
    return _merged(batches(own), _only({it.id for it in own}, _people(scene)), _people(scene))


def searchers(scene: Scene, options: Options, typed: str) -> Found:
    """Nothing for a die code, so that Enter sends it as typed."""
    own = {it.id for it in lookup.known_actors(scene) if it.played_by is None}
    return [] if looks_like_code(typed) else _only(own, _people(scene))


def batches(actors: Iterable[Actor]) -> Found:
    counts = Counter(filter(None, map(lookup.batch_name, actors)))
    return {f"{name} (all {count})": name for name, count in counts.items() if count > 1}


def opponents(scene: Scene, options: Options, typed: str) -> Found:
    return _merged([names[0] for names, _ in npc_sources()], models(scene, options, typed))


def people(scene: Scene, options: Options, typed: str) -> Found:
    return _only({each.id for each in list_known(scene, Person)}, _people(scene))


def belongings(scene: Scene, options: Options, typed: str) -> Found:
    return [names[0] for names, _ in sellable(scene)]


def droids_or_me(scene: Scene, options: Options, typed: str) -> Found:
    return _merged([lookup.ME], droids(scene, options, typed))


def rollers(scene: Scene, options: Options, typed: str) -> Found:
    others = people(scene, options, typed) if scene.is_gm else {}
    return _merged(droids_or_me(scene, options, typed), others)


def players(scene: Scene, options: Options, typed: str) -> Found:
    return _only({each.id for each in scene.all(Character)}, _people(scene))


def anyone(scene: Scene, options: Options, typed: str) -> Found:
    return _people(scene)


def opposers(scene: Scene, options: Options, typed: str) -> Found:
    return lookup.label_actors(scene, lookup.in_sight(scene))


def anyone_or_everyone(scene: Scene, options: Options, typed: str) -> Found:
    return _merged([lookup.EVERYONE], _people(scene))


def workers(scene: Scene, options: Options, typed: str) -> Found:
    reserved = (*for_hire(scene), *HIRED, *AT_THE_CENTRE)
    return _merged([lookup.ME, *for_hire(scene)], _people(scene, reserved))


def repairers(scene: Scene, options: Options, typed: str) -> Found:
    return _merged([SERVICE], workers(scene, options, typed))


def _ranked_droids(scene: Scene) -> list[Droid]:
    me = scene.me.id
    return sorted(list_known(scene, Droid), key=lambda it: (it.retired, it.player != me, it.hidden))


def _people(scene: Scene, reserved: Iterable[str] = ()) -> dict[str, str]:
    return lookup.label_actors(
        scene, [*list_known(scene, Person), *_ranked_droids(scene)], reserved
    )


def _only(ids: set[str], labels: Mapping[str, str]) -> Found:
    return {label: each for label, each in labels.items() if each in ids}


def rolls(scene: Scene, options: Options, typed: str) -> Found:
    """Nothing for a die code or a whole roll, so that Enter sends it as typed."""
    if looks_like_code(typed) or _MORE_THAN_A_SKILL.search(typed) or not scene.has_campaign:
        return []
    offered = {}
    if droid := _droid(scene, options):
        for name in own_rolls(droid):
            pool = droid.pool(scene.book, name)
            offered[f"{name}{f' {pool.code}' if pool else ''} ({droid.name})"] = name
    own = {}
    for name in own_rolls(scene.me):
        pool = scene.me.pool(scene.book, name)
        own[f"{name}{f' {pool.code}' if pool else ''} (you)"] = MINE + name
    offered = own | offered if scene.me.has_attributes else offered | own
    return offered | {name: name for name in common_rolls(scene) if name not in offered.values()}


def skills(scene: Scene, options: Options, typed: str) -> Found:
    if _MORE_THAN_A_SKILL.search(typed):
        return []
    return ["droid programming", "droid repair", "droid engineering", *scene.book.rows("skillware")]


def droid_skills(scene: Scene, options: Options, typed: str) -> Found:
    droid = _droid(scene, options)
    return list(droid.skill_codes) if droid else []


def difficulties(scene: Scene, options: Options, typed: str) -> Found:
    return [] if looks_like_code(typed) else LEVELS


def models(scene: Scene, options: Options, typed: str) -> Found:
    return {
        joined(name, f"{it.list_price:,}", it.availability): name
        for name, it in all_models(scene).items()
    }


def wares(scene: Scene, options: Options, typed: str) -> Found:
    if re.search(r"(?:^|\s)\+?[0-9]", typed):  # an amount, which a choice would drop
        return []
    return {
        it.name + (" SkillWare" if it.kind is WareKind.SKILLWARE else ""): it.name
        for it in listings(scene.book)
        if it.price is not None
    } | {name: name for name in scene.book.rows(ARMOR) if scene.book.peek(ARMOR, name, "price")}


def datalog(scene: Scene, options: Options, typed: str) -> Found:
    entries = [names[0] for names, _ in datalog_choices(scene)]
    lore = [names[0] for names, _ in (*maker_choices(scene), *cast_choices(scene))]
    return _merged(entries, wares(scene, options, typed), lore)


def ware_options(scene: Scene, options: Options, typed: str) -> Found:
    listing = find_listing(scene.book, options.get("item") or options.get("add", ""))
    if listing.kind is WareKind.EQUIPMENT:
        return [upgrade.name for upgrade in scene.book.printed.equipment[listing.subject].upgrades]
    droid = _droid(scene, options)
    if listing.kind is WareKind.SKILL_MATRIX and droid and droid.sheet.skill_matrix:
        return list(droid.sheet.skill_matrix.choices)
    return {WareKind.MATRIX: ["scratch"], WareKind.DATABASE: ["replace"]}.get(listing.kind, [])


def inventory(scene: Scene, options: Options, typed: str) -> Found:
    return [item.name for item in installable(scene)]


def parts(scene: Scene, options: Options, typed: str) -> Found:
    droid = _droid(scene, options)
    return [names[0] for names, _ in removable(droid.sheet)] if droid else []


def draft_entries(scene: Scene, options: Options, typed: str) -> Found:
    return [names[0] for names, _ in removals(scene.me.draft)] if scene.me.draft else []


def orders(scene: Scene, options: Options, typed: str) -> Found:
    return SIMPLE_ORDERS if len(typed) <= 4 else []


def weapons(scene: Scene, options: Options, typed: str) -> Found:
    return (
        [] if looks_like_code(typed) else [it[0][0] for it in weapon_choices(scene)] * scene.is_gm
    )


def fighters(scene: Scene, options: Options, typed: str) -> Found:
    fight = find_fight(scene)
    among = nameable(scene, fight) if scene.is_gm else played_in(scene, fight)
    return _merged(batches(among), lookup.label_actors(scene, among))


def targets(scene: Scene, options: Options, typed: str) -> Found:
    """Those who are up on the side that isn't acting."""
    fight = find_fight(scene)
    up = standing(scene, fight, fight.side and fight.side.other)
    everyone = [lookup.EVERYONE] * scene.is_gm
    return _merged(everyone, lookup.label_actors(scene, up), batches(up))


def held_weapons(scene: Scene, options: Options, typed: str) -> Found:
    attacker = find_acting(scene, find_fight(scene), options.get("who", ""))[0]
    return [held.part.name for held in usable_weapons(scene, attacker)]


def ranges(scene: Scene, options: Options, typed: str) -> Found:
    return [] if typed[:1].isdigit() else list(Band)


def patients(scene: Scene, options: Options, typed: str) -> Found:
    return lookup.label_actors(scene, healing.patients(scene))


def terrains(scene: Scene, options: Options, typed: str) -> Found:
    return scene.book.rows("terrain")


def places(scene: Scene, options: Options, typed: str) -> Found:
    """Every public place, after what is being typed, since any other name will do too."""
    seen = filter(None, (private_view(scene, droid) for droid in scene.all(Droid)))
    things: list[Actor | Vessel] = [*seen, *scene.all(Character), *scene.all(Vessel)]
    return filter(None, [typed, "the party", *(it.place for it in things)])


def vessels(scene: Scene, options: Options, typed: str) -> Found:
    return filter(None, [*(vessel.name for vessel in scene.all(Vessel)), typed])


def vessel_classes(scene: Scene, options: Options, typed: str) -> Found:
    return list(VesselClass)


def loads(scene: Scene, options: Options, typed: str) -> Found:
    droid = _droid(scene, options)
    return [names[0] for names, _ in load_choices(scene, droid)] if droid else []


def parts_to_hide(scene: Scene, options: Options, typed: str) -> Found:
    return [listing.name for listing in hideable(scene)]


def secrets(scene: Scene, options: Options, typed: str) -> Found:
    droid = _droid(scene, options)
    return secret_names(droid) if droid else []


def fields(scene: Scene, options: Options, typed: str) -> Found:
    found = lookup.find_actor(scene, options["target"]) if options.get("target") else None
    return editing.field_names(scene, found) if scene.is_gm else []


def tables(scene: Scene, options: Options, typed: str) -> Found:
    return list(scene.book.printed.tables)


def rows(scene: Scene, options: Options, typed: str) -> Found:
    return scene.book.rows(house_rules.find_table(scene, options.get("table", "")))


def columns(scene: Scene, options: Options, typed: str) -> Found:
    return scene.book.printed.tables[
        house_rules.find_table(scene, options.get("table", ""))
    ].columns


def technicians(scene: Scene, options: Options, typed: str) -> Found:
    return named_technicians(scene)


def time_zones(scene: Scene, options: Options, typed: str) -> Found:
    return ["UTC", *zones()]


def help_topics(scene: Scene, options: Options, typed: str) -> Found:
    return {word: name for name, it in topics().items() for word in (name, *it.also * bool(typed))}


async def entries(scene: Scene, options: Options, typed: str) -> Mapping[str, str]:
    search = with_phrase(scene, undoable(scene), typed)
    offered = {}
    for entry in await find_entries(scene, search, MOST):
        ago = show_duration(scene.real_now - entry.at)
        offered[lookup.with_id_tag(f"{plain(headline(entry))[:60]} ({ago} ago)", entry.ref)] = (
            entry.ref
        )
    return offered


def _merged(*lists: Found) -> dict[str, str]:
    values: dict[str, str] = {}
    for found in lists:
        values.update(found if isinstance(found, Mapping) else {name: name for name in found})
    return values


async def complete(
    scene: Scene, source: Source, options: Options, typed: str
) -> list[tuple[str, str]]:
    """Labels with their values, the best first."""
    found = source(scene, options, typed)
    if isawaitable(found):
        return list((await found).items())
    values = _merged(found)
    return [(label, values[label]) for label in suggest(typed, values, MOST)]
