"""Working out which later entries an undo takes with it, and what the records are without them."""

import json
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from heapq import heappop, heappush

from pydantic import ValidationError

from bot.engine.catch_up import hold_before
from bot.engine.context import Context
from bot.engine.entry_types import HIDDEN_PART, ROUTINE, TIMED_ACTION, TIMER, EntryType
from bot.engine.limits import in_slices
from bot.engine.viewpoint import SECRECY, private_room_of
from bot.engine.waits import reminder_time, restarted
from bot.game.clock.actions import set_grit
from bot.game.consequences import apply_consequences
from bot.game.harm.resisting import drop_pointless_hits
from bot.game.history.invariants import Violation, find_violations, violation_of
from bot.game.history.patches import CLOCK, SKIPPED, SUMS, WHOLE, Json, Patch, Path, overlap
from bot.game.lookup.entries import number_ranges
from bot.model.campaign import Campaign
from bot.model.character import Character
from bot.model.kinds import BY_CLASS, BY_TABLE, dump, kind_of
from bot.model.member import Member
from bot.model.records import Waiting
from bot.rules.actors.droid import Droid
from bot.rules.droids.breakdown import is_resting, pass_checks, take_back_checks
from bot.rules.record import Record, Visible
from bot.rules.refusal import Refusal
from bot.rules.traits import Trait, fields_with
from db import ledger
from db.ledger import Entry

MAX_UNDONE = 2000  # The most entries that one undo can take.
MAX_EXAMINED = 10_000
LOADED_AT_ONCE = 100

States = dict[str, tuple[str, Json | None]]  # Each record's table and JSON, by its id.
UNATTENDED: Path = ("unattended",)
# Entries that change these don't depend on each other.
INDEPENDENT: frozenset[Path] = frozenset(
    {*((name,) for name in (*SUMS, *SECRECY)), SKIPPED, UNATTENDED}
)
_SECRET_FIELDS = ("secrets", "notes")
_OWNERSHIP = {"owner", "player", "hidden"}  # These say whose a droid is, and who knows of it.
_PLAYERS = {BY_CLASS[Member].table, BY_CLASS[Character].table}
_WEAR = [("hull",), ("max_hull",), *(("sheet", name) for name in ("lost", "attributes", "type"))]
_WHOSE_TURN: list[Path] = [("round",), ("side",)]
# An entry that changes one of these paths relied on the listed paths, in any of its records.
_RELIES_ON: dict[Path, list[Path]] = {
    ("sheet", "lost"): _WEAR,
    ("repair_failures",): _WEAR,
    ("hull",): [("settings", "wear")],
    ("hidden",): [("name",)],
}


@dataclass(frozen=True)
class Step:
    """An entry with all of its changes, including those in its hidden part."""

    entry: Entry
    kind: EntryType
    numbers: list[int]
    patches: list[Patch]

    @property
    def is_timer(self) -> bool:
        return self.kind in (TIMER, TIMED_ACTION, ROUTINE)

    def changed(self, record_id: str) -> set[Path]:
        """Return the paths that the step changed in a record, except those in INDEPENDENT."""
        own = (patch.paths for patch in self.by_record.get(record_id, ()))
        return set[Path]().union(*own) - INDEPENDENT

    @cached_property
    def by_record(self) -> dict[str, list[Patch]]:
        found = defaultdict(list)
        for patch in self.patches:
            found[patch.record_id].append(patch)
        return dict(found)

    @cached_property
    def tables_changed(self) -> Counter[str]:
        return Counter(patch.kind for patch in self.patches if patch.paths)

    @cached_property
    def relied_on(self) -> list[Path]:
        """Return the paths that the step read, in any of its records, to make its changes."""
        paths = {path for patch in self.patches for path in patch.paths} - INDEPENDENT
        by_change = (path for changed in paths for path in _RELIES_ON.get(changed[:2], ()))
        in_turn = _WHOSE_TURN if any(patch.is_turn_taken for patch in self.patches) else []
        return [*self.kind.relies_on, *by_change, *in_turn] if paths else []


