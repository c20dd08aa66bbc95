"""Spending Character Points on a skill, and hardwiring one."""

from bot.engine.actions import Access, action
from bot.engine.scene import Scene
from bot.game.common.combat import require_lull
from bot.game.common.lookup import find_skill
from bot.game.common.money import charge_for_work, check_cp, check_quote, spend_cp
from bot.game.common.rights import (
    check_not_destroyed,
    find_droid_on_hand,
    find_kept_droid,
    find_played_droid,
)
from bot.game.common.workers import find_worker, require_worker
from bot.game.views.navigation import shown_again
from bot.game.workshop.jobs import HARDER, after_setbacks, job_menu, note_try, plan_job
from bot.model.cards import Card, Tone, confirm, private, public
from bot.model.text import small
from bot.rules import growth
from bot.rules.difficulty import Difficulty
from bot.rules.jobs import PROGRAMMING
from bot.rules.pips import DIE, read_code, show_bonus, show_code
from bot.rules.pools import droid_skill
from bot.rules.refusal import Refusal, check_range
from bot.rules.shop.catalog import after_bench
from bot.rules.shop.ware import degree_column
from bot.rules.values import replace


@action("improve", Access.PLAY, is_screen=True)
def improve(
    scene: Scene,
    skill: str,
    pips: int = 1,
    to: str = "",
    droid: str = "",
    quoted: int | None = None,
) -> Card:
    found = check_not_destroyed(find_played_droid(scene, droid))
    name = find_skill(scene, skill, found.skill_codes)
    known = droid_skill(scene.book, found.sheet, name)
    if known is None:
        raise Refusal(
            f"Character Points can't raise {name.title()}. /buy item:{name} traitware does."
        )
    code = found.sheet.code(known)
    pips = check_range("The pips to add", read_code(to) - code if to else pips, 1, 13 * DIE)
    sheet, cost = growth.improve(scene.book, found.sheet, name, pips)
    # It must also stay under the cap once the work on its bench is in.
    growth.improve(scene.book, after_bench(scene.book, found).sheet, name, pips)
    check_cp(found, cost)
    change = f"{known.label} from {show_code(code)} to {show_code(code + pips)}"
    if cost != quoted:
        return private(
            f"Improve {found.name}'s {change}?",
            f"It costs {cost} CP. {found.name} has {found.cp}, and would have {found.cp - cost}.",
            buttons=[confirm("Improve", improve(name, pips, droid=found.id, quoted=cost))],
        )
    require_lull(scene, found, f"improve {found.name}'s {change}")
    spend_cp(scene, replace(found, sheet=sheet), cost)
    return public(f"{found.name} improves {change}", small(f"{cost} CP"), tone=Tone.GOOD)


@action("hardwire", Access.PLAY, is_screen=True)
def hardwire(
    scene: Scene,
    skill: str,
    droid: str = "",
    by: str = "",
    quoted: int | None = None,
    terms: str = "",
) -> Card:
    book, found = (
        scene.book,
        check_not_destroyed(find_droid_on_hand(scene, find_kept_droid(scene, droid).id)),
    )
    soft = found.sheet.skill(name := find_skill(scene, skill, found.skill_codes))
    if soft is None or soft.pips == soft.hardwired:
        raise Refusal(f"{found.name} has no dice in {name} that a wipe would take. /buy adds some.")
    level = book.level("skillware difficulties", soft.attribute, degree_column(found))
    usual = after_setbacks(scene, found, tried := f"hardwire {name}", level)
    difficulty = Difficulty(target=usual.target + book.number("figures", "hardwiring penalty"))
    job = plan_job(scene, find_worker(scene, by, found), PROGRAMMING, difficulty)
    what = f"{show_bonus(soft.pips - soft.hardwired)} of {found.name}'s {soft.label}"
    if not job.is_as_quoted(scene, quoted, terms):
        card = private(
            f"Hardwire {what}?",
            *job.quote_lines(scene, "No wipe takes hardwired dice", HARDER),
            menus=[job_menu(scene, job, found, lambda other: hardwire(name, found.id, other))],
            buttons=job.button(
                scene, "Hardwire", hardwire(name, found.id, job.worker.by, job.price, job.terms)
            ),
        )
        return card if quoted is None else shown_again(card)
    check_quote(job.price, quoted or 0)
    require_worker(scene, job.worker, f"hardwire {what}")
    charge_for_work(scene, found, "hardwire", job.price)
    result = job.roll(scene)
    found = note_try(scene, found, tried, passed=result.passed)
    if result.passed:
        scene.put(replace(found, sheet=growth.with_skill(found.sheet, growth.hardwired(soft))))
    return public(
        f"{scene.me} {'hardwires' if result.passed else 'fails to hardwire'} {what}",
        *job.result_lines(result),
        tone=Tone.GOOD if result.passed else Tone.BAD,
    )
