"""Taking a part or a drive out of a droid."""

from bot.engine.actions import Access, action
from bot.engine.scene import Scene
from bot.game.common.rights import check_owner, find_droid_on_hand
from bot.game.shop.inventory import add_to_inventory
from bot.model.cards import Card, Tone, confirm, private, public
from bot.rules.item import Item, WareKind
from bot.rules.names import Named, pick
from bot.rules.sheet import Drive, Part, PartKind, Sheet
from bot.rules.shop.hardware import item_for
from bot.rules.values import replace

_WARES = {PartKind.SENSOR: WareKind.SENSOR, PartKind.MODULE: WareKind.MODULE}


@action("remove_part", Access.PLAY, is_screen=True)
def remove_part(scene: Scene, part: str, droid: str = "", confirmed: bool = False) -> Card:
    found = check_owner(scene, find_droid_on_hand(scene, droid))
    sheet = found.sheet
    name, piece = pick(part, [(names, (names[0], it)) for names, it in removable(sheet)], "part")
    item = _as_item(scene, piece)
    fate = (
        "It goes to {} inventory; putting it back takes a roll."
        if item
        else "It can't be used again."
    )
    if not confirmed:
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
    return public(f"{scene.me} removes {name} from {found.name}", fate.format("their"))


def removable(sheet: Sheet) -> list[Named[Part | Drive]]:
    pieces: dict[str, Part | Drive] = {part.name: part for part in sheet.parts}
    pieces |= {f"{it.kind or 'drive'}, Move {it.move}": it for it in sheet.drives if it.move}
    return [((name, name.partition(", Move")[0]), piece) for name, piece in pieces.items()]


def _as_item(scene: Scene, piece: Part | Drive) -> Item | None:
    if isinstance(piece, Drive):
        name = f"{piece.kind}, Move {piece.move}"
        return Item(kind=WareKind.DRIVE, name=name, each=0, drive=piece) if piece.kind else None
    if piece.kind is PartKind.DATABASE:
        return None
    listed = scene.book.printed.equipment.get(piece.name.lower().rstrip(" 0123456789"))
    item = item_for(_WARES.get(piece.kind, WareKind.EQUIPMENT), piece)
    return replace(item, min_size=listed.min_size if listed else 0)