class Dependents:
    """An entry that is to be undone, and the later ones that have to be undone with it.

    A later entry depends on an earlier one if it changed the same thing again, or relied on what
    that one changed. Being about the same droid or character is not enough.
    """

    def __init__(self, ctx: Context, target: Step) -> None:
        self._ctx = ctx
        self.target = target
        self._taken: dict[int, Step] = {}
        self._loaded: dict[int, Step | None] = {}  # None marks an entry that no longer counts.
        self._later: dict[str | None, list[Step]] = {}
        # The entry number from which each record's path has been searched.
        self._followed: dict[tuple[str | None, Path], int] = {}
        # Droids that were made after a clock was moved. Their clocks are adjusted to keep their
        # time, so that making them needn't be undone.
        self.keeping_time: set[str] = set()

    @property
    def steps(self) -> list[Step]:
        return [self._taken[number] for number in sorted(self._taken)]

    async def take(self, steps: Iterable[Step]) -> None:
        """Add the steps and their dependents to the undo, oldest first so no search repeats."""
        waiting = {step.entry.number: step for step in steps}
        queue = sorted(waiting)
        while queue:
            step = waiting[heappop(queue)]
            if step is not self.target and step.kind.restores:
                raise Refusal(
                    "A later undo has changed the same things. Undo the newest first, "
                    "or /gm set them right."
                )
            self._taken[step.entry.number] = step
            _check_size(len(self._taken), MAX_UNDONE)
            async for patch in in_slices(step.patches):
                for later in await self._following(step, patch):
                    if later.entry.number not in waiting:
                        waiting[later.entry.number] = later
                        heappush(queue, later.entry.number)

    async def standing(self, record_id: str | None) -> list[Step]:
        """Return the later steps that involve a record, changed something and aren't in the undo.

        With None for the record, return those of every record.
        """
        if record_id not in self._later:
            ctx = self._ctx
            numbers: list[int] = []
            for entry_range in number_ranges(ctx, self.target.entry.number):
                numbers += await ctx.storage.read(
                    ledger.changing, ctx.campaign.id, record_id, entry_range
                )
                _check_size(len(numbers), MAX_EXAMINED)
            for step in await load_steps(ctx, set(numbers) - self._loaded.keys()):
                counted = step if await self._still_counts(step) else None
                self._loaded |= dict.fromkeys(step.numbers, counted)
            steps = filter(None, map(self._loaded.get, numbers))
            self._later[record_id] = list({step.entry.number: step for step in steps}.values())
        return [later for later in self._later[record_id] if later.entry.number not in self._taken]

    async def droids_made_since(self, number: int) -> set[str]:
        later = (step for step in await self.standing(None) if step.entry.number > number)
        made = (patch for step in later for patch in step.patches if patch.makes)
        return {patch.record_id for patch in made if patch.kind == BY_CLASS[Droid].table}

    async def _still_counts(self, step: Step) -> bool:
        """Return whether a later step is still in effect.

        An undo and what it undid cancel out, unless an undo between the two is being redone.
        """
        if not step.kind.restores:
            return step.entry.number > self.target.entry.number
        ctx = self._ctx
        target = self.target.entry
        return self.target.kind.restores and target.number > await ctx.storage.read(
            ledger.first_undone_by, ctx.campaign.id, step.entry.number
        )

    async def _following(self, step: Step, patch: Patch) -> list[Step]:
        """Return the later steps that depend on one of this step's patches."""
        number = step.entry.number
        record_id = patch.record_id
        found = []
        paths = [
            path
            for path in patch.paths - INDEPENDENT
            if self._start_following(record_id, path, number)
        ]
        for later in await self.standing(record_id) if paths else ():
            if later.entry.number > number and _depends(later, patch, paths):
                found.append(later)
        # Undoing a timer's own entry holds its droid just before it, which sets that clock back.
        if patch.advances_clock or (step is self.target and step.is_timer and patch.paths):
            clock_of = None if patch.kind == BY_CLASS[Campaign].table else record_id
            if self._start_following(clock_of, SKIPPED, number):
                found += await self._timed_since(number, clock_of)
        return found

    async def _timed_since(self, number: int, record_id: str | None) -> list[Step]:
        """Return the steps after `number` that changed a record's timers, or any record's for None.

        With None, droids made since then go into `keeping_time` instead, unless paused or resumed.
        """
        later = [step for step in await self.standing(record_id) if step.entry.number > number]
        timed = {"clock", *(timer.field for timer in self._ctx.registry.timers.of(Droid))}
        if record_id is None:
            patches = (patch for step in later for patch in step.patches)
            held = {patch.record_id for patch in patches if CLOCK in patch.paths}
            self.keeping_time |= await self.droids_made_since(number) - held
        return [
            step
            for step in later
            for patch in (step.by_record[record_id] if record_id else step.patches)
            if patch.record_id not in self.keeping_time
            if patch.kind != BY_CLASS[Campaign].table
            if not timed.isdisjoint(patch.fields)
        ]

    def _start_following(self, record_id: str | None, path: Path, number: int) -> bool:
        """Note a search of a path from this entry on. Return False if an earlier one covers it."""
        if new := number < self._followed.get((record_id, path), number + 1):
            self._followed[record_id, path] = number
        return new


