"""/hit: plain points, or a damage code or a weapon rolled against the target's resistance."""

import re
from collections.abc import Sequence

from bot.data.datalog import crafts, models
from bot.engine.actions import Access, action
from bot.engine.context import Context, Mention
from bot.engine.notices import pings
from bot.game.channels.rooms import move_to_room_of, told_there
from bot.game.combatants import fight_of
from bot.game.harm.effects import after_hit, after_loss, is_immune
from bot.game.harm.resisting import offer_of_points
from bot.game.harm.strikes import Blow, Strike, blast_of, blow_of, strike, strike_lines
from bot.game.harm.tanks import Tank, hit_tank
from bot.game.lookup.actors import find_bodies
from bot.game.revealing import keep_for_gm
from bot.game.rights import check_not_destroyed, find_droid_in_play
from bot.game.secrecy import is_out_of_sight
from bot.game.views.navigation import status_button
from bot.model.cards import Card, Tone, public
from bot.model.character import Character
from bot.model.text import bold, joined
from bot.rules.actors.actor import Actor
from bot.rules.actors.combatant import Scale
from bot.rules.actors.droid import Droid
from bot.rules.actors.person import Person
from bot.rules.actors.wounds import Wound
from bot.rules.book import Book
from bot.rules.combat.weapons import handling_of, weapons_of
from bot.rules.dice import throws
from bot.rules.dice.pips import show_code
from bot.rules.gear.tables import GEAR
from bot.rules.names import Named, matches, pick
from bot.rules.refusal import Refusal, check_range
from bot.rules.rolls.pools import Pool
from bot.rules.sheet import Harm, Part
from bot.rules.values import replace

MAX_POINTS = 10_000


@action("hit", Access.GM)
def hit(
    ctx: Context,
    droid: str,
    amount: str,
    kind: Harm | None = None,
    physical: bool = False,
    scale: Scale | None = None,
    tank: Tank | None = None,
) -> Card:
    """On a person, plain points are the margin."""
    targets = [_check_target(ctx, each) for each in find_bodies(ctx, droid)]
    fight = None if targets[0].out_of_sight else fight_of(ctx, targets[0])
    if fight:
        move_to_room_of(ctx, fight)
    if len({is_out_of_sight(ctx, each) for each in targets}) > 1:
        raise Refusal("Some of those are hidden and some aren't. Hit them apart.")
    blow: Blow | int
    if re.fullmatch(r"[+-]?[0-9]{1,9}", amount):
        blow, harm = check_range("The damage", int(amount), 1, MAX_POINTS), kind or Harm.HULL
    else:
        read = _read_blow(ctx, amount)
        harm = kind or read.harm
        blow = Blow(read.pool, harm, read.energy and not physical, scale or read.scale)
    if tank:
        if len(targets) > 1 or harm is not Harm.HULL:
            raise Refusal("A hit on a tank is for one droid, and does no ion or stun damage.")
        [only] = targets
        card = hit_tank(ctx, only, tank, blow, lambda it: hit(only.id, show_code(it), None, True))
        return told_there(ctx, card) if fight else card
    strikes = [
        _plain(ctx, each, blow, harm) if isinstance(blow, int) else strike(ctx, each, blow)
        for each in targets
    ]
    card = _card(ctx, strikes, whole=True)
    if any(each.seen and not is_out_of_sight(ctx, each) for each in targets):
        keep_for_gm(ctx, card.text)
        card = _card(ctx, strikes, whole=False)
    elif _names_a_secret_weapon(ctx) and not ctx.ledger.concealed:
        keep_for_gm(ctx, card.text)
        card = _card(ctx, [replace(it, damage_dice="") for it in strikes], whole=True)
    card = offer_of_points(ctx, card, [it.waiting for it in strikes if it.waiting])
    return told_there(ctx, card) if fight else card


