"""The figures that /gm set can change, besides skills and attributes."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from bot.engine.scene import Scene
from bot.game.common.combat import turn_of
from bot.model.character import Character
from bot.rules import damage, power
from bot.rules.actor import Actor
from bot.rules.cells import read_availability, read_factor, read_whole, read_yes_no
from bot.rules.clock import YEAR
from bot.rules.combatant import (
    MAX_ACTIONS,
    Combatant,
    Cover,
    Defence,
    Scale,
    Side,
    StandingOrder,
    Turn,
)
from bot.rules.droid import Bolt, Droid
from bot.rules.names import name_key, pick_word, read_name, read_names
from bot.rules.person import Person
from bot.rules.pips import read_code, show_code
from bot.rules.refusal import Refusal, check_range
from bot.rules.sheet import Armor, Attribute, Drive, DroidType, Matrix, Part
from bot.rules.values import MAX_PIPS, replace
from bot.rules.wording import listed
from bot.rules.wounds import Wound

T = TypeVar("T")
Read = Callable[[str], object]


@dataclass(frozen=True)
class Field(Generic[T]):
    get: Callable[[T], object]
    set: Callable[[Scene, T, str], T]

    def show(self, record: T) -> str:
        match self.get(record):
            case bool(flag):
                return "yes" if flag else "no"
            case int(number):
                return f"{number:,}"
            case float(measure):
                return f"{measure:g}"
            case tuple(names):
                return listed(names) or "none"
            case other:
                return str(other or "none")


def _plain(name: str, read: Read = read_whole) -> Field[Any]:
    """A field that is stored as typed. The record's validation checks its range."""
    return Field(
        lambda record: getattr(record, name),
        lambda _, record, typed: replace(record, **{name: read(typed)}),
    )


def _on_sheet(name: str, read: Callable[[str], Any] = read_whole) -> Field[Droid]:
    return Field(
        lambda droid: getattr(droid.sheet, name),
        lambda _, droid, typed: replace(droid, sheet=replace(droid.sheet, **{name: read(typed)})),
    )


def _pips(layer: str, attribute: Attribute) -> Field[Droid]:
    def set_pips(_: Scene, droid: Droid, typed: str) -> Droid:
        sheet = droid.sheet
        most = sheet.attributes[attribute] + sheet.traitware.get(attribute, 0)
        count = check_range("The pips", read_whole(typed), 0, most if layer == "lost" else MAX_PIPS)
        pips = getattr(sheet, layer) | {attribute: count}
        kept: Any = {each: count for each, count in pips.items() if count}
        return replace(droid, sheet=replace(droid.sheet, **{layer: kept}))

    return Field(lambda droid: getattr(droid.sheet, layer).get(attribute, 0), set_pips)


def _one_of(choices: Iterable[str], what: str) -> Read:
    return lambda typed: pick_word(typed, choices, what)


def _measure(typed: str) -> float:
    return float(read_factor(typed))


def _hull(scene: Scene, droid: Droid, typed: str) -> Droid:
    hull = check_range("The hull", read_whole(typed), 0, droid.max_hull)
    return damage.set_hull(scene.book, droid, hull, scene.time_of(droid))


def _max_hull(scene: Scene, droid: Droid, typed: str) -> Droid:
    most = check_range("The full hull", read_whole(typed), 1, 1000)
    return replace(
        droid, max_hull=most, hull=most if droid.hull == droid.max_hull else min(droid.hull, most)
    )


def _ic(scene: Scene, droid: Droid, typed: str) -> Droid:
    ic = check_range("The ion charge", read_whole(typed), -droid.max_ic, droid.max_ic)
    return power.set_ic(scene.book, droid, ic, scene.time_of(droid))


def _max_ic(scene: Scene, droid: Droid, typed: str) -> Droid:
    most = check_range("The full ion charge", read_whole(typed), 1, 1000)
    ic = most if droid.ic == droid.max_ic else droid.ic
    return power.set_ic(scene.book, replace(droid, ic=0, max_ic=most), ic, scene.time_of(droid))


