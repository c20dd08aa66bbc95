"""/fix: a repair by your own hands, or at a service centre."""

from bot.engine.actions import Access, action
from bot.engine.consent import Consent, require
from bot.engine.scene import Scene
from bot.game.common.lookup import ME
from bot.game.common.market import house_rules_note
from bot.game.common.money import balance_line, charge_for_work, check_funds, check_quote
from bot.game.common.rights import find_droid_on_hand, find_kept_droid
from bot.game.common.workers import find_worker, require_worker
from bot.game.views import status
from bot.game.workshop.jobs import WorkshopJob, plan_job
from bot.model.cards import Card, Tone, confirm, private, public
from bot.model.text import credits
from bot.rules.damage import Damage, damage_level, repair_price, repaired
from bot.rules.difficulty import at_level
from bot.rules.droid import Droid
from bot.rules.jobs import ENGINEERING, REPAIR
from bot.rules.names import name_key
from bot.rules.refusal import Refusal
from bot.rules.values import replace

SERVICE = "service centre"
AT_THE_CENTRE = ("service", "servicecentre", "servicecenter")


@action("quote_repair", Access.PLAY, is_screen=True)
def quote_repair(scene: Scene, droid: str = "", by: str = "") -> Card:
    found, level = _damaged(scene, droid)
    title = f"Quote: repairing {found.name}, {level}"
    needs_gm = (
        "Rebuilding a destroyed droid needs the GM's yes."
        if found.destroyed and not scene.is_gm
        else ""
    )
    price = repair_price(scene.book, found, level, service=True)
    centre = f"A service centre charges {credits(price)}, and never fails."
    service = confirm("Service centre", repair_at_centre(found.id, price))
    unskilled = not by and find_worker(scene, ME, found).pool_for(_skill(level)) is None
    if unskilled or name_key(by) in AT_THE_CENTRE:
        lines = (centre, needs_gm, balance_line(scene, price), house_rules_note(scene))
        return private(
            title, *lines, buttons=[replace(service, label="Repair at the service centre")]
        )
    job = _job(scene, found, level, by)
    notes = ("After a failure the parts remain, and the next try is one level harder.", needs_gm)
    buttons = [confirm("Repair", repair(found.id, job.worker.by, job.price))]
    buttons += [replace(service, tone=Tone.PLAIN)] if price <= scene.me.credits else []
    return private(title, *job.quote_lines(scene, *notes), centre, buttons=buttons)


@action("repair", Access.PLAY, shown_by=quote_repair)
def repair(scene: Scene, droid: str, by: str, quoted: int) -> Card:
    found, level = _damaged(scene, droid)
    job = _job(scene, found, level, by)
    _agree(scene, found, job.price, quoted)
    require_worker(scene, job.worker, f"repair {found.name}")
    charge_for_work(scene, found, "repair", job.price)
    result = job.roll(scene)
    if result.passed:
        return _made_whole(scene, found, *job.result_lines(result))
    paid = found.parts_paid + repair_price(scene.book, found, level, service=False)
    scene.put(replace(found, repair_failures=found.repair_failures + 1, parts_paid=paid))
    card = public(
        f"{found.name}'s repair fails",
        *job.result_lines(result),
        "The parts remain. The next try is one level harder.",
        tone=Tone.BAD,
    )
    return replace(
        card, buttons=[confirm("Retry", quote_repair(found.id, job.worker.by), Tone.PLAIN)]
    )


@action("repair_at_centre", Access.PLAY, shown_by=quote_repair)
def repair_at_centre(scene: Scene, droid: str, quoted: int) -> Card:
    found, level = _damaged(scene, droid)
    price = repair_price(scene.book, found, level, service=True)
    _agree(scene, found, price, quoted)
    charge_for_work(scene, found, "repair", price)
    return _made_whole(scene, found, f"{scene.me} pays a service centre {credits(price)}.")


def _damaged(scene: Scene, droid: str) -> tuple[Droid, Damage]:
    found = find_droid_on_hand(scene, find_kept_droid(scene, droid).id)
    level = damage_level(found)
    if level is None:
        raise Refusal(
            f"{found.name} has no damage. IC comes back by itself, and grit takes an oil bath."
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
        *lines,
        status.hull(whole)
        + (", and every pip lost to breakdowns is back." if droid.sheet.lost else ""),
        tone=Tone.GOOD,
    )