def weapon_choices(ctx: Context) -> list[Named[Blow]]:
    """Those of the gear table that need no wielder, a craft's charge, and every one on a sheet."""
    book, found = ctx.book, list[Named[Blow]]()
    for name in book.rows(GEAR):
        held = handling_of(book, Part(name=name, rows=(name,)))
        if held and not held.weapon.adds_strength:
            found.append(((name,), blow_of(book, held, None)))
    found += [((it.charge_name,), blast_of(it)) for it in crafts() if it.self_destruct]
    for actor in ctx.all(Actor):
        for held in weapons_of(book, actor) if any(part.weapon for part in actor.gear) else ():
            if held.weapon.damage is not None:
                name = f"{actor.plain_name}'s {held.part.name}"
                found.append(
                    ((name, f"{actor.plain_name} {held.part.name}"), blow_of(book, held, actor))
                )
    return found


def _stock_weapons(book: Book) -> list[Named[Blow]]:
    """Those of the Datalog's models, for when none of that model is in play."""
    return [
        ((f"{model.name}'s {part.name}",), blow_of(book, held, None))
        for model in models()
        for part in model.sheet.parts
        if (held := handling_of(book, part))
        and held.weapon.damage
        and not held.weapon.adds_strength
    ]


def _names_a_secret_weapon(ctx: Context) -> bool:
    sheets = (mention.actors for mention in ctx.terms.mentions if mention.of_sheet)
    return any(all(actor.concealed for actor in actors) for actors in sheets)


def _check_target(ctx: Context, target: Actor) -> Actor:
    if isinstance(target, Droid):
        return check_not_destroyed(find_droid_in_play(ctx, target.id))
    if isinstance(target, Person) and target.health.wound is Wound.KILLED:
        raise Refusal(f"{target} is already dead. /gm set can change a wound.")
    return ctx.involve(target)


def _plain(ctx: Context, target: Actor, points: int, harm: Harm) -> Strike:
    after: Actor
    if isinstance(target, Droid) and not is_immune(target, harm):
        after, outcome = after_loss(ctx, target, points, harm)
    else:
        after, outcome = after_hit(ctx, target, points, harm)
    return Strike(target, ctx.put(after), outcome)


def _read_blow(ctx: Context, amount: str) -> Blow:
    if throws.looks_like_code(amount):
        return Blow(Pool(name="damage", code=throws.read_pool(amount)))
    choices = weapon_choices(ctx)
    if not matches(amount, choices):
        choices += _stock_weapons(ctx.book)
    found = matches(amount, choices)
    names = {name for each, _ in found for name in each}
    wielders = [
        it for it in ctx.all(Actor) if any(n.startswith(f"{it.plain_name}'s ") for n in names)
    ]
    if wielders:
        ctx.terms.mentions.append(Mention(wielders, of_sheet=True))
    if found and all(blow == found[0][1] for _, blow in found):  # a batch's are all alike
        return found[0][1]
    hint = (
        "Give points such as 8, a damage code such as 5D, or a weapon from a sheet or the tables."
    )
    return pick(amount, choices, "weapon", hint)


def _card(ctx: Context, strikes: Sequence[Strike], *, whole: bool) -> Card:
    harmed = any(it.after != it.before for it in strikes)
    if len(strikes) > 1:
        lines = (joined(f"{bold(str(it.before))}: {it.verdict}", it.totals) for it in strikes)
        return public(f"{len(strikes)} are hit", *lines, tone=Tone.BAD if harmed else Tone.PLAIN)
    [only] = strikes
    target, player = only.after, ctx.get(Character, only.after.played_by)
    return Card(
        title=f"{target} is hit: {only.verdict}",
        lines=strike_lines(ctx, only) if whole else [only.totals],
        tone=Tone.BAD if harmed else Tone.PLAIN,
        buttons=[status_button(ctx, target)] if isinstance(target, Droid) and whole else (),
        pings=pings(player) if harmed and target.is_out and not target.concealed else (),
    )
