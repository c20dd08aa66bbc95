"""Strips Markdown, wiki and HTML markup and the marks of a PDF, leaving lines and bullets."""

import html
import re
from collections.abc import Callable, Iterable
from itertools import accumulate, pairwise

from bot.formats.arrangement import gear_tables_as_lists, labels_first, marked_nesting, one_column
from bot.formats.labels import ATTRIBUTE_WORDS, attribute_named, is_label
from bot.formats.text import BULLET, CODE, masked, one_line, printable

_Rule = tuple[str, str | Callable[[re.Match[str]], str]]

_DEEPEST_INDENT = 8
_TABLE_HEADINGS = re.compile(
    r"attributes?|code|details?|dice|die code|field|name|rating|score|skills?|stats?|value|", re.I
)
_PAGE_NUMBER = re.compile(r"(?:• |- ?)?(?:page |p\. ?)?[0-9]{1,3}(?: of [0-9]{1,3})?(?: ?-)?", re.I)
_LINE_BULLET = re.compile(
    r"(?:[-–—+*o»~¥§�] |[0-9]{1,2}[.)] |[-–—](?=[^\W\d])|\*++(?=[^*]++$)|• ?)+(?=.)"
)
_COUNT_DASH = re.compile(
    rf"^( *+)[-–—](?=(?>{CODE}|[0-9][0-9,.]*+)[ x×°-]++"
    rf"(?!(?:{ATTRIBUTE_WORDS}|against|for|from|if|on|penalty|pips?|to|vs|when)\b)[^\W\d])",
    re.IGNORECASE,
)

# Before control characters go, since some of them are line breaks, hyphens or bullets.
_CHARACTERS = (
    (r"\r\n?|[\v\f\x85\u2028\u2029]", "\n"),
    (r"\n{3,}", "\n\n"),
    (r"\xad\s*+", ""),
    (r"[●▪■◦‣\u2043∙·○□◆◇♦►▶▸➢➤❖✦\x95\uf0a7\uf0b7\uf0d8]", BULLET),
    (r"[\u2010\u2011−]", "-"),
)
_MARKUP: tuple[_Rule, ...] = (
    (r"(?i)<li\b[^<>]{0,300}>|\[(?:\*|li)\]", f"\n{BULLET} "),
    (r"(?i)</t[dh]>", "|"),
    (r"(?i)<br ?/?>|</?(?:p|div|tr|ul|ol|h[1-6])\b[^<>]{0,300}>", "\n"),
    (r"(?i)</?[a-z][a-z0-9]{0,9}(?: ?/| [\w:-]{1,30}=[^<>]{0,300})?>", ""),
    (r"(?i)\[/t[dh]\]", "|"),
    (r"(?i)\[(?:br|hr|/?p|/?tr|/h[1-6])\]", "\n"),
    (r"(?i)\[img[^\[\]]{0,200}\](?:[^\[\]]{0,300}\[/img\])?", ""),
    (
        r"(?i)\[/?(?:[biu]|center|code|color|font|h[1-6]|indent|left|li|list|ol|quote|right|size"
        r"|spoiler|table|t[dh]|ul|url)(?:[=:|][^\[\]]{0,200})?\]",
        "",
    ),
    (r"(?i)\[(?:edit[a-z |]{0,15}|[0-9]{1,2})\]", ""),
    (r"\[\[(?:[^\[\]|]{0,200}\|)?([^\[\]]{0,200})\]\]", r"\1"),
    (r"!?\[([^\[\]]{0,200})\]\([^()\s]{0,300}\)", r"\1"),
    (r"(?m)^[ \t]*+(?:> ?)++", ""),
    # A web table copies as one cell to a line, its headings included.
    (r"(?im)^[ \t]*+(?:attribute|name|skill)s?\s{1,9}+(?:code|dice|rating|value) *+$", ""),
    (r"(?m)^ *+(?:```|~~~)[a-z]*+ *+$", ""),
    (r"(?m)^[ \t]*+(?:-?#++ |==++|:++)|==++", ""),
    (r"(?m)^ *+\| *+([\w ]{1,30})= *+", r"\1: "),
    (r"\\(?=[-*_+.()#|\[\]])|`|''++|\|\||\{\{(?:(?i:infobox)[\w ]*+)?|\}\}", ""),
    (
        r"(?<![\w'’/])[A-Za-z](?: [A-Za-z/](?![\w'’])){3,}+",
        lambda spaced: spaced[0].replace(" ", ""),
    ),
    (
        r"(?i)\b(gender|sex|species|race) ?/ ?(gender|sex|species|race)[*:]{1,3}"
        r" ([\w'’ -]{1,30})/ ?",
        r"\1: \3; \2: ",
    ),
    (r"(?m)^([A-Za-z][A-Za-z/: ]{1,60}+)[,;](?=[0-9][0-9Dd+]*+$)", r"\1: "),  # a row of CSV
    (r"(?i)\b(CP|FP) ?/ ?(CP|FP)[*:]{0,3}\s{1,3}([0-9]++) ?/ ?([0-9]++)", r"\1: \3; \2: \4"),
)
_EMPHASIS = re.compile(r"\*++|(?<![^\W_])_++|(?<=[^\W_])_++(?![^\W_])")
_HYPHENATION = (
    (r"(?<=[a-z])-\n\n?(?=[a-z])|(?<=[A-Z]{2})-\n\n?(?=[A-Z]{2})", ""),
    (r"(?<=\w[-–/])\n\n?(?=\w)", ""),
)


