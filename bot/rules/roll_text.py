"""The one grammar of a roll: a skill or a code, modifiers, vs and a difficulty, x3, and a note.

Whatever looks like dice or a difficulty is used or refused. It never ends up in the note.
"""

import re
from collections.abc import Collection
from functools import lru_cache

from rapidfuzz import fuzz

from bot.rules.cells import LEVELS
from bot.rules.dice import Code, check_size, read_leading_pool, read_modifier
from bot.rules.names import Unknown, close_names, name_key
from bot.rules.refusal import Refusal, check_range
from bot.rules.values import plain_value, replace
from bot.rules.wording import listed, quoted

MAX_TIMES = 10
MAX_LENGTH = 300
_FLAGS = re.IGNORECASE | re.VERBOSE
_LEVEL = "|".join(level.replace(" ", r"[ -]?") for level in LEVELS)
_SIGN = "[+−–-]"
_END = r"(?![\w%/'’+−–-]|[.,][0-9])"
_CODE = r"[0-9]+\s?(?:d6!|d6e6|dw|[dw]6?)"
_VS = r"(?:vs|versus|v|against|dc|dn|tn|diff|difficulty|target|(?:to\s+)?beat)"
_TIMES = rf"(?:[x×]\s?(?P<times>[0-9]+)|(?P<count>[0-9]+)(?:[x×]|\s+times)){_END}"
_DIFFICULTY = rf"""(?:
    {_CODE}(?:\s*{_SIGN}\s*[0-9]+(?![0-9]*\s?[dw]))? | heroic\s*\+\s*[0-9]+ | [0-9]+
  | (?:{_LEVEL})(?:\s+[0-9]+(?!\s*(?:[x×]|times))(?!\w))? | mod | diff
)"""
_AGAINST = rf"""(?:
    (?:(?:{_VS}[.:=]?\s*){{1,2}}|>=\s*)(?P<vs>{_DIFFICULTY}){_END} | \((?P<bracketed>{_LEVEL})\)
)"""
# Straight after the skill or the code, in any order.
_CLAUSE = re.compile(
    rf"""[\s,;]*(?:
        (?P<modifier>(?:(?:{_SIGN}|plus\s|minus\s)\s*(?:{_CODE}|[0-9]+))+){_END}
      | {_TIMES} | {_AGAINST}
      | (?P<bare>(?:{_LEVEL})(?:\s+[0-9]+)?)(?=\s*(?:$|[,;:#"“]|to\b|[x×][0-9])|\s+{_SIGN})
    )""",
    _FLAGS,
)
# Among a note's words, only what can't be meant as words.
_STRAY = re.compile(
    rf"""(?<![\w-])(?:
        (?P<modifier>{_SIGN}{_CODE}(?:{_SIGN}[0-9]+)?{_END}|{_SIGN}[0-9]+\s*$)
      | {_TIMES}(?=\s*$) | {_AGAINST}(?=\s*(?:$|[,;.]|to\b|[x×][0-9]|{_SIGN}))
    )""",
    _FLAGS,
)
# What is left of a note must hold none of these.
_RULES_TALK = re.compile(
    rf"""(?<![\w-])(?:
        {_SIGN}?[0-9]*d[0-9]+(?![\w-]) | {_SIGN}?[0-9]+[dw]6?(?![\w-])
      | {_SIGN}\s?[0-9]+(?:\b|d) | [x×]\s?[0-9]+\b | [0-9]+[x×](?!\w)
      | (?:{_VS}|plus|minus)[.:=]?\s*(?:[0-9]+\b|(?:{_LEVEL})\b)
    ) | (?<=\w)\+[0-9]+d?\b | (?<=[a-z]{{3}})-[0-9]+d\b | [<>]=?\s*[0-9]+ | ^(?:[0-9+*/=−–-])\S*
      | (?:^|[,(]\s*)(?:secret|secretly|blind|twice|thrice)\W*$ | \((?:{_LEVEL})\)
      | (?:^|[,;]\s*)(?:{_LEVEL})(?:\s+[0-9]+)?\s*(?:$|[^\w\s]|(?=to\b))""",
    _FLAGS,
)
_OPPONENT = r"(?:the|an?|his|her|its|their|my|our|that|this|those|these)\b"
_UNREAD_VS = re.compile(
    rf"(?<![\w-])(?:vs|versus)\b[.:=]?\s*(?!\s|{_OPPONENT})(?P<word>(?:very\s+)?\S*)", _FLAGS
)
_QUOTED = re.compile(r'(?<![\w"”])["“]([^"“”]*)["”]')
_JOINING = "to|for|at|on|in|into|with|while|as|because|from|through|past|under|over"
# Where a loosely typed skill ends.
_END_OF_NAME = re.compile(
    rf"""[,;#"“(]|^vs\b|\s[-–—]\s|\s(?:{_JOINING}|{_VS}|plus|minus)\b|\s*\+|\s{_SIGN}|(?<=[a-z]{{4}}){_SIGN}[0-9]
      | \s[x×]\s?[0-9]|\s[0-9]+(?:[dwx×]|\s|$)|\s(?:dc|dn|tn|vs)[0-9]|\s*[<>]|\s(?:{_LEVEL})\b""",
    _FLAGS,
)