async def load_steps(ctx: Context, numbers: Iterable[int]) -> list[Step]:
    ordered = sorted(numbers)
    steps = dict[int, Step]()
    for start in range(0, len(ordered), LOADED_AT_ONCE):
        steps |= await _load_some_steps(ctx, set(ordered[start : start + LOADED_AT_ONCE]))
    return list(steps.values())


def _depends(later: Step, patch: Patch, paths: list[Path]) -> bool:
    """Return whether a later step changed or relied on one of the patch's paths."""
    changed = later.changed(patch.record_id)
    if patch.makes and WHOLE not in changed:
        # A timer, a secret or a change to many records (the climate, say) stands without this one.
        seen = {path[0] for path in changed} - set(_SECRET_FIELDS)
        own = (change.kind for change in later.by_record.get(patch.record_id, ()) if change.paths)
        others = later.tables_changed - Counter(own)
        for_many = bool(others) and _PLAYERS.isdisjoint(others) and not seen & _OWNERSHIP
        return bool(seen) and not for_many and not (later.is_timer and not others)
    return any(overlap(path, used) for used in (*changed, *later.relied_on) for path in paths)


def _check_size(count: int, most: int) -> None:
    if count > most:
        raise Refusal(f"Over {most:,} later entries bear on that one. The GM can /gm set it right.")


async def _load_some_steps(ctx: Context, asked: set[int]) -> dict[int, Step]:
    """Load steps by number. A hidden part and the public entry after it load as one step."""
    read = ctx.storage.read
    campaign_id = ctx.campaign.id
    near = {number + offset for number in asked for offset in (-1, 0, 1)}
    entries = {row.number: row for row in await read(ledger.numbered, campaign_id, near)}
    hidden = {number for number, entry in entries.items() if entry.action == HIDDEN_PART.name}
    steps = {}
    for number in sorted({number + (number in hidden) for number in asked} & entries.keys()):
        entry = entries[number]
        own = [number, number - 1] if number - 1 in hidden else [number]
        steps[number] = Step(entry, ctx.registry.entry_type(entry.action), own, [])
    owners = {number: step for step in steps.values() for number in step.numbers}
    async for change in in_slices(await read(ledger.changes_of, campaign_id, owners)):
        owners[change.number].patches.append(Patch(change))
    return steps


@dataclass(frozen=True)
class UndoPlan:
    steps: list[Step]  # The target, and everything later that depends on it.
    restored: dict[str, Record | None]
    consequences: list[str]

    @property
    def target(self) -> Entry:
        return self.steps[0].entry

    @property
    def dependents(self) -> list[Entry]:
        """Return the later entries that are undone too, without timers, which just run again."""
        return [step.entry for step in self.steps[1:] if not step.is_timer]