def _move(scene: Scene, droid: Droid, typed: str) -> Droid:
    """The fastest drive takes the new Move, and no other stays above it."""
    move = read_whole(typed)
    fastest, *others = sorted(droid.sheet.drives, key=lambda drive: -drive.move) or [Drive(move=0)]
    drives = (replace(fastest, move=move), *(replace(it, move=min(it.move, move)) for it in others))
    return replace(droid, sheet=replace(droid.sheet, drives=drives))


def _armor_code(droid: Droid) -> str:
    return show_code(sum(part.armor.physical for part in droid.sheet.parts if part.armor))


def _armor(scene: Scene, droid: Droid, typed: str) -> Droid:
    """One figure for physical and energy alike, in the place of whatever armor it had."""
    pips = read_code(typed)
    bare = (replace(part, armor=None) for part in droid.sheet.parts if part.name != "armor")
    worn = [Part(name="armor", armor=Armor(physical=pips, energy=pips))] if pips else []
    return replace(droid, sheet=replace(droid.sheet, parts=(*bare, *worn)))


def _lease(scene: Scene, droid: Droid, typed: str) -> Droid:
    lease, due = read_whole(typed), droid.lease_due or scene.time_of(droid) + YEAR
    return replace(droid, lease=lease, lease_due=due if lease else None)


def _bolt(scene: Scene, droid: Droid, typed: str) -> Droid:
    fitted = droid.bolt or Bolt(paired=(droid.owner,) if droid.owner else ())
    return replace(droid, bolt=fitted if read_yes_no(typed) else None)


def _owns_itself(scene: Scene, droid: Droid, typed: str) -> Droid:
    free = read_yes_no(typed)
    return replace(
        droid,
        owner=None if free else droid.owner or droid.player,
        is_character=free or droid.is_character,
    )


def _health(name: str, read: Callable[[str], Any]) -> Field[Person]:
    return Field(
        lambda person: getattr(person.health, name),
        lambda _, person, typed: replace(
            person, health=replace(person.health, **{name: read(typed)})
        ),
    )


def _wound(scene: Scene, person: Person, typed: str) -> Person:
    healed = name_key(typed) in ("none", "no", "healthy", "-")
    wound = Wound.NONE if healed else pick_word(typed.replace("dead", "killed"), Wound, "wound")
    return replace(person, health=person.health.with_wound(wound))


def _in_fight(
    get: Callable[[Combatant], object], change: Callable[[Combatant, Turn, str], Combatant]
) -> Field[Any]:
    def edit(scene: Scene, actor: Actor, typed: str) -> Actor:
        if actor.combat is None:
            raise Refusal(f"{actor} is in no fight. /fight add brings them into one.")
        return replace(actor, combat=change(actor.combat, turn_of(scene, actor), typed))

    return Field(lambda actor: actor.combat and get(actor.combat), edit)


def _of_turn(name: str, read: Callable[[str], Any]) -> Field[Any]:
    return _in_fight(
        lambda combat: getattr(combat.turn, name),
        lambda combat, turn, typed: replace(combat, turn=replace(turn, **{name: read(typed)})),
    )


def _actions(combat: Combatant, turn: Turn, typed: str) -> Combatant:
    count = check_range("The actions", read_whole(typed), 0, MAX_ACTIONS)
    return replace(combat, turn=replace(turn, taken=count, declared=count, attacked=False))


def _stuns(combat: Combatant, turn: Turn, typed: str) -> Combatant:
    """Any that are added are this round's."""
    count = check_range("The stuns", read_whole(typed), 0, 100)
    return replace(combat, stuns=(*combat.stuns, *[turn.round] * count)[:count])


def _reaction(defence: Defence) -> Field[Any]:
    def change(combat: Combatant, turn: Turn, typed: str) -> Combatant:
        others = {name: it for name, it in turn.reactions.items() if name is not defence}
        given = {} if name_key(typed) in ("-", "none") else {defence: read_whole(typed)}
        return replace(
            combat, turn=replace(turn, reactions=others | given, full=turn.full and bool(given))
        )

    return _in_fight(lambda combat: combat.turn.reactions.get(defence), change)


