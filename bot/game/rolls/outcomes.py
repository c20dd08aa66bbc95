"""A roll as it stands, and how it reads on a card or in a post."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.engine.context import Context
from bot.game.views.rolls import dice_line
from bot.model.cards import Audience, Card, Tone, public
from bot.model.records import NOWHERE, Room
from bot.model.text import bold, joined, plain, small
from bot.rules.dice.throws import Code, Throw
from bot.rules.rolls.difficulty import Difficulty, at_level, band
from bot.rules.rolls.pools import Pool
from bot.rules.values import Phrase, value

INITIATIVE = "initiative"
FOR_INITIATIVE = re.compile(r"(?:for )?initiative\b", re.I)  # as a note

MOST_WORKINGS = 8
MOST_FACES = 15  # in a post's small print


@value
class Opponent:
    """The name and total of whoever started an opposed roll, and so wins a tie."""

    name: str
    total: int


@value
class Roll:
    """A roll as it stands. Its buttons carry it, so it can be added to after a restart."""

    roller: str
    droid: str = ""  # whoever rolled, unless that was the member's own character
    pool: Pool
    throw: Throw
    difficulty: Difficulty | None = None
    opposition: Throw | None = None
    opponent: Opponent | None = None
    note: Phrase = ""
    secret: bool = False
    total_only: bool = False  # set for a seen NPC, whose dice would give away its sheet
    banded: bool = True  # whether to name the difficulty level that the total reaches
    initiative: bool = False
    spared: bool = False  # whether it passes with no dice thrown
    by_craft: bool = False
    # The request that asks the other side of an opposed roll. Released buttons hold this name.
    request: str = ""
    group: str = ""  # the group roll that it answers
    group_request: str = ""  # the roller's own request in that group
    # Where it belongs. Its buttons may be on a private card somewhere else.
    room: Room | None = None
    channel_id: int = NOWHERE
    entries: tuple[str, ...] = ()  # the ledger entries that made the roll and added to it

    @property
    def passed(self) -> bool | None:
        total = self.throw.total
        if self.spared:
            return True
        if self.opponent:
            return total > self.opponent.total
        if self.opposition:
            return total >= self.opposition.total
        return total >= self.difficulty.target if self.difficulty else None

    @property
    def total(self) -> str:
        return "no roll" if self.spared else str(self.throw.total)

    @property
    def on_code(self) -> str:
        return "" if self.spared else f" on {self.throw.code}"

    @property
    def takes_cp(self) -> bool:
        initiative = self.initiative or FOR_INITIATIVE.match(self.note)
        return not (initiative or self.spared or self.by_craft)

    @property
    def mark(self) -> str:
        return {True: "✅", False: "❌", None: "🎲"}[self.passed]

    @property
    def dice(self) -> str:
        purpose = f" for {INITIATIVE}" if self.initiative else ""
        return f"{self.pool.name} {'' if self.spared else self.throw.code}{purpose}".strip()

    @property
    def sources(self) -> list[str]:
        """Return the modifiers as text, less a typed flat one that the line of dice shows."""
        flat = Code(flat=self.throw.code.flat)
        modifiers = self.pool.modifiers
        return [str(mod) for mod in modifiers if not (mod.chosen and mod.change == flat)]


def roll_card(ctx: Context, made: Roll, verb: str = "rolls") -> Card:
    verb = "needs no roll of" if made.spared else verb
    note, outcome = _note(made), _outcome(ctx, made)
    card = Card(
        title=outcome,
        lines=(f"{bold(made.roller)} {verb} {made.dice}{note}", *map(small, _workings(made))),
        audience=Audience.GM if made.secret else Audience.PUBLIC,
        tone={True: Tone.GOOD, False: Tone.BAD, None: Tone.PLAIN}[made.passed],
    )
    logged = (f"{made.roller} {verb} {made.dice}: {outcome}", made.note and f"“{made.note}”")
    return replace(card, logged="\n".join(filter(None, (*logged, *card.lines[1:]))))


def rolls_card(rolls: Sequence[Roll]) -> Card:
    """Return one card for several rolls by one roller. None of them can be added to."""
    passed = [made.passed for made in rolls if made.passed is not None]
    title = joined(*(f"{made.mark} {made.total}" for made in rolls))
    summaries = dict.fromkeys(
        f"{bold(made.roller)} rolls {made.dice}{_against(made)}{_note(made)}" for made in rolls
    )
    workings = (small(made.total, *_workings(made)) for made in rolls)
    card = Card(
        title=title,
        lines=(*summaries, f"{sum(passed)} of {len(passed)} pass" if passed else "", *workings),
        audience=Audience.GM if any(made.secret for made in rolls) else Audience.PUBLIC,
    )
    return replace(card, logged=f"{rolls[0].roller} makes {len(rolls)} rolls: {card.text}")


def totals_card(ctx: Context, rolls: Sequence[Roll], *, with_dice: bool) -> Card:
    """Return a card with each roller's total and, if `with_dice`, their codes and dice."""
    first, passed = rolls[0], [made.passed for made in rolls if made.passed is not None]
    if len(rolls) == 1 and not with_dice:
        outcome, summary = _outcome(ctx, first), f"rolls {_purpose(first)}"
        card = public(outcome, f"{bold(first.roller)} {summary}")
        return replace(card, logged=f"{first.roller} {summary}: {outcome}")
    lines = [
        f"{made.mark} {made.roller}: {bold(made.total)}" + (made.on_code if with_dice else "")
        for made in rolls
    ]
    detailed = rolls[:MOST_WORKINGS] if with_dice else []
    workings = (small(made.roller, *_workings(made)) for made in detailed)
    title = f"{len(rolls)} rolls of {_purpose(first)}"
    return public(f"{title}: {sum(passed)} pass" if passed else title, *lines, *workings)


