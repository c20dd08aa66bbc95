"""/fix: a repair by your own hands, or at a service centre."""

from bot.engine.actions import Access, action
from bot.engine.consent import Consent, require
from bot.engine.scene import Scene
from bot.game.common.combat import require_lull
from bot.game.common.lookup import ME
from bot.game.common.market import house_rules_note
from bot.game.common.money import (
    balance_line,
    can_afford,
    charge_for_work,
    check_funds,
    check_quote,
)
from bot.game.common.points import can_save, check_stands, point_label, with_point
from bot.game.common.rights import find_droid_on_hand, require_leave_to_work_on
from bot.game.common.workers import find_worker, require_worker
from bot.game.views import status
from bot.game.views.navigation import shown_again, status_button
from bot.game.views.rolls import result_lines
from bot.game.workshop.jobs import WorkshopJob, job_menu, plan_job
from bot.model.cards import Button, Card, Tone, confirm, link, private, public
from bot.model.text import bold, credits, joined, small
from bot.rules.damage import repair_level, repair_price, repaired
from bot.rules.difficulty import at_level
from bot.rules.droid import Droid
from bot.rules.jobs import ENGINEERING, REPAIR, Result, job_pool
from bot.rules.names import name_key
from bot.rules.pools import Pool
from bot.rules.refusal import Refusal
from bot.rules.values import replace
from bot.rules.wording import counted
from bot.rules.wounds import Damage

SERVICE = "service centre"
AT_THE_CENTRE = ("service", "servicecentre", "servicecenter")


@action("quote_repair", Access.PLAY, is_screen=True)
def quote_repair(scene: Scene, droid: str = "", by: str = "") -> Card:
    return _quote(scene, *_damaged(scene, droid), by)


@action("repair", Access.PLAY, shown_by=quote_repair)
def repair(scene: Scene, droid: str, by: str, quoted: int, terms: str = "") -> Card:
    found, level = _damaged(scene, droid)
    job = _job(scene, found, level, by)
    if not job.is_as_quoted(scene, quoted, terms):
        return shown_again(_quote(scene, found, level, by))
    _agree(scene, found, job.price, quoted)
    require_worker(scene, job.worker, f"repair {found.name}")
    charge_for_work(scene, found, "repair", job.price)
    result = job.roll(scene)
    if result.passed:
        return _made_whole(scene, found, *job.result_lines(result))
    paid = found.parts_paid + repair_price(scene.book, found, level, service=False)
    found = scene.put(replace(found, repair_failures=found.repair_failures + 1, parts_paid=paid))
    again = _job(scene, found, level, by)
    label = joined("Retry", again.price and credits(again.price), again.success(scene))
    return public(
        f"{found.name}'s repair failed",
        "The parts remain. The next try is one level harder.",
        *job.result_lines(result),
        tone=Tone.BAD,
        buttons=[
            *_point_button(scene, found, job.worker.actor, job.test.pool, result),
            *again.button(scene, label, repair(found.id, job.worker.by, again.price, again.terms)),
            link("Who else can try", quote_repair(found.id, job.worker.by)),
        ],
    )


@action("save_repair", Access.PLAY)
async def save_repair(
    scene: Scene,
    droid: str,
    worker: str,
    pool: Pool,
    missed: Result,
    state: str,
    entries: tuple[str, ...],
) -> Card:
    await check_stands(scene, entries)
    if _state_of(find_droid_on_hand(scene, droid)) != state:
        raise Refusal("It has been hit or worked on since, so the roll stands. /fix tries again.")
    actor, result = with_point(scene, worker, missed)
    found = find_droid_on_hand(scene, droid)
    lines = (*result_lines(result), small(f"{actor} spends 1 CP"))
    if result.passed:
        return _made_whole(scene, found, *lines)
    buttons = [
        *_point_button(scene, found, worker, pool, result, entries),
        link("Try again", quote_repair(found.id)),
    ]
    return public(f"{found.name}'s repair failed", *lines, tone=Tone.BAD, buttons=buttons)


@action("repair_at_centre", Access.PLAY, shown_by=quote_repair)
def repair_at_centre(scene: Scene, droid: str, quoted: int) -> Card:
    found, level = _damaged(scene, droid)
    price = repair_price(scene.book, found, level, service=True)
    if price != quoted and not scene.terms.granted:
        return shown_again(_quote(scene, found, level, SERVICE))
    _agree(scene, found, price, quoted)
    charge_for_work(scene, found, "repair", price)
    return _made_whole(scene, found, small(f"{scene.me} pays a service centre {credits(price)}"))