FIGHT_FIELDS: dict[str, Field[Any]] = {
    "side": _in_fight(
        lambda combat: combat.side,
        lambda combat, _, typed: replace(combat, side=pick_word(typed, Side, "side")),
    ),
    "cover": _in_fight(
        lambda combat: combat.cover,
        lambda combat, _, typed: replace(combat, cover=pick_word(typed, Cover, "cover")),
    ),
    "stuns": _in_fight(lambda combat: len(combat.stuns), _stuns),
    "actions taken": _in_fight(lambda combat: combat.turn.taken, _actions),
    "done": _of_turn("done", read_yes_no),
    "round lost": _of_turn("lost", read_yes_no),
    "force point this round": _of_turn("force", read_yes_no),
    **{f"{defence} this round": _reaction(defence) for defence in Defence},
}
ACTOR_FIELDS: dict[str, Field[Any]] = {
    "scale": _plain("scale", _one_of(Scale, "scale")),
    "standing order": _plain("standing_order", _one_of(StandingOrder, "standing order")),
    **FIGHT_FIELDS,
}
DROID_FIELDS: dict[str, Field[Droid]] = {
    "hull": Field(lambda droid: droid.hull, _hull),
    "max hull": Field(lambda droid: droid.max_hull, _max_hull),
    "ion charge": Field(lambda droid: droid.ic, _ic),
    "max ion charge": Field(lambda droid: droid.max_ic, _max_ic),
    "cp": _plain("cp"),
    "force points": _plain("force_points"),
    "move": Field(lambda droid: droid.sheet.move, _move),
    "armor": Field(_armor_code, _armor),
    "size": _on_sheet("size", _measure),
    "price": _plain("price"),
    "degree": _on_sheet("degree"),
    "type": _on_sheet("type", _one_of(DroidType, "type")),
    "matrix": _on_sheet("matrix", _one_of(Matrix, "matrix")),
    "bolt": Field(lambda droid: droid.bolt is not None, _bolt),
    "activations": _plain("activations"),
    "repair failures": _plain("repair_failures"),
    "grit": _on_sheet("grit"),
    "weight": _on_sheet("weight", _measure),
    "volume": _on_sheet("volume", _measure),
    "weight capacity": _on_sheet("weight_capacity", _measure),
    "volume capacity": _on_sheet("volume_capacity", _measure),
    "model": _plain("model", lambda typed: read_name(typed, "a model")),
    "availability": _plain("availability", read_availability),
    "lease": Field(lambda droid: droid.lease, _lease),
    "permits": _plain("permits", lambda typed: read_names(typed, "a permit")),
    "player character": _plain("is_character", read_yes_no),
    "owns itself": Field(lambda droid: droid.is_character and not droid.owner, _owns_itself),
    **{f"{attribute} pips lost": _pips("lost", attribute) for attribute in Attribute},
    **{f"{attribute} traitware": _pips("traitware", attribute) for attribute in Attribute},
    **ACTOR_FIELDS,
}

PERSON_FIELDS: dict[str, Field[Any]] = {
    "cp": _plain("cp"),
    "force points": _plain("force_points"),
    "dark side points": _plain("dark_side_points"),
    "move": _plain("move"),
    "wound": Field(lambda person: person.health.wound, _wound),
    "unconscious": _health("unconscious", read_yes_no),
    "stable": _health("stable", read_yes_no),
    "rounds dying": _health("dying_rounds", read_whole),
    "medpacs today": _health("medpacs", read_whole),
    **ACTOR_FIELDS,
}
CHARACTER_FIELDS: dict[str, Field[Any]] = {
    "credits": _plain("credits"),
    **PERSON_FIELDS,
    "groups": _plain("groups", lambda typed: read_names(typed, "a group")),
    "free droid taken": _plain("free_droid_taken", read_yes_no),
    "may give freely": _plain("trusted", read_yes_no),
}


def fields_of(person: Person) -> dict[str, Field[Any]]:
    return CHARACTER_FIELDS if isinstance(person, Character) else PERSON_FIELDS
