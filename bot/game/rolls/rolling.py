"""/roll, and the buttons that add to one."""

from bot.engine.actions import Access, action
from bot.engine.notices import notify_gm
from bot.engine.pipeline import check_access
from bot.engine.scene import Scene
from bot.game.common.money import spend_cp
from bot.game.common.rights import find_played_droid
from bot.game.rolls.modifiers import apply_modifiers, difficulty_for, prepare_to_act
from bot.game.rolls.roller import DAMAGE, choose_roller, from_label
from bot.game.views.rolls import wild_one_note
from bot.model.cards import Audience, Button, Card, Tone, always_logged, confirm
from bot.model.records import Request
from bot.model.text import bold, joined
from bot.rules import dice
from bot.rules.dice import Code, Throw
from bot.rules.difficulty import MAX_TARGET, Difficulty, band
from bot.rules.pips import show_bonus
from bot.rules.pools import Pool
from bot.rules.refusal import Refusal
from bot.rules.values import Phrase, replace, value


@value
class Roll:
    """A roll as it stands. Its buttons carry it, so it can be added to after a restart."""

    roller: str
    droid: str = ""
    pool: Pool
    throw: Throw
    difficulty: Difficulty | None = None
    opposition: Throw | None = None
    note: Phrase = ""
    secret: bool = False
    request: str = ""  # for the other side of an opposed roll


@action("roll", Access.ANYWHERE)
def roll(
    scene: Scene,
    what: str,
    vs: str = "",
    mod: str = "",
    droid: str = "",
    note: str = "",
    secret: bool = False,
    blind: bool = False,
    actions: int = 1,
) -> Card:
    if scene.has_campaign or blind:
        check_access(scene, Access.PLAY)
    what, droid = from_label(scene, what, droid)
    card = roll_card(scene, make_roll(scene, what, vs, mod, droid, note, secret or blind, actions))
    if (secret or blind) and scene.has_campaign and not (scene.is_gm or scene.terms.granted):
        notify_gm(scene, card.text)
    if blind and not scene.is_gm:
        told = ("Only the GM sees how it fell.",)
        return Card(title="A blind roll", lines=told, audience=Audience.GM, logged=card.text)
    return card


def make_roll(
    scene: Scene,
    what: str,
    vs: str = "",
    mod: str = "",
    droid: str = "",
    note: str = "",
    secret: bool = False,
    actions: int = 1,
) -> Roll:
    choice = choose_roller(scene, what, droid, hidden_dice=secret)
    pool = apply_modifiers(choice.pool, mod, actions)
    against = dice.read_pool(vs) if dice.looks_like_code(vs) and "d" in vs.lower() else None
    difficulty, why = difficulty_for(scene, choice, "" if against else vs)
    pool = replace(pool, sources=(*pool.sources, why, prepare_to_act(scene, choice)))
    member = scene.me if scene.has_campaign else scene.origin.member.name
    return Roll(
        roller=f"{choice.droid.name} ({member})" if choice.droid else str(member),
        droid=choice.droid.id if choice.droid else "",
        pool=pool,
        throw=scene.throw(pool.code),
        difficulty=difficulty,
        opposition=scene.throw(against) if against else None,
        note=joined(choice.note, note),
        secret=secret or bool(choice.droid and choice.droid.concealed),
    )


@action("add_character_point", Access.ANYWHERE)
def add_character_point(scene: Scene, made: Roll) -> Card:
    if scene.has_campaign:
        check_access(scene, Access.PLAY)
        spend_cp(scene, find_played_droid(scene, made.droid) if made.droid else scene.me, 1)
    more = replace(made, throw=dice.with_character_point(made.throw, scene.die))
    if more.request:
        set_total_to_beat(scene, more)
    return roll_card(scene, more, "spends a CP on")


@action("add_bonus", Access.PLAY)
def add_bonus(scene: Scene, made: Roll, index: int) -> Card:
    if not 0 <= index < len(made.pool.conditionals):
        raise Refusal("That bonus has already been added.")
    if made.droid:
        find_played_droid(scene, made.droid)
    bonus, left = made.pool.conditionals[index], list(made.pool.conditionals)
    del left[index]
    when = f" ({bonus.when})" if bonus.when not in bonus.source else ""
    pool = made.pool.plus(Code.of(bonus.pips), bonus.source + when)
    thrown = dice.with_bonus(made.throw, Code.of(bonus.pips), scene.die)
    more = replace(made, pool=replace(pool, conditionals=tuple(left)), throw=thrown)
    if more.request:
        set_total_to_beat(scene, more)
    card = roll_card(scene, more, "adds a bonus to")
    return always_logged(card)  # a bonus of pips throws no die, and still counts


def set_total_to_beat(scene: Scene, made: Roll) -> Request:
    """Give the other side its total to beat. The starter wins a tie."""
    request, total = scene.get(Request, made.request), made.throw.total
    if request is None:
        raise Refusal("The other side has already answered, so this roll stands as it is.")
    mark = {"vs": str(min(total + 1, MAX_TARGET)), "note": f"opposing a {total}, which wins a tie"}
    return scene.put(replace(request, call=request.call.given(mark)))


def roll_card(scene: Scene, made: Roll, verb: str = "rolls") -> Card:
    thrown, opposition = made.throw, made.opposition
    verdict, tone = _verdict(made)
    return Card(
        title=" ".join(filter(None, (made.roller, verb, made.pool.name, str(thrown.code)))),
        lines=(
            joined(bold(str(thrown.total)), verdict, _band(scene, made)),
            f"🎲 {dice.show_faces(thrown)}",
            wild_one_note(thrown),
            f"Against {opposition.code}: 🎲 {dice.show_faces(opposition)}" if opposition else "",
            joined(*made.pool.sources),
            made.note and f"“{made.note}”",
        ),
        audience=Audience.GM if made.secret else Audience.PUBLIC,
        tone=tone,
        buttons=_buttons(scene, made),
    )


def _verdict(made: Roll) -> tuple[str, Tone]:
    total = made.throw.total
    if made.opposition:
        target, words = made.opposition.total, ("wins against", "loses to")
    elif made.difficulty:
        target, words = made.difficulty.target, ("passes", "misses")
    else:
        return "", Tone.PLAIN
    if total >= target:
        return f"✅ {words[0]} {made.difficulty or target}", Tone.GOOD
    return f"❌ {words[1]} {made.difficulty or target}", Tone.BAD


def _band(scene: Scene, made: Roll) -> str:
    """Bands mean nothing for damage, and the verdict may have named this one already."""
    reached = band(scene.book, made.throw.total)
    if made.pool.name.endswith(DAMAGE) or str(made.difficulty).startswith(str(reached)):
        return ""
    return f"{reached} band" if reached else "no band reached"


def _buttons(scene: Scene, made: Roll) -> list[Button]:
    limit = scene.book.number(
        "figures", "cp per special roll" if made.pool.special else "cp per roll"
    )
    buttons = (
        [confirm("+1 CP", add_character_point(made), Tone.PLAIN)]
        if len(made.throw.cp_dice) < limit
        else []
    )
    for index, bonus in enumerate(made.pool.conditionals[:9]):
        label = f"{show_bonus(bonus.pips)} {bonus.when}"
        buttons.append(confirm(label, add_bonus(made, index), Tone.PLAIN))
    return buttons
