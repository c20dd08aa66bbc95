"""/fight end: the timers run again, and each player hears what the fight has left them with."""

from bot.engine.actions import Access, action
from bot.engine.notices import also_pinging
from bot.engine.scene import Scene
from bot.game.common.combat import combatants, in_view, out_of_fight, present_player
from bot.game.common.rooms import told_there
from bot.game.common.times import droid_time
from bot.game.fights.finding import join_fight
from bot.game.fights.rounds import hits_in
from bot.game.harm.effects import KNOCKED_OUT, STUNNED, after_hit, is_finished
from bot.game.harm.healing import heal
from bot.game.harm.resisting import offer_of_points, threat
from bot.game.views import status
from bot.game.views.names import names_of
from bot.game.views.navigation import status_button
from bot.game.views.person import health_line
from bot.model.cards import Card, link, public
from bot.model.fights import Fight, Hit
from bot.model.text import bold, credits, joined, small
from bot.rules.actor import Actor
from bot.rules.damage import damage_level, repair_level, repair_price
from bot.rules.droid import Droid
from bot.rules.person import Person
from bot.rules.power import time_of_ic
from bot.rules.values import replace
from bot.rules.wording import counted, first_few

MOST_LISTED = 30


@action("end_fight", Access.GM)
def end_fight(scene: Scene, fight: str = "") -> Card:
    return told_there(scene, finish_fight(scene, join_fight(scene, fight)))


def finish_fight(scene: Scene, found: Fight) -> Card:
    """End the fight, and return the card that sums it up."""
    shown, hits = in_view(scene, found), _lasting_hits(scene, found)
    after = {it.id: leave(scene, it) for it in combatants(scene, found)}
    scene.remove(found)
    scene.ledger.split_off_concealed(f"{found.name} is over")
    crew = [after[it.id] for it in shown if it.played_by]
    harmed = [(it, line) for it in crew if (line := _harm_line(scene, it))]
    down = [it for it in shown if it.is_out and not it.played_by]
    lines = [*(line for _, line in harmed), *(threat(scene, hit) for hit in hits)]
    card = public(
        f"{found.name} is over, after {counted(found.round, 'round')}",
        *(first_few(lines, MOST_LISTED) or ["The crew is unharmed."]),
        f"Down: {names_of(down)}" if down else "",
        small("Every timer runs again"),
        buttons=[
            *[link("Heal", heal())]
            * any(isinstance(it, Person) and not is_finished(it) for it, _ in harmed),
            status_button(scene),
        ],
    )
    card = offer_of_points(scene, card, hits)
    return also_pinging(card, *(present_player(scene, it) for it, _ in harmed))


def _lasting_hits(scene: Scene, fight: Fight) -> list[Hit]:
    """They go on waiting. A stun would end with the fight, so it is dropped."""
    for hit in hits_in(scene, fight):
        target = scene.get(Actor, hit.target)
        if target and after_hit(scene, target, hit.margin, hit.harm)[1] in (STUNNED, KNOCKED_OUT):
            scene.remove(hit)
    return hits_in(scene, fight)


def leave(scene: Scene, actor: Actor) -> Actor:
    """Whoever was knocked out comes round."""
    if isinstance(actor, Person):
        actor = replace(actor, health=replace(actor.health, unconscious=False))
    return scene.put(out_of_fight(scene, actor))


def _harm_line(scene: Scene, actor: Actor) -> str:
    if isinstance(actor, Person):
        return (
            f"{bold(str(actor))}: {health_line(scene.book, actor)}" if actor.health.is_hurt else ""
        )
    assert isinstance(actor, Droid)
    book, level = scene.book, repair_level(scene.book, actor)
    full = time_of_ic(book, actor, actor.max_ic)
    facts = joined(
        actor.hull < actor.max_hull
        and ("destroyed" if actor.destroyed else damage_level(book, actor)),
        actor.hull < actor.max_hull and status.hull(actor),
        not actor.destroyed and actor.is_disabled(book) and "off until it is repaired",
        status.usable(scene, actor)
        or (full and f"ion charge full {droid_time(scene, actor, full)}"),
        level
        and f"parts cost {credits(repair_price(book, actor, level, service=False))}, or a service "
        f"centre {repair_price(book, actor, level, service=True):,}",
    )
    return f"{bold(actor.name)}: {facts}" if facts else ""