@plain_value
class RollText:
    skill: str = ""  # as typed; blank where there is a code
    code: Code = Code()
    modifier: Code = Code()
    vs: str = ""
    times: int = 1
    note: str = ""


@lru_cache(maxsize=256)
def read_code_roll(typed: str) -> RollText:
    code, rest = read_leading_pool(_checked(typed))
    return _with_clauses(RollText(code=code), rest)


def read_skill_roll(typed: str, names: Collection[str]) -> RollText:
    """A name from `names` is taken whole, even if part of it looks like a modifier."""
    end = _end_of_known_name(_checked(typed), names)
    if end is None:
        stop = _END_OF_NAME.search(typed.replace("(A)", "[A]").replace("(a)", "[a]"))
        end = stop.start() if stop else len(typed)
    if not typed[:end].strip():
        raise Refusal("A roll starts with a skill or a die code, such as sensors or 4D+2.")
    return _with_clauses(RollText(skill=_plain_words(typed[:end].strip())), typed[end:])


def with_options(text: RollText, vs: str = "", mod: str = "", note: str = "") -> RollText:
    """Add what was given apart from the roll's words."""
    if not (vs or mod or note):
        return text
    return replace(
        text,
        modifier=text.modifier + read_modifier(mod) if mod else text.modifier,
        vs=_only(text.vs, vs, "difficulties"),
        note=" ".join(filter(None, (text.note, note))),
    )


def _checked(typed: str) -> str:
    check_range("The length of a roll", len(typed), 0, MAX_LENGTH)
    return typed


def _end_of_known_name(typed: str, names: Collection[str]) -> int | None:
    """The longest name that the text starts with, unless a longer one may have been meant."""
    keys = set(map(name_key, names))
    ends = [word.end() for word in re.finditer(r"\w+\)?", typed[:100])]
    end = next((it for it in reversed(ends) if name_key(typed[:it]) in keys), None)
    following = re.match(r"\s*:|\s+([^\W\d]+)", typed[end:]) if end else None
    if following is None or _END_OF_NAME.match(typed, end or 0):
        return end
    start, word = name_key(typed[:end]), (following[1] or "damage").casefold()
    longer = (key.removeprefix(start) for key in keys if key.startswith(start) and key != start)
    close = (fuzz.ratio(word, rest[: len(word)]) >= 70 for rest in longer)
    return None if word == "damage" or any(close) else end


def _with_clauses(text: RollText, rest: str) -> RollText:
    quotes, rest = _QUOTED.findall(rest), _QUOTED.sub(" ", rest)
    clauses = []
    while clause := _CLAUSE.match(rest):
        clauses.append(clause.groupdict())
        rest = rest[clause.end() :]
    while stray := _STRAY.search(rest):
        clauses.append(stray.groupdict())
        rest = f"{rest[: stray.start()].rstrip(' ,;')} {rest[stray.end() :].lstrip()}"
    modifier, vs, times = Code(), "", ""
    for each in clauses:
        if each["modifier"]:
            signed = each["modifier"].lower().replace("plus", "+").replace("minus", "-")
            modifier = check_size(modifier + read_modifier(signed))
        vs = _only(vs, each["vs"] or each["bracketed"] or each.get("bare") or "", "difficulties")
        times = _only(times, each["times"] or each["count"] or "", "numbers of rolls")
    words = _plain_words(re.sub(r"^(?:\s*[,;:#.]|\s+[-–—]\s(?![0-9]))*", "", rest).strip())
    return replace(
        text,
        modifier=modifier,
        vs=vs,
        times=check_range("The number of rolls", int(times[:9] or 1), 1, MAX_TIMES),
        note=" ".join(filter(None, (words, *(each.strip() for each in quotes)))),
    )


def _only(first: str, second: str, what: str) -> str:
    if first and second and name_key(first) != name_key(second):
        raise Refusal(f"{quoted(first)} and {quoted(second)} are two {what}. Give one of them.")
    return first or second


def _plain_words(words: str) -> str:
    if talk := _RULES_TALK.search(words):
        raise Refusal(
            f"I didn't roll, as I can't place {quoted(talk[0].strip(' ,;'))}. Write a roll like "
            "dodge +1D vs moderate x2. A note in “quotes” can hold anything, and /roll has a "
            "secret option."
        )
    if unread := _UNREAD_VS.search(words):
        word = unread["word"].strip(",;.")
        raise Unknown(
            f"{quoted(word) if word else 'That'} isn't a difficulty. "
            f"After vs, put a number, a die code, or {listed(LEVELS, 'or')}.",
            word,
            close_names(word, list(LEVELS), 2),
        )
    return words
