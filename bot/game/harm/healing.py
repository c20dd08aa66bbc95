"""/heal: a medpac or bare first aid, or else rest or bacta on the GM's word."""

from bot.engine.actions import Access, action
from bot.engine.approvals import Approval, require_approval
from bot.engine.context import Context
from bot.game.channels.rooms import move_to_room_of, told_there
from bot.game.combatants import (
    can_plan,
    check_no_hit_waits,
    combatants,
    fight_of,
    has_the_turn,
    turn_of,
    waiting_hits,
)
from bot.game.harm.first_aid import (
    FIRST_AID,
    Aid,
    Spending,
    needs_first_aid,
    odds_line,
    prepare_aid,
    treat,
    usual_treatment,
)
from bot.game.lookup.actors import droid_character_of, find_actors, in_sight, label_actors
from bot.game.places import are_together
from bot.game.refusals import Fixable, NotYet, Remedy
from bot.game.revealing import keep_for_gm
from bot.game.rights import check_able, find_played_actor, require_consent_of
from bot.game.secrecy import is_out_of_sight
from bot.game.views.navigation import shown_again
from bot.game.views.rolls import dice_line, pool_line
from bot.model.cards import Button, Card, Menu, link, once_only, private, public
from bot.model.text import bold, small
from bot.rules.actors.actor import Actor
from bot.rules.actors.droid import Droid
from bot.rules.actors.person import Person
from bot.rules.actors.wounds import Health, Treatment, Wound
from bot.rules.dice.throws import Code
from bot.rules.names import WhichOne
from bot.rules.refusal import Refusal
from bot.rules.rolls.pools import cp_limit
from bot.rules.sheet import Attribute
from bot.rules.values import replace
from bot.rules.wording import counted


@action("heal", Access.PLAY, is_screen=True)
def heal(
    ctx: Context,
    who: str = "",
    by: str = "",
    how: Treatment | None = None,
    terms: str = "",
    spending: Spending | None = None,
) -> Card:
    patient = find_patient(ctx, who, how)
    fight = None if patient.out_of_sight else fight_of(ctx, patient)
    if how in (Treatment.REST, Treatment.BACTA, Treatment.NEW_DAY):
        ctx.terms.named[who] = patient.id
        card = _over_days(ctx, patient, how)
    else:
        healer = find_healer(ctx, by, patient)
        if healer.fight and not has_the_turn(ctx, healer):
            told = f"{healer} can't act now. First aid is an action, on their side's turn."
            refusal = NotYet if can_plan(ctx, healer) and not patient.concealed else Fixable
            raise refusal(told, Remedy.SHOW_FIGHT, healer.fight)
        if healer.fight and healer.played_by == ctx.me.id:
            check_no_hit_waits(ctx, healer)
        how = how or usual_treatment(ctx, healer, patient)
        aid = prepare_aid(ctx, healer, patient, how, spending)
        if terms != aid.terms:
            quote = _quote(ctx, patient, aid, how)
            return shown_again(quote) if terms else quote
        if fight:
            move_to_room_of(ctx, fight)
        card = treat(ctx, patient, aid, how)
    involved = filter(None, (ctx.get(Actor, each) for each in ctx.ledger.involved))
    if ctx.ledger.concealed and not any(is_out_of_sight(ctx, each) for each in involved):
        keep_for_gm(ctx, card.text)
        card = replace(card, lines=())
    return told_there(ctx, card) if fight else card


def patients(ctx: Context) -> list[Person]:
    return [it for it in in_sight(ctx) if isinstance(it, Person) and needs_treating(it)]


def needs_treating(person: Person) -> bool:
    return _is_hurt(person) and person.health.wound is not Wound.KILLED


def _is_hurt(person: Person) -> bool:
    return person.health.is_hurt or bool(person.combat and person.combat.stuns)


def find_patient(ctx: Context, typed: str, how: Treatment | None) -> Person:
    hurt = patients(ctx)
    if not typed:
        hurt = [it for it in hurt if it.played_by or ctx.is_gm]
        hurt = [it for it in hurt if it.id == ctx.me.id and not it.is_out] or hurt
        if not hurt:
            raise Refusal("None of the crew is hurt. /fix repairs a droid.")
        if len(hurt) > 1:
            raise WhichOne("", label_actors(ctx, [*hurt]), "who", "Whom do you treat?")
    found, *others = find_actors(ctx, typed or hurt[0].id, in_sight(ctx))
    if others:
        raise WhichOne(typed, label_actors(ctx, [found, *others]))
    if not isinstance(found, Person):
        raise Fixable(
            f"{found} is a droid, and takes a repair.",
            Remedy.REPAIR,
            "" if found.hidden else found.id,
        )
    if found.health.wound is Wound.KILLED:
        raise Refusal(f"{found} is dead. Only the GM can change that, with /gm set.")
    if not (_is_hurt(found) or (how is Treatment.NEW_DAY and found.health.medpacs)):
        waits = " A hit waits for their player's answer." * bool(waiting_hits(ctx, found))
        raise Refusal(f"{found} isn't hurt.{waits}")
    return ctx.involve(found)


