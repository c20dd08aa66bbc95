"""Taking a part or a drive out of a droid."""

from bot.engine.actions import Access, action
from bot.engine.scene import Scene
from bot.game.common.money import charge, check_quote
from bot.game.common.rights import check_owner, find_droid_on_hand
from bot.game.common.workers import find_worker, require_worker
from bot.game.shop.inventory import add_to_inventory, check_inventory_space
from bot.game.workshop.jobs import HARDER, after_setbacks, deed_quote, job_menu, note_try, plan_job
from bot.model.cards import Card, Tone, confirm, link, private, public
from bot.rules.item import Item, WareKind
from bot.rules.jobs import REPAIR
from bot.rules.names import Named, pick
from bot.rules.refusal import Refusal
from bot.rules.sheet import Drive, Part, PartKind, Sheet
from bot.rules.shop.hardware import item_for
from bot.rules.shop.modules import is_subject
from bot.rules.values import replace

_WARES = {PartKind.SENSOR: WareKind.SENSOR, PartKind.MODULE: WareKind.MODULE}
UNSEALING = "remove storage pack"


@action("remove_part", Access.PLAY, is_screen=True)
def remove_part(
    scene: Scene,
    part: str,
    droid: str = "",
    confirmed: bool = False,
    by: str = "",
    quoted: int | None = None,
    terms: str = "",
) -> Card:
    found = check_owner(scene, find_droid_on_hand(scene, droid))
    sheet = found.sheet
    name, piece = pick(part, [(names, (names[0], it)) for names, it in removable(sheet)], "part")
    if isinstance(piece, Part) and is_subject(piece):
        raise Refusal("A tutor's subjects are set for good. The GM can change them: /gm set.")
    item, rolled = _as_item(scene, piece), list[str]()
    fate = (
        "It goes to {} inventory; putting it back takes a roll."
        if item
        else "It can't be used again."
    )
    if _is_sealed_on(piece) and (by or not scene.is_gm):
        difficulty = after_setbacks(scene, found, UNSEALING, scene.book.level("jobs", UNSEALING))
        job = plan_job(scene, find_worker(scene, by, found), REPAIR, difficulty)
        deed = f"remove {name} from {found.name}"
        if not job.is_as_quoted(scene, quoted, terms):
            call = remove_part(name, found.id, True, job.worker.by, job.price, job.terms)
            menu = job_menu(scene, job, found, lambda it: remove_part(name, found.id, by=it))
            notes = (fate.format("your"), HARDER)
            return deed_quote(scene, job, deed, call, menu, *notes, stale=quoted is not None)
        check_quote(job.price, quoted or 0)
        check_inventory_space(scene, 1)
        require_worker(scene, job.worker, deed)
        charge(scene, job.price)
        rolled = job.result_lines(result := job.roll(scene))
        found = note_try(scene, found, UNSEALING, passed=result.passed)
        if not result.passed:
            again = link("Try again", remove_part(name, found.id, by=job.worker.by))
            return public(f"{scene.me} fails to {deed}", *rolled, tone=Tone.BAD, buttons=[again])
    elif not confirmed:
        button = confirm("Remove", remove_part(name, found.id, True), Tone.BAD)
        return private(f"Remove {name} from {found.name}?", fate.format("your"), buttons=[button])
    sheet = replace(
        sheet,
        parts=tuple(each for each in sheet.parts if each is not piece),
        drives=tuple(each for each in sheet.drives if each is not piece),
    )
    scene.put(replace(found, sheet=sheet, jumps=found.jumps[: sum(it.jumps for it in sheet.parts)]))
    if item:
        add_to_inventory(scene, item)
    return public(f"{scene.me} removes {name} from {found.name}", fate.format("their"), *rolled)


def removable(sheet: Sheet) -> list[Named[Part | Drive]]:
    pieces: dict[str, Part | Drive] = {part.name: part for part in sheet.parts}
    pieces |= {f"{it.kind or 'drive'}, Move {it.move}": it for it in sheet.drives if it.move}
    return [((name, name.partition(", Move")[0]), piece) for name, piece in pieces.items()]


def _is_sealed_on(piece: Part | Drive) -> bool:
    """An external storage pack. One that can be hidden is inside."""
    return isinstance(piece, Part) and piece.kind is PartKind.COMPARTMENT and not piece.detection


def _as_item(scene: Scene, piece: Part | Drive) -> Item | None:
    if isinstance(piece, Drive):
        name = f"{piece.kind}, Move {piece.move}"
        return Item(kind=WareKind.DRIVE, name=name, each=0, drive=piece) if piece.kind else None
    if piece.kind is PartKind.DATABASE:
        return None
    listed = scene.book.printed.equipment.get(piece.name.lower().rstrip(" 0123456789"))
    item = item_for(_WARES.get(piece.kind, WareKind.EQUIPMENT), piece)
    return replace(item, min_size=listed.min_size if listed else 0)
