"""A droid that has been read from a text or a file, and what it makes in a campaign."""

from pydantic import TypeAdapter

from bot.engine.context import Context
from bot.formats.documents import read_json
from bot.formats.droid_file import Condition, condition_fields, model_fields, read_droid_file
from bot.formats.importing import read_droid_document
from bot.formats.reading import Points, Reading
from bot.formats.statblock import read_statblock
from bot.game.droids.acquiring import new_droid, pricing_of
from bot.game.history.patches import with_edit
from bot.model.text import each_text, tidy
from bot.rules.actors.droid import Bolt, Droid
from bot.rules.actors.model import Model
from bot.rules.droids.growth import with_sources
from bot.rules.sheet import TYPE_BY_DEGREE
from bot.rules.values import replace, value


@value
class ImportedDroid:
    reading: Reading
    name: str
    owner: str = ""  # The character's id, if the GM is importing for someone else.
    condition: Condition | None = None
    # The droid that it was to update, as it was then. Only what differs from that is changed.
    replaces: Droid | None = None

    @property
    def model(self) -> Model:
        return self.reading.model


IMPORTED_DROID = TypeAdapter(ImportedDroid)


def read_imported_text(ctx: Context, text: str) -> tuple[Reading, Condition | None]:
    document = read_json(text)
    if document is None:
        return read_statblock(text, ctx.book), None
    file = read_droid_file(each_text(document, tidy), ctx.book)
    if file is None:
        return read_droid_document(document, ctx.book), None
    model = Model(name=file.model, **model_fields(file))
    condition = file.condition
    unread = list[str]()
    if condition and not ctx.is_gm:
        condition, unread = _condition_for_player(condition, file.price)
    reading = Reading(
        model=model, degree_known=True, unread=tuple(unread), oddities=(), name=file.name
    )
    return reading, condition


def _condition_for_player(condition: Condition, price: int) -> tuple[Condition, list[str]]:
    """Drop what only a GM may import, and what honest play couldn't have produced."""
    left_out = []
    if condition.secrets:
        condition = replace(condition, secrets=None)
        left_out.append("its secrets, which only a GM can import")
    if condition.parts_paid > (price if condition.repair_failures else 0):
        condition = replace(condition, parts_paid=0)
        left_out.append("its paid repair parts, which no failed repair accounts for")
    if condition.under_construction and condition.activations:
        condition = replace(condition, under_construction=False)
        left_out.append("its being under construction, since it has been switched on")
    return condition, left_out


def with_degree(imported: ImportedDroid, degree: int) -> ImportedDroid:
    sheet = imported.model.sheet
    if not imported.reading.degree_known or sheet.degree != degree:
        sheet = replace(sheet, degree=degree, type=TYPE_BY_DEGREE[degree])
    reading = replace(
        imported.reading, model=replace(imported.model, sheet=sheet), degree_known=True
    )
    return replace(imported, reading=reading)


def to_droid(ctx: Context, imported: ImportedDroid, *, hidden: bool = False) -> Droid:
    droid = new_droid(ctx, imported.model, imported.name, hidden=hidden)
    droid = with_points(droid, imported.reading.points, with_force=hidden)
    return _in_condition(ctx, droid, imported.condition)


def update_from_import(ctx: Context, now: Droid, imported: ImportedDroid) -> Droid:
    """Return the droid with the import's changes, and with all that play has changed since."""
    then = imported.replaces
    if then is None or then.id != now.id:
        return _overwritten(ctx, now, imported)
    then = replace(then, secrets=now.secrets, notes=now.notes)
    edited = _overwritten(ctx, then, imported)
    # These go with a droid's timers, so they can't be taken from another moment.
    if (edited.hull, edited.max_hull, edited.ic) != (then.hull, then.max_hull, then.ic):
        return _overwritten(ctx, now, imported)
    return with_edit(then, edited, now)


def _overwritten(ctx: Context, old: Droid, imported: ImportedDroid) -> Droid:
    model = imported.model
    droid = replace(
        old,
        model=model.name,
        maker=model.maker or old.maker,
        price=model.list_price or old.price,
        priced=pricing_of(model) if model.list_price else old.priced,
        availability=model.availability or old.availability,
        sheet=model.sheet if imported.condition else with_sources(model.sheet, old.sheet),
    )
    droid = with_points(droid, imported.reading.points, with_force=old.is_character)
    return _in_condition(ctx, droid, imported.condition)


def with_points(droid: Droid, points: Points, *, with_force: bool) -> Droid:
    """Give the droid the points that its sheet states. Force Points take `with_force`."""
    if points.cp is not None:
        droid = replace(droid, cp=points.cp)
    if points.force_points is not None and with_force:
        droid = replace(droid, force_points=points.force_points)
    return droid


def _in_condition(ctx: Context, droid: Droid, saved: Condition | None) -> Droid:
    if saved is None:
        return droid
    saved = replace(saved, under_construction=saved.under_construction and not droid.on)
    droid = replace(
        droid,
        **condition_fields(saved),
        bolt=(droid.bolt or Bolt()) if saved.bolted else None,
        notes=droid.notes | ({ctx.me.id: saved.notes} if saved.notes else {}),
        secrets=saved.secrets or droid.secrets,
    )
    return droid.with_hull(ctx.book, droid.hull, ctx.time_of(droid))
