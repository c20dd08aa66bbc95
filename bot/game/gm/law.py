"""/gm scan: a droid under the Droid Statutes. The bot lists; the GM sentences."""

from bot.engine.actions import Access, action
from bot.engine.scene import Scene
from bot.game.common.lookup import find_droid
from bot.game.common.visibility import true_sheet
from bot.game.gm.custody import Custody, seize
from bot.game.gm.moderating import fine_player
from bot.game.views.sheet import detection, section
from bot.game.workshop.wiping import wipe_losses
from bot.model.cards import Button, Card, Tone, always_logged, confirm, private, public, secret
from bot.model.text import bold, command, credits
from bot.rules import growth, statutes
from bot.rules.droid import Droid, LifePreservation, Offence
from bot.rules.refusal import Refusal, check_range
from bot.rules.statutes import CLASSES
from bot.rules.values import replace
from bot.rules.wording import listed


@action("scan", Access.GM, is_screen=True)
def scan(scene: Scene, droid: str) -> Card:
    found, book = find_droid(scene, droid), scene.book
    sheet = true_sheet(found)
    offences = statutes.offences(book, found, sheet)
    lines = []
    for severity in dict.fromkeys(offence.severity for offence in offences):
        lines.append(f"{bold(f'Class {CLASSES[severity]}')}: {statutes.penalty(book, severity)}")
        lines += [f"• {offence.text}" for offence in offences if offence.severity == severity]
    if statutes.life_preservation(found) is LifePreservation.REMOVED:
        lines.append(
            "Its life preservation is removed, which Imperial law forbids. "
            f"{command('workshop inspect')} finds that."
        )
    unrated = [part.name for part in sheet.parts if part.weapon and not part.availability]
    concealed = [
        f"{part.name}: {detection(part) or 'the GM decides how hard'}"
        for part in sheet.parts
        if part.detection or part in found.secrets.parts
    ]
    return private(
        f"Scan of {found.label}",
        *(lines or ["No offence under the Droid Statutes."]),
        f"Unrated, so yours to judge with {command('gm offence')}: {listed(unrated)}."
        if unrated
        else "",
        *section("What it takes to find", concealed),
        buttons=_penalty_buttons(scene, found, offences) if offences else (),
    )


@action("record_offence", Access.GM)
def record_offence(
    scene: Scene, droid: str, text: str = "", severity: int = 5, clear: bool = False
) -> Card:
    found = find_droid(scene, droid)
    if not (text or clear):
        raise Refusal("Say what it did with the text option, or wipe its record with clear:True.")
    offences = () if clear else found.secrets.offences
    if text:
        offences += (Offence(severity=check_range("A class", severity, 1, 5), text=text),)
    scene.put(replace(found, secrets=replace(found.secrets, offences=offences)))
    told = f"Class {CLASSES[severity]}: {text}" if text else "Its record is clean."
    return secret(
        f"{found.name}'s record", told, buttons=[Button(label="Scan", call=scan(found.id))]
    )


@action("wipe_by_order", Access.GM, is_screen=True)
def wipe_by_order(scene: Scene, droid: str, confirmed: bool = False) -> Card:
    found = find_droid(scene, droid)
    gone = section("It loses", wipe_losses(found))
    if not confirmed:
        button = confirm("Wipe it", wipe_by_order(found.id, True), Tone.BAD)
        return private(f"Wipe {found.name}, with no roll or charge?", *gone, buttons=[button])
    scene.put(growth.wiped(found))
    card = public(f"{found.name}'s memory is wiped by order", *gone, tone=Tone.BAD)
    return always_logged(card)


def _penalty_buttons(scene: Scene, droid: Droid, offences: list[Offence]) -> list[Button]:
    """A fine names no offence in public: that would tell the table what the scan found."""
    ranges = (statutes.fine_range(scene.book, offence.severity) for offence in offences)
    amounts = dict.fromkeys(filter(None, next(filter(None, ranges), ())))
    fines = [
        confirm(
            f"Fine {credits(amount)}",
            fine_player(droid.title_holder, amount, "Under the Droid Statutes."),
            Tone.PLAIN,
        )
        for amount in amounts
        if droid.title_holder
    ]
    impound = Button(label="Seize", call=seize(droid.id, Custody.IMPOUNDED), tone=Tone.BAD)
    return [
        *fines,
        Button(label="Wipe", call=wipe_by_order(droid.id), tone=Tone.BAD),
        *([] if droid.concealed or droid.retired else [impound]),
    ]