def _purpose(made: Roll) -> str:
    against = f" against {made.difficulty}" if made.difficulty else ""
    return f"{made.pool.name or 'the dice'}{against}{_note(made)}"


def _note(made: Roll) -> str:
    return f": “{made.note}”" if made.note else ""


def short_result(rolls: Sequence[Roll]) -> str:
    totals = (
        bold(made.total) if made.passed is None else f"{bold(made.total)} {made.mark}"
        for made in rolls
    )
    return "🎲 " + ", ".join(totals)


def small_print(made: Roll, speaker: str) -> str:
    """Return the line of dice for a roll in a post, naming any roller other than `speaker`."""
    roller = "" if plain(made.roller).startswith(speaker) else f"{made.roller}, "
    if made.total_only:
        return f"🎲 {roller}{_purpose(made)}"
    faces = dice_line(made.throw).removeprefix("🎲 ")
    fell = faces if made.throw.code.dice <= MOST_FACES and not made.spared else made.total
    return joined(f"🎲 {roller}{made.dice}{_against(made)}: {fell}", *made.sources, made.note)


def _against(made: Roll) -> str:
    rolled = made.opposition and f"{made.opposition.code} ({made.opposition.total})"
    return f" against {rolled or made.difficulty}" if made.passed is not None else ""


def _outcome(ctx: Context, made: Roll) -> str:
    total, other = made.throw.total, made.opponent or made.opposition
    if made.spared:
        return f"{made.mark} Passes {made.difficulty} with no roll"
    if other:
        loser = made.opponent.name if made.opponent else "The opposition"
        high, low = sorted((total, other.total), reverse=True)
        tie = ", as the starter takes a tie" if high == low else ""
        return f"🏆 {made.roller if made.passed else loser} wins: {high} against {low}{tie}"
    if made.difficulty:
        return f"{made.mark} {total} {'passes' if made.passed else 'misses'} {made.difficulty}"
    reached = made.banded and total >= at_level(ctx.book, 0).target and band(ctx.book, total)
    return f"🎲 {total}" + (f" reaches {reached}" if reached else "")


def _workings(made: Roll) -> list[str]:
    opposition = made.opposition
    return [
        "" if made.spared else dice_line(made.throw),
        f"Against {opposition.code}: {dice_line(opposition)}" if opposition else "",
        joined(*made.sources),
    ]