async def plan_undo(ctx: Context, target: Entry) -> UndoPlan:
    """Work out an undo in a trial context, taking later entries until the result is valid."""
    [first] = await load_steps(ctx, [target.number])
    found = Dependents(ctx, first)
    more = [first]
    while more:
        await found.take(more)
        states = await _states_without(ctx, found.steps)
        trial = ctx.trial()
        more = await _overspent(found, states)
        new = _new_violations(ctx, trial, states)
        if not more and (violation := await _put_states(trial, states) or next(new, None)):
            more = await _find_cause(found, violation)
    consequences = await _apply_side_effects(ctx, trial, found)
    restored = {record_id: trial.get(Record, record_id) for record_id in trial.ledger.involved}
    return UndoPlan(found.steps, restored, consequences)


def _new_violations(ctx: Context, trial: Context, changed: Container[str]) -> Iterator[Violation]:
    if violations := list(find_violations(trial, changed)):
        already = {violation.fields for violation in find_violations(ctx, changed)}
        yield from (violation for violation in violations if violation.fields not in already)


async def _states_without(ctx: Context, steps: list[Step]) -> States:
    """Return each record's table, and its JSON with the steps undone."""
    states: States = {}
    patches = [(step, patch) for step in steps for patch in step.patches if patch.paths]
    async for step, patch in in_slices(reversed(patches)):
        record = ctx.get(Record, patch.record_id)
        table, now = states.get(patch.record_id) or (
            kind_of(record).table if record else patch.kind,
            json.loads(dump(record)) if record else None,
        )
        undone = patch.reverse(now)
        # A command that is undone still counts as attention paid to the droid.
        if now and undone and UNATTENDED in patch.paths and not step.is_timer:
            undone["unattended"] = now.get("unattended", 0)
        if now and undone and not undone.get("hidden"):
            undone = {name: value for name, value in undone.items() if name not in SECRECY}
            undone |= _secrecy_without(ctx, step, patch, now)
        states[patch.record_id] = table, undone
    return states


def _secrecy_without(ctx: Context, step: Step, patch: Patch, now: Json) -> Json:
    """Return the record's private-scene fields as they should be once the patch is undone.

    An undo never brings anything out of a private scene. Where it brings back a state that the
    outsiders may not have seen, it puts the record back into that scene.
    """
    if not issubclass(BY_TABLE[patch.kind].cls, Visible):
        return {}
    room = private_room_of(ctx.campaign, step.entry)
    secrecy = {name: now[name] for name in SECRECY if name in now}
    if secrecy:
        was_seen = not (room or step.kind.restores or patch.fields & SECRECY)
        if was_seen and "last_seen" in secrecy:
            secrecy["last_seen"] = _seen_without(patch, secrecy["last_seen"])
        return secrecy
    before = (patch.before or {}) if patch.fields & SECRECY else {}
    if "private_rooms" in before:
        return {"private_rooms": before["private_rooms"], "last_seen": before.get("last_seen", now)}
    began_the_scene = "private_rooms" in patch.fields
    return {"private_rooms": [room], "last_seen": now} if room and not began_the_scene else {}


def _seen_without(patch: Patch, seen: Json) -> Json:
    """Undo a public patch in `seen`, the outsiders' copy, which may lack some of its changes."""
    undone = patch.reverse(seen) or seen
    return undone | {name: max(0, undone[name]) for name in SUMS if name in undone}


async def _overspent(found: Dependents, states: States) -> list[Step]:
    """Return the newest spending that must be undone too, to keep each sum from going below 0."""
    steps = []
    for record_id, (_, state) in states.items():
        for name in SUMS:
            owed = -(state or {}).get(name, 0)
            for step in reversed(await found.standing(record_id) if owed > 0 else []):
                spent = -sum(patch.gain(name) for patch in step.by_record.get(record_id, ()))
                if owed > 0 and spent > 0:
                    steps.append(step)
                    owed -= spent
    return steps


