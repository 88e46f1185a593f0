"""Whose name is it? The lines of words above or below an item become its extra columns."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, groupby, islice
from typing import NamedTuple

from engine.errors import InputError
from engine.notation import is_personal, squeeze, tidy
from pokersite.files.columns import names_field
from pokersite.files.records import AnyKind, Column, Ledger, PassedOver, Record
from pokersite.files.rows import SAMPLE_ROWS

_NAMED = re.compile(r"([^:=|,;\t]{1,30}+)[:=|,;\t]\s*+(.+)")
_FIGURE = re.compile(
    r"(?:final|total)?(?:score|points|total|date|time|seed|marks?|grade|email|notes?)"
)
_COLUMN_NAMES = re.compile(
    r"(?i)\W*+(?:name\W++)?(?:(?:(?:col(?:umn)?|card) ?\d|\w{1,2}|-?\d++)(?:\W++|$)){5,}+(?:total)?"
    r"|\W*+(?:name|player)\W++(?:hand|cards)\W*+"
)
_MOST_LINES = 6
_LONGEST_RULE = 200

Lines = list[PassedOver]


class _Gap(NamedTuple):
    """The lines between two items, of which the file's first and last have only one."""

    before: Record | None
    lines: Lines
    after: Record | None

    @property
    def paragraphs(self) -> list[Lines]:
        lines = [it for it in self.lines if not (self.after and it.line >= self.after.line)]
        runs = groupby(enumerate(lines), lambda pair: pair[1].line - pair[0])
        return [[line for _, line in run] for _, run in runs]

    def touches(self, lines: Lines) -> tuple[bool, bool]:
        """Whether no empty line parts these from the item before, and from the one after."""
        return (
            bool(self.before and lines[0].line == self.before.end + 1),
            bool(self.after and lines[-1].line == self.after.line - 1),
        )


def captioned(ledger: Ledger) -> Ledger:
    """Words go to the item that they touch. Between two, the ends of the file show the habit."""
    columns: list[Column] = []
    gaps = _gaps(ledger, columns)
    sample = list(islice(gaps, SAMPLE_ROWS))
    yield from columns
    top, bottom = sample[0], sample[-1] if sample[-1].after is None else _Gap(None, [], None)
    bottom = bottom._replace(lines=bottom.lines[: 2 * _MOST_LINES])
    inner = next((gap for gap in sample if gap.before and gap.after), None)
    usual = _share(inner, top, bottom) if inner else None
    for gap in chain(sample, gaps):
        below, above = _share(gap, top, bottom) if gap.before and gap.after else _end(gap, usual)
        for line in below:
            _add(gap.before, line.text, "line below" if line in above else "")
        for line in above:
            _add(gap.after, line.text, "line above" if line in below else "")
        yield from [gap.before] if gap.before else []
        yield from (line for line in gap.lines if line not in below + above)


def _add(record: Record | None, text: str, unsure: str) -> None:
    assert record
    record.keep(*_column(text, unsure or ("note" if "title" in record.extra else "title")))
    record.captions += [] if unsure else [text]


def stated_rule(text: str, kind: AnyKind) -> dict[str, object]:
    """The option in a line such as "Scoring: English", if the kind has it and takes its value."""
    match = _NAMED.fullmatch(tidy(text[:_LONGEST_RULE]).strip(" \t,;|#*"))
    for field in kind.options if match else ():
        assert match
        if field.rule and re.fullmatch(f"{squeeze(field.name)}|{field.headers}", squeeze(match[1])):
            with suppress(InputError):
                return kind.read_options({field.name: match[2].strip(" \t,;|*")})
    return {}


def _gaps(ledger: Ledger, columns: list[Column]) -> Iterator[_Gap]:
    gap = _Gap(None, [], None)
    for found in ledger:
        if isinstance(found, Record):
            yield gap._replace(after=found)
            gap = _Gap(found, [], None)
        elif isinstance(found, PassedOver):
            gap.lines.append(found)
        else:
            columns.append(found)
    yield gap


def _words(lines: Lines) -> Lines:
    """Those that could be a caption."""
    return (
        [it for it in lines if not _COLUMN_NAMES.fullmatch(it.text)]
        if len(lines) <= _MOST_LINES
        else []
    )


def _share(gap: _Gap, top: _Gap, bottom: _Gap) -> tuple[Lines, Lines]:
    """The lines for the item before and for the one after. Where there is no telling, both."""
    paragraphs = gap.paragraphs
    if not paragraphs:
        return [], []
    first, last = paragraphs[0], paragraphs[-1]
    is_below, is_above = gap.touches(first)[0], gap.touches(last)[1]
    if is_below != is_above or len(paragraphs) > 1:
        return _words(first) if is_below else [], _words(last) if is_above else []
    heads = [p for p in top.paragraphs[-1:] if top.touches(p)[1] == is_above]
    feet = [p for p in bottom.paragraphs[:1] if bottom.touches(p)[0] == is_below]
    upper, lower = ({_shape(it.text) for p in ends for it in _words(p)} for ends in (heads, feet))
    if not (upper and lower):
        return (_words(first), []) if lower else ([], _words(first))
    lines = [(line, _shape(line.text)) for line in _words(first)]
    return (
        [line for line, shape in lines if shape in lower or shape not in upper],
        [line for line, shape in lines if shape in upper or shape not in lower],
    )


def _end(gap: _Gap, usual: tuple[Lines, Lines] | None) -> tuple[Lines, Lines]:
    """The first or last item has as many lines as the second. Any more belong to the file."""
    if not gap.paragraphs or not (gap.before or gap.after):
        return [], []
    side = bool(gap.after)
    near = gap.paragraphs[-1 if side else 0]
    lines = _words(near)[:: -1 if side else 1]
    room = len(usual[side]) if usual else len(lines) * gap.touches(near)[side]
    own = [
        it
        for i, it in enumerate(lines)
        if i < room or (_column(it.text, "")[0] and gap.touches(near)[side])
    ]
    return ([], own[::-1]) if side else (own, [])


def _column(text: str, otherwise: str) -> tuple[str, str]:
    """The name and the text of the extra column for "Name: Mira", or for words without a label."""
    text = tidy(text).strip(' \t,;|#*"').removesuffix(":")
    match = _NAMED.fullmatch(text)
    if match and (
        is_personal(match[1]) or _FIGURE.fullmatch(squeeze(match[1])) or names_field(match[1])
    ):
        return match[1].strip(' *"'), match[2].strip(' \t,;|*"')
    return otherwise, text


def _shape(text: str) -> tuple[str, int, bool]:
    name, words = _column(text, "")
    return (name, 0, False) if name else ("", len(words.split()), any(map(str.isdigit, words)))
