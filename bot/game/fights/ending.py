"""/fight end: the timers run again, and each player hears what the fight has left them with."""

from bot.engine.actions import Access, action
from bot.engine.context import Context
from bot.engine.notices import also_pinging
from bot.game.channels.rooms import told_there
from bot.game.combatants import combatants, in_view, present_player
from bot.game.deadlines import droid_time
from bot.game.fights.finding import join_fight
from bot.game.fights.rounds import hits_in
from bot.game.harm.effects import after_hit
from bot.game.harm.healing import heal
from bot.game.harm.resisting import offer_of_points, threat
from bot.game.views import status
from bot.game.views.names import names_of
from bot.game.views.navigation import status_button
from bot.game.views.person import health_line
from bot.model.cards import Card, link, public
from bot.model.fights import Fight, Hit
from bot.model.text import bold, credits, joined, small
from bot.rules.actors.actor import Actor
from bot.rules.actors.droid import Droid
from bot.rules.actors.person import Person
from bot.rules.actors.wounds import Effect
from bot.rules.droids.damage import damage_level, repair_level, repair_price
from bot.rules.wording import counted, first_few

MOST_LISTED = 30


@action("end_fight", Access.GM)
def end_fight(ctx: Context, fight: str = "") -> Card:
    return told_there(ctx, finish_fight(ctx, join_fight(ctx, fight)))


def finish_fight(ctx: Context, found: Fight) -> Card:
    """End the fight, and return the card that sums it up."""
    shown, hits = in_view(ctx, found), _lasting_hits(ctx, found)
    after = {it.id: leave(ctx, it) for it in combatants(ctx, found)}
    ctx.remove(found)
    ctx.ledger.split_off_concealed(f"{found.name} is over")
    crew = [after[it.id] for it in shown if it.played_by]
    harmed = [(it, line) for it in crew if (line := _harm_line(ctx, it))]
    down = [it for it in shown if it.is_out and not it.played_by]
    lines = [*(line for _, line in harmed), *(threat(ctx, hit) for hit in hits)]
    card = public(
        f"{found.name} is over, after {counted(found.round, 'round')}",
        *(first_few(lines, MOST_LISTED) or ["The crew is unharmed."]),
        f"Down: {names_of(down)}" if down else "",
        small("Every timer runs again"),
        buttons=[
            *[link("Heal", heal())]
            * any(isinstance(it, Person) and not it.is_finished for it, _ in harmed),
            status_button(ctx),
        ],
    )
    card = offer_of_points(ctx, card, hits)
    return also_pinging(card, *(present_player(ctx, it) for it, _ in harmed))


def _lasting_hits(ctx: Context, fight: Fight) -> list[Hit]:
    """They go on waiting. A stun would end with the fight, so it is dropped."""
    for hit in hits_in(ctx, fight):
        target = ctx.get(Actor, hit.target)
        if target and after_hit(ctx, target, hit.margin, hit.harm)[1] in (
            Effect.STUNNED,
            Effect.KNOCKED_OUT,
        ):
            ctx.remove(hit)
    return hits_in(ctx, fight)


def leave(ctx: Context, actor: Actor) -> Actor:
    return ctx.put(actor.out_of_fight(ctx.now))


def _harm_line(ctx: Context, actor: Actor) -> str:
    if isinstance(actor, Person):
        return f"{bold(str(actor))}: {health_line(ctx.book, actor)}" if actor.health.is_hurt else ""
    assert isinstance(actor, Droid)
    book, level = ctx.book, repair_level(ctx.book, actor)
    full = actor.time_of_ic(book, actor.max_ic)
    facts = joined(
        actor.hull < actor.max_hull
        and ("destroyed" if actor.destroyed else damage_level(book, actor)),
        actor.hull < actor.max_hull and status.hull(actor),
        not actor.destroyed and actor.is_disabled(book) and "off until it is repaired",
        status.usable(ctx, actor) or (full and f"ion charge full {droid_time(ctx, actor, full)}"),
        level
        and f"parts cost {credits(repair_price(book, actor, level, service=False))}, or a service "
        f"centre {repair_price(book, actor, level, service=True):,}",
    )
    return f"{bold(actor.name)}: {facts}" if facts else ""
