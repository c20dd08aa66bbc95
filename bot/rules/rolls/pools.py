"""The dice that a droid or a character brings to a roll, and where each comes from."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from bot.rules.book import Book
from bot.rules.dice.pips import DIE, show_bonus, show_code
from bot.rules.dice.throws import Code, check_size
from bot.rules.refusal import Refusal
from bot.rules.sheet import Attribute, Bonus, Part, Sheet, Skill
from bot.rules.values import plain_value, replace

PREREQUISITE = 5 * DIE
REACTIONS = ("dodge", "brawling parry", "melee parry", "acrobatics")

Skills = Mapping[str, int]  # a character's or a technician's codes, in pips


@plain_value
class Conditional:
    """A bonus that only the player can say applies."""

    pips: int
    when: str
    source: str


@plain_value
class Pool:
    name: str
    code: Code
    sources: tuple[str, ...] = ()  # whatever changed the printed code
    conditionals: tuple[Conditional, ...] = ()
    special: bool = False  # whether the higher limit on Character Points holds
    resisting: bool = False
    own: int = 0  # the pips that are the roller's and not their gear's
    forced: bool = False  # with a Force Point, so no Character Point can be added

    def plus(self, change: Code, source: str) -> "Pool":
        code = check_size(self.code + change)
        if change.dice < 0 and code.dice < 1:
            raise Refusal(
                f"{self.code} with {change.signed} ({source}) leaves no dice to throw. "
                "Take a smaller penalty or fewer actions."
            )
        return replace(self, code=code, sources=(*self.sources, f"{change.signed} {source}"))

    def less(self, dice: int, source: str) -> "Pool":
        """A penalty that the roller didn't choose. It can leave no dice."""
        if not dice:
            return self
        code = replace(self.code, dice=max(0, self.code.dice - dice))
        return replace(self, code=code, sources=(*self.sources, f"-{dice}D {source}"))

    def for_actions(self, actions: int, *, chosen: bool = True) -> "Pool":
        """Each after the first costs a die. Only a choice that leaves no dice is refused."""
        source = f"for {actions} actions"
        if chosen and actions > 1:
            return self.plus(Code(dice=1 - actions), source)
        return self.less(max(0, actions - 1), source)

    def most_cp(self, book: Book) -> int:
        return 0 if self.forced else cp_limit(book, special=self.special)

    def doubled(self) -> "Pool":
        """With a Force Point."""
        return replace(self.plus(Code.of(self.own), "Force Point"), forced=True)


def cp_limit(book: Book, *, special: bool) -> int:
    return book.number("figures", "cp per special roll" if special else "cp per roll")


def droid_skill(book: Book, sheet: Sheet, name: str) -> Skill | None:
    """The skill as the droid has it, be that through its parent or with no dice at all."""
    parent = sheet.skill(name.partition(":")[0])
    own = sheet.skill(name)
    if own and (not parent or own.pips >= parent.pips or own.attribute != parent.attribute):
        return own
    return replace(parent, name=name) if parent else book.untrained(name)


def has_dice(sheet: Sheet, name: str) -> bool:
    """Whether the droid has more than its bare attribute in a skill."""
    skills = (sheet.skill(name), sheet.skill(name.partition(":")[0]))
    return any(skill and skill.pips > 0 for skill in skills)


def droid_pool(book: Book, sheet: Sheet, name: str) -> Pool | None:
    """None where the droid can't roll it: an unknown skill, or an advanced one that it lacks."""
    if name in tuple(Attribute):
        return _with_gear(sheet.parts, name, Attribute(name), sheet.attribute(Attribute(name)))
    skill = droid_skill(book, sheet, name)
    if skill is None or (skill.advanced and not skill.pips):
        return None
    held = sheet.skill(name) is not None
    pool = _with_gear(sheet.parts, name, skill.attribute, sheet.code(skill), held=held)
    return _with_advanced(book, pool, lambda other: printed_code(sheet, other))


