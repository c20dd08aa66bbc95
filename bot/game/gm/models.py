"""/gm model: a campaign's own models, and who can produce one from what."""

import re
from dataclasses import replace

from bot.game.engine.actions import Access, action
from bot.game.engine.cards import Card, public
from bot.game.engine.records import Design
from bot.game.engine.scene import Scene
from bot.game.lookup import all_models, find_droid, find_model
from bot.game.rights import check_in_the_open
from bot.game.views.sheet import model_lines
from bot.rules.cells import read_availability, read_whole
from bot.rules.droid import Droid
from bot.rules.model import Model
from bot.rules.names import key, pick_word, read_name
from bot.rules.refusal import Refusal, quoted, within


@action(Access.GM)
def change_model(
    scene: Scene,
    name: str,
    droid: str = "",
    price: int | None = None,
    availability: str = "",
    groups: str = "",
    materials: str = "",
    remove: bool = False,
) -> Card:
    if droid:
        check_new_model(scene, name := read_name(name, "a model"))
        model = replace(as_model(check_in_the_open(find_droid(scene, droid))), name=name)
        model = replace(model, sheet=replace(model.sheet, lost={}, grit=0))
    else:
        model = find_model(scene, name)
    if remove:
        return _remove(scene, model)
    return save_model(
        scene,
        replace(
            model,
            price=model.price if price is None else price,
            availability=read_availability(availability) if availability else model.availability,
            groups=read_names(groups, "a group") if groups else model.groups,
            materials=_read_materials(scene, materials) if materials else model.materials,
        ),
    )


def as_model(droid: Droid) -> Model:
    return Model(
        name=droid.model,
        sheet=droid.sheet,
        maker=droid.maker,
        price=droid.price,
        availability=droid.availability,
    )


def check_new_model(scene: Scene, name: str) -> None:
    if any(key(name) in map(key, (model.name, *model.aliases)) for model in all_models(scene)):
        raise Refusal(f"The Datalog already has a model called {name}. Pick another name.")


def save_model(scene: Scene, model: Model) -> Card:
    old = _design(scene, model)
    scene.put(Design(id=old.id if old else scene.chance.token(), model=model))
    lines = model_lines(scene.book, model)
    production = [line for line in lines if line.startswith(("Produced by", "Raw materials"))]
    return public(f"{model.name} is in this campaign's Datalog", lines[0], *production)


def read_names(typed: str, what: str) -> tuple[str, ...]:
    names = [each for each in re.split("[,;]", typed) if each.strip(" -")]
    within("The length of the list", len(names), 0, 20)
    return tuple(read_name(each, what) for each in names)


def _design(scene: Scene, model: Model) -> Design | None:
    return next((it for it in scene.all(Design) if key(it.model.name) == key(model.name)), None)


def _remove(scene: Scene, model: Model) -> Card:
    design = _design(scene, model)
    if design is None:
        raise Refusal(f"The {model.name} is a stock model, and this campaign hasn't changed it.")
    scene.remove(design)
    return public(
        f"This campaign's {model.name} is gone from the Datalog", "Droids made from it stay."
    )


def _read_materials(scene: Scene, typed: str) -> dict[str, int]:
    amounts: dict[str, int] = {}
    for entry in read_names(re.sub(r"(?<=[0-9]),(?=[0-9]{3}\b)", "", typed), "a material"):
        numbers = re.findall(r"-?[0-9][0-9.]*", entry)
        if len(numbers) != 1:
            raise Refusal(
                f"I can't read {quoted(entry)}. Write materials like quantum 10, rudic 4."
            )
        material = pick_word(
            entry.replace(numbers[0], "").strip(" :=x×"), scene.book.rows("materials"), "material"
        )
        amounts[material] = amounts.get(material, 0) + within(
            "An amount", read_whole(numbers[0]), 1, 1_000_000
        )
    return amounts
