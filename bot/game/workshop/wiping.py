"""Memory wipes, and the GM's way back from one."""

from bot.engine.actions import Access, action
from bot.engine.notices import tell_gm
from bot.engine.scene import Scene
from bot.game.common.lookup import find_droid
from bot.game.common.money import charge, check_funds, check_quote
from bot.game.common.rights import (
    check_not_destroyed,
    find_droid_on_hand,
    require_consent_of_keepers,
)
from bot.game.common.workers import find_worker, require_worker
from bot.game.views.dossier import added_dice
from bot.game.views.navigation import shown_again
from bot.game.views.rolls import result_lines
from bot.game.views.sheet import section
from bot.game.workshop.jobs import job_menu, plan_job
from bot.model.cards import Card, Tone, private, public
from bot.model.text import credits, joined, small
from bot.rules import growth
from bot.rules.difficulty import at_level
from bot.rules.droid import Droid
from bot.rules.jobs import PROGRAMMING
from bot.rules.values import replace
from bot.rules.wording import listed


@action("wipe", Access.PLAY, is_screen=True)
def wipe(
    scene: Scene,
    droid: str = "",
    by: str = "",
    quoted: int | None = None,
    losing: str = "",
    terms: str = "",
) -> Card:
    book, found = scene.book, check_not_destroyed(find_droid_on_hand(scene, droid))
    difficulty = at_level(book, book.level("jobs", "memory wipe"))
    job = plan_job(
        scene,
        find_worker(scene, by, found),
        PROGRAMMING,
        difficulty,
        book.number("costs", "memory wipe"),
    )
    slack, gone = book.number("figures", "wipe fragment margin"), wipe_losses(found)
    job = replace(job, slack=slack)
    # A preview that no longer says what would go is shown again, not acted on.
    if not job.is_as_quoted(scene, quoted, terms) or (
        losing != joined(*gone) and not scene.terms.granted
    ):
        call = wipe(found.id, job.worker.by, job.price, joined(*gone), job.terms)
        card = private(
            f"Wipe {found.name}'s memory?",
            *job.quote_lines(
                scene,
                "It keeps what is hardwired, its hardware, database, damage and bolt.",
                small("Only the GM sees the dice, as a near miss wipes too"),
            ),
            *section("It loses", gone),
            menus=[job_menu(scene, job, found, lambda other: wipe(found.id, other))],
            buttons=job.button(scene, "Wipe", call, Tone.BAD),
        )
        return card if quoted is None else shown_again(card)
    check_quote(job.price, quoted or 0)
    check_funds(scene.me, job.price)
    require_consent_of_keepers(
        scene, found, f"wipe {found.name}'s memory\nIt would lose {listed(gone)}."
    )
    require_worker(scene, job.worker, f"wipe {found.name}'s memory")
    charge(scene, job.price)
    result = job.roll(scene)
    report = "\n".join((f"The roll to wipe {found.name}", *result_lines(result)))
    if -slack <= result.margin < 0:
        tell_gm(
            scene, f"{report}\nIt is wiped, but a fragment of its old self remains. Only you know."
        )
    else:
        tell_gm(scene, report, urgent=False)
    paid = small(f"By {job.worker.name}", credits(job.price))
    if result.margin < -slack:
        return public(f"The wipe of {found.name} fails", paid, "Nothing is lost.", tone=Tone.BAD)
    scene.put(growth.wiped(found))
    return public(f"{found.name}'s memory is wiped", paid, *section("It loses", gone))


@action("restore_memory", Access.GM, gm_edit=True)
def restore_memory(scene: Scene, droid: str) -> Card:
    found = find_droid(scene, droid)
    scene.put(growth.with_memory_restored(scene.book, found))
    return public(
        f"{found.name} remembers", "The GM has restored what its last wipe took.", tone=Tone.GOOD
    )


def wipe_losses(droid: Droid) -> list[str]:
    traits = droid.persona.traits
    kept = growth.wiped_traits(traits)
    lost = (
        *added_dice(droid.sheet),
        *(f"{it.item.name}, on the bench" for it in droid.bench if it.item.kind in growth.SOFTWARE),
        droid.cp and f"{droid.cp} unspent CP",
        droid.jumps and "its stored jumps",
        kept != traits and "its traits" + ", but for the hardwired ones" * bool(kept),
        "its memories",
    )
    return [str(each) for each in lost if each]