def person_pool(
    book: Book, skills: Skills, name: str, known: Skill | None, gear: Sequence[Part] = ()
) -> Pool | None:
    """A skill that isn't set falls back on its parent, its attribute, then the untrained code.

    `known` gives the skill's attribute, where it has one.
    """
    attribute = Attribute(name) if name in tuple(Attribute) else known.attribute if known else None
    fallbacks = [name, name.partition(":")[0]]
    if known and not known.advanced:
        fallbacks.append(known.attribute)
    pips = next((skills[other] for other in fallbacks if other in skills), None)
    if pips is not None:
        pool = _with_gear(gear, name, attribute, pips, held=name in skills)
        return _with_advanced(book, pool, lambda other: skills.get(other, 0))
    if attribute is None or (known and known.advanced):
        return None
    pool = _with_gear(gear, name, attribute, book.pips("figures", "untrained character"))
    return replace(pool, sources=("untrained", *pool.sources[1:]))


def meets_prerequisites(book: Book, name: str, pips_in: Callable[[str], int]) -> bool:
    needed = book.printed.prerequisites.get(name, ())
    return not needed or any(pips_in(skill) >= PREREQUISITE for skill in needed)


def resistance(strength: int, gear: Iterable[Part], *, energy: bool) -> Pool:
    worn = [(part.name, part.armor.against(energy=energy)) for part in gear if part.armor]
    return Pool(
        name="resist damage",
        code=Code.of(strength + sum(added for _, added in worn)),
        sources=tuple(f"{show_bonus(added)} {name}" for name, added in worn if added),
        special=True,
        resisting=True,
        own=strength,
    )


def damage_pool(strength: int, part: Part, *, force: bool = False) -> Pool:
    """A Force Point doubles only the Strength in it, and the weapon's maximum still holds."""
    weapon = part.weapon
    if weapon is None or weapon.damage is None:
        raise Refusal(f"The damage of {part.name} varies. Roll its die code instead.")
    own = strength if weapon.adds_strength else 0
    code = Code.of(weapon.damage + own) + Code.of(own * force)
    if weapon.cap and code.dice * DIE + code.flat > weapon.cap:
        code = Code.of(weapon.cap)
    sources = ("Force Point",) if force and own else ()
    return Pool(name=f"{part.name} damage", code=code, sources=sources, own=own, forced=force)


def printed_code(sheet: Sheet, name: str) -> int:
    skill = sheet.skill(name)
    return sheet.code(skill) if skill else 0


def _is_special(name: str, *, held: bool) -> bool:
    """Naming a specialization that the roller lacks just rolls its skill."""
    return (held and ":" in name) or name.partition(":")[0] in REACTIONS


def _with_advanced(book: Book, pool: Pool, pips_in: Callable[[str], int]) -> Pool:
    base = pool.name.partition(":")[0]
    for advanced, needed in book.printed.prerequisites.items():
        if base in needed and pips_in(base) >= PREREQUISITE and pips_in(advanced):
            pool = pool.plus(Code.of(pips_in(advanced)), f"(A) {advanced}")
    return pool


def _with_gear(
    gear: Iterable[Part],
    name: str,
    attribute: Attribute | None,
    printed: int,
    *,
    held: bool = False,
) -> Pool:
    names = {name, name.partition(":")[0]}
    bonuses = [
        (part.name, bonus)
        for part in gear
        for bonus in part.bonuses
        if names.intersection(bonus.skills) or attribute in bonus.attributes
    ]
    pips, sources = printed, []
    # Capped bonuses go first, so that another part's dice don't use up their room.
    for source, bonus in sorted(bonuses, key=lambda pair: pair[1].cap is None):
        if not bonus.when and (added := _capped(bonus, pips)):
            pips += added
            sources.append(f"{show_bonus(added)} {source}")
    return Pool(
        name=name,
        code=Code.of(max(0, pips)),
        sources=(f"{show_code(printed)} on the sheet", *sources) if sources else (),
        conditionals=tuple(
            Conditional(pips=added, when=bonus.when, source=source)
            for source, bonus in bonuses
            if bonus.when and (added := _capped(bonus, pips)) > 0
        ),
        special=_is_special(name, held=held),
        own=printed,
    )


def _capped(bonus: Bonus, pips: int) -> int:
    return bonus.pips if bonus.cap is None else max(0, min(bonus.pips, bonus.cap - pips))