def find_healer(ctx: Context, typed: str, patient: Person) -> Actor:
    """By default the member's character or, if that is out, a droid of theirs that is on."""
    if not typed:
        me = droid_character_of(ctx, ctx.me) or ctx.me
        mine: list[Actor] = [me, *ctx.linked(Droid, "player", ctx.me)]
        if ctx.is_gm and not ctx.me.has_attributes:
            mine = [
                patient,
                *(combatants(ctx, fight) if (fight := fight_of(ctx, patient)) else ()),
            ]
            mine = [it for it in mine if it.played_by == patient.played_by]
        typed = next((it for it in mine if not it.is_out), me).id
    healer = check_able(ctx, find_played_actor(ctx, typed))
    same_fight = healer.fight is not None and healer.fight == patient.fight
    if not (same_fight or ctx.is_gm or are_together(ctx, healer, patient)):
        raise Refusal(f"{healer} and {patient} are in different places.")
    return healer


def _quote(ctx: Context, patient: Person, aid: Aid, how: Treatment) -> Card:
    health, healer = patient.health, aid.healer
    used = f"It is medpac number {health.medpacs + 1} for them today, so it is harder."
    used += " A new day, under Another way, starts the count again." * (not patient.fight)
    others = [
        link(str(it), heal(patient.id, it.id, how))
        for it in (ctx.me, *ctx.linked(Droid, "player", ctx.me))
        if it.id != healer.id and not it.is_out and it.has_dice(ctx.book, FIRST_AID)
    ]
    bare = how is Treatment.MEDPAC and needs_first_aid(patient)
    slow = [] if patient.fight else [Treatment.REST, Treatment.BACTA]
    slow += [Treatment.NEW_DAY] * bool(slow and health.medpacs)
    ways = [Treatment.FIRST_AID] * bare + slow
    return private(
        f"Treat {patient} with {'a medpac' if how is Treatment.MEDPAC else how}?",
        odds_line(ctx, patient, aid, how),
        {
            Spending.CP: "If it would miss, CP are spent until it passes.",
            Spending.FORCE: "It spends a Force Point.",
            None: "",
        }[aid.spending],
        used * (how is Treatment.MEDPAC and health.medpacs > 0),
        small(pool_line(str(healer), aid.pool), f"Against {aid.difficulty}"),
        small(aid.supplier and f"It uses up a medpac of {aid.supplier}'s"),
        menus=[
            Menu(hint="Who does it", options=others),
            Menu(hint="Try harder", options=_point_options(ctx, patient, aid, how)),
            Menu(
                hint="Another way",
                options=[link(it.capitalize(), heal(patient.id, how=it)) for it in ways],
            ),
        ],
        buttons=[once_only("Heal", heal(patient.id, healer.id, how, aid.terms, aid.spending))],
    )


def _point_options(ctx: Context, patient: Person, aid: Aid, how: Treatment) -> list[Button]:
    healer = aid.healer
    most = min(healer.cp, cp_limit(ctx.book, special=aid.pool.special))
    offered = {
        Spending.CP: most and f"Up to {most} CP, if it would miss",
        Spending.FORCE: healer.force_points and "A Force Point",
        None: "No points",
    }
    return [
        link(label, heal(patient.id, healer.id, how, spending=spending))
        for spending, label in offered.items()
        if label and spending is not aid.spending and not turn_of(ctx, healer).force
    ]


def _over_days(ctx: Context, patient: Person, how: Treatment) -> Card:
    """Days pass in the story, which takes the GM's word."""
    book, health = ctx.book, replace(patient.health, medpacs=0, unconscious=False)
    if patient.fight:
        raise Refusal(f"{patient} is in a fight. That takes hours or days.")
    resting = how is Treatment.REST and health.wound is not Wound.NONE
    days = counted(book.number("rest", health.wound, "days"), "day") if resting else ""
    deed = {Treatment.BACTA: "a bacta tank", Treatment.REST: f"{days or 'a night'} of rest"}.get(
        how, how
    )
    if resting and patient.id != ctx.me.id:  # it can make things worse
        require_consent_of(ctx, patient.played_by, f"give {patient} {deed}")
    require_approval(
        ctx,
        Approval(
            topic="treatment",
            terms={"wound": health.wound},
            text=f"{ctx.me} asks for {deed} for {patient}, who is {patient.health}",
        ),
    )
    lines = []
    if resting:
        thrown = ctx.throw(Code.of(patient.attribute(book, Attribute.STRENGTH)))
        heals, worsens = (
            book.number("rest", health.wound, it) for it in ("heals at", "worsens under")
        )
        health = health.stepped(-1 if thrown.total >= heals else 1 if thrown.total < worsens else 0)
        lines = [
            f"Strength {bold(str(thrown.total))}: {heals} heals, and under {worsens} worsens",
            small(f"{thrown.code}: {dice_line(thrown)}"),
        ]
    ctx.put(replace(patient, health=Health() if how is Treatment.BACTA else health))
    return public(
        f"After {deed}, {patient} is {Health() if how is Treatment.BACTA else health}", *lines
    )