def _quote(scene: Scene, droid: Droid, level: Damage, by: str) -> Card:
    title = f"{'Rebuild' if droid.destroyed else 'Repair'} {droid.name}"
    pips = sum(droid.sheet.lost.values())
    becomes = joined(
        droid.hull < droid.max_hull and f"Hull {droid.hull} → {droid.max_hull}",
        pips and f"{counted(pips, 'lost pip')} back",
    )
    needs_gm = "Rebuilding needs the GM's yes" if droid.destroyed and not scene.is_gm else ""
    price = repair_price(scene.book, droid, level, service=True)
    centre = f"A service centre charges {credits(price)}, and never fails"
    service = [confirm("Service centre", repair_at_centre(droid.id, price))] * can_afford(
        scene, price
    )
    unskilled = not (
        by or job_pool(_skill(level), [REPAIR], find_worker(scene, ME, droid).pool_for)
    )
    if unskilled or name_key(by) in AT_THE_CENTRE:
        lines = (
            bold(becomes),
            centre,
            needs_gm,
            balance_line(scene, price),
            house_rules_note(scene),
        )
        buttons = [replace(it, label="Repair at the service centre") for it in service]
        return private(title, *lines, buttons=buttons)
    job = _job(scene, droid, level, by)
    notes = ("After a miss the parts remain, and the next try is harder", centre, needs_gm)
    return private(
        title,
        bold(becomes),
        *job.quote_lines(scene, *notes),
        menus=[job_menu(scene, job, droid, lambda other: quote_repair(droid.id, other))],
        buttons=[
            *job.button(scene, "Repair", repair(droid.id, job.worker.by, job.price, job.terms)),
            *(replace(button, tone=Tone.PLAIN) for button in service),
        ],
    )


def _point_button(
    scene: Scene,
    droid: Droid,
    worker: str | None,
    pool: Pool,
    result: Result,
    entries: tuple[str, ...] = (),
) -> list[Button]:
    if not (worker and can_save(scene, worker, pool, result)):
        return []
    entries = (*entries, scene.ledger.next_ref)
    call = save_repair(droid.id, worker, pool, result, _state_of(droid), entries)
    return [confirm(point_label(scene, worker), call, Tone.PLAIN)]


def _state_of(droid: Droid) -> str:
    """A roll that is saved later mends only the damage that it was made for."""
    return (
        f"{droid.hull} {sum(droid.sheet.lost.values())} {droid.repair_failures} {droid.parts_paid}"
    )


def _damaged(scene: Scene, droid: str) -> tuple[Droid, Damage]:
    found = find_droid_on_hand(scene, droid)
    level = repair_level(scene.book, found)
    if level is None:
        raise Refusal(
            f"{found.name} has no damage. Ion charge returns by itself, and a bath clears grit."
        )
    return found, level


def _skill(level: Damage) -> str:
    return ENGINEERING if level is Damage.OBLITERATED else REPAIR


def _job(scene: Scene, droid: Droid, level: Damage, by: str) -> WorkshopJob:
    book = scene.book
    difficulty = at_level(book, book.level("repairs", level, "difficulty") + droid.repair_failures)
    parts = repair_price(book, droid, level, service=False)
    return plan_job(scene, find_worker(scene, by, droid), _skill(level), difficulty, parts)


def _agree(scene: Scene, droid: Droid, price: int, quoted: int) -> None:
    check_quote(price, quoted)
    check_funds(scene.me, price)
    require_leave_to_work_on(scene, droid, f"repair {droid.name}")
    require_lull(scene, droid, f"repair {droid.name}")
    if droid.destroyed:
        require(
            scene,
            Consent(
                text=f"{scene.me} asks to rebuild {droid.name}, which is destroyed",
                details=f"It costs {credits(price)}.",
            ),
        )


def _made_whole(scene: Scene, droid: Droid, *lines: str) -> Card:
    whole = scene.put(repaired(scene.book, droid, scene.time_of(droid)))
    return public(
        f"{droid.name} is {'rebuilt' if droid.destroyed else 'repaired'}",
        status.hull_bar(whole),
        "Every pip lost to breakdowns is back." if droid.sheet.lost else "",
        *lines,
        tone=Tone.GOOD,
        buttons=[status_button(scene, droid)],
    )