async def _put_states(trial: Context, states: States) -> Violation | None:
    """Save the states in the trial context, or return a violation if one isn't a valid record."""
    records = []
    async for record_id, (kind, state) in in_slices(states.items()):
        if state is None:
            if gone := trial.get(Record, record_id):
                trial.remove(gone)
            continue
        try:
            records.append(BY_TABLE[kind].load(json.dumps(state)))
        except ValidationError:
            fields = fields_with(BY_TABLE[kind].cls, Trait.BOUNDED)
            return violation_of("take a figure past its limits", record_id, *fields)
    trial.put_all(records)
    return None


async def _find_cause(found: Dependents, violation: Violation) -> list[Step]:
    """Return the newest later step that changed one of the violation's fields, or refuse."""
    steps = [
        step
        for record_id, name in violation.fields
        for step in await found.standing(record_id)
        if any(path[:1] in ((), (name,)) for path in step.changed(record_id))
    ]
    if not steps:
        raise Refusal(
            f"That would {violation.description}. The GM can /gm set things right instead."
        )
    return [max(steps, key=lambda step: step.entry.number)]


async def _apply_side_effects(ctx: Context, trial: Context, found: Dependents) -> list[str]:
    """Apply what follows from the undo itself in the trial context, and return lines about it."""
    for record_id in sorted(found.keeping_time):
        if (droid := trial.get(Droid, record_id)) and not droid.clock.paused:
            trial.put(replace(droid, clock=droid.clock.skip(ctx.now - trial.now)))
    # Droids that were made since then took on its climate.
    if (harsh := trial.campaign.harsh) != ctx.campaign.harsh:
        made = await found.droids_made_since(found.target.entry.number)
        set_grit(trial, [droid for droid in trial.all(Droid) if droid.id in made], harsh)
    async for droid in in_slices(trial.all(Droid, trial.ledger.involved)):
        supervisor = droid.supervisor if droid.on and not droid.concealed else None
        seated = droid.in_cockpit and droid.aboard is not None
        trial.put(replace(droid, supervisor=supervisor, in_cockpit=seated))
    drop_pointless_hits(trial)
    lines = apply_consequences(trial)
    # Whatever comes back gets its whole wait again.
    for asked in trial.all(Waiting, trial.ledger.involved):
        if ctx.get(Waiting, asked.id) is None:
            trial.put(restarted(trial.book, asked, trial.real_now, remind_at=reminder_time(trial)))
    if found.target.is_timer:  # The timer is held, or it would just fire again.
        touched = (trial.get(Record, record_id) for record_id in list(trial.ledger.involved))
        lines += [hold_before(trial, record) for record in touched if record]
    await _bring_checks_up_to_date(ctx, trial, found)
    return list(filter(None, lines))


async def _bring_checks_up_to_date(ctx: Context, trial: Context, found: Dependents) -> None:
    """Fit each droid's passed breakdown checks to its clock, since they have no entries to undo."""
    async for droid in in_slices(trial.all(Droid)):
        time = trial.time_of(droid)
        checks = droid.checks
        if checks.window and checks.window.closes <= time:
            until = min(time, await _passed_until(ctx, found, ctx.latest(droid)))
            checks = pass_checks(trial.book, checks, until, resting=is_resting(trial.book, droid))
        if (checks := take_back_checks(checks, time)) is not droid.checks:
            trial.put(replace(droid, checks=checks))


async def _passed_until(ctx: Context, found: Dependents, droid: Droid) -> int:
    """Return the time up to which the droid's breakdown checks count as passed after the undo.

    A check that was passed stands. So does all the time before the droid was last damaged,
    since a check made now would find damage that it didn't have then.
    """
    if any(step.is_timer and ("checks",) in step.changed(droid.id) for step in found.steps):
        return 0  # Its checks are being rewound.
    if any(("hull",) in step.changed(droid.id) for step in await found.standing(droid.id)):
        return ctx.time_of(droid)
    return droid.checks.last_passed or 0