def without_markup(text: str) -> str:
    """Return plain lines with at most one blank between them. Only a bullet keeps its indent."""
    text = _rewritten(printable(_rewritten(html.unescape(text), _CHARACTERS)), _MARKUP)
    lines = [line for line in text.split("\n") if not _is_rule(line)]
    lines = one_column(gear_tables_as_lists(lines))
    lines = _with_count_bullets([line.expandtabs(4) for line in lines])
    lines = [_plain_line(line) for line in marked_nesting(lines)]
    lines = _without_page_numbers(labels_first(_without_tables(lines)))
    return _rewritten(re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip(), _HYPHENATION)


def _rewritten(text: str, rules: Iterable[_Rule]) -> str:
    for pattern, replacement in rules:
        text = re.sub(pattern, replacement, text)
    return text


def _is_rule(line: str) -> bool:
    return "--" in line and not line.strip("-|:+ ")


def _with_count_bullets(lines: list[str]) -> list[str]:
    """Turn the dash of “-2 arms” into a bullet, unless it is a penalty that has wrapped."""
    hidden = masked("\n".join(lines)).replace("\n", " ")
    starts = accumulate((len(line) + 1 for line in lines), initial=0)
    return [
        _COUNT_DASH.sub(rf"\1{BULLET} ", line) if hidden[start : start + 1] != "\0" else line
        for line, start in zip(lines, starts, strict=False)
    ]


def _plain_line(line: str) -> str:
    words = one_line(line).replace(" * ", f" {BULLET} ")
    bullet = _LINE_BULLET.match(words)
    plain = one_line(_EMPHASIS.sub("", words[bullet.end() if bullet else 0 :]))
    depth = min(len(line) - len(line.lstrip()), _DEEPEST_INDENT)
    return f"{' ' * depth}{BULLET} {plain}" if bullet else plain


def _without_tables(lines: list[str]) -> list[str]:
    plain: list[str] = []
    columns: list[list[str]] = []  # of a table that has the attributes across its top
    for line in [*lines, ""]:
        cells = _cells(line)
        if columns and len(cells) == len(columns) and not _heads_columns(cells):
            for column, cell in zip(columns, cells, strict=True):
                column.append(cell)
            if "|" in line:
                continue
            line = ""
        plain.extend(_row(column) for column in columns)
        columns = [[cell] for cell in cells] if _heads_columns(cells) else []
        if not columns:
            plain.append(_row(cells) if "|" in line else line)
    return plain


def _cells(line: str) -> list[str]:
    if "|" not in line:
        return re.sub(r" ?\+ ?", "+", line).split()
    return [cell.strip() for cell in line.removeprefix("|").removesuffix("|").split("|")]


def _heads_columns(cells: list[str]) -> bool:
    attributes = sum(attribute_named(cell) is not None for cell in cells)
    return attributes > 1 and all(not cell or is_label(cell) for cell in cells)


def _row(cells: list[str]) -> str:
    """Join cells into running text, with a colon after each one that labels the next."""
    if all(_TABLE_HEADINGS.fullmatch(cell) for cell in cells):
        return ""
    filled = [cell.removesuffix(":") for cell in cells if cell.strip("-–— ")]
    pieces = []
    for cell, following in pairwise(filled):
        labels = is_label(cell) or (following[:1].isdigit() and not re.search("[0-9]", cell))
        pieces.append(cell + (": " if labels else ", "))
    return "".join(pieces + filled[-1:])


def _without_page_numbers(lines: list[str]) -> list[str]:
    if sum(map(bool, lines)) == 1:
        return lines
    kept: list[str] = []
    latest = ""
    for line in lines:
        awaited = latest.endswith((":", "+", "-", "/")) or is_label(latest)
        awaited |= latest.endswith(",") and kept[-1] == latest
        if awaited or not _PAGE_NUMBER.fullmatch(line.strip()):
            kept.append(line)
            latest = line or latest
    return kept
