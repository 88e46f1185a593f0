"""Cards as inline SVG. Their colours are in static/css/cards.css."""

from collections.abc import Iterable, Sequence
from functools import cache

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from engine.cards import BLANK, HAND_SIZE, SIDE, SUITS, Card
from pokersite.pictures import shapes
from pokersite.pictures.shapes import Mark
from pokersite.problems.wording import card_name, rank_shown

_TILE_STEP = 24
_THUMBNAIL_SIDE = 128
_THUMBNAIL_MARGIN = 5


@cache
def symbols() -> SafeString:
    """The outlines that every card refers to, which a page defines once."""
    symbol = '<symbol id="mark-{}" viewBox="0 0 100 100"><path d="{}Z"/></symbol>'
    return format_html_join("", symbol, shapes.OUTLINES.items())


@cache
def card(face: str | None) -> SafeString:
    """A whole card, face down for None."""
    size = shapes.WIDTH, shapes.HEIGHT
    if face is None:
        return _back("card", size)
    rank = _text(face, *shapes.RANK_ORIGIN)
    return _front("card", size, face, _joined([rank, *map(_use, shapes.marks_on(Card(face)))]))


@cache
def chip(face: str | None) -> SafeString:
    """Only the corner of a card, for where there is little room."""
    if face is None:
        return _back("chip", (26, 36))
    return _front("chip", (26, 36), face, _text(face, 13, 16) + _use(Mark(face[1], 6.5, 20, 13)))


def board_thumbnail(rows: Sequence[str]) -> SafeString:
    return _thumbnail(
        _tile(_offset(at % SIDE), _offset(at // SIDE), 22, cell)
        for at, cell in enumerate(" ".join(rows).split())
    )


def hands_thumbnail(*hands: Sequence[str]) -> SafeString:
    return _thumbnail(
        _tile(_offset(column), 26 + row * 44, 32, cell)
        for row, hand in enumerate(hands)
        for column, cell in enumerate([*hand, *[BLANK] * (HAND_SIZE - len(hand))])
    )


@cache
def file_thumbnail() -> SafeString:
    line = '<g class="suit-{}">{}<rect class="sheet" x="54" y="{}" width="36" height="4"/></g>'
    sheet = SafeString('<rect x="28" y="18" width="72" height="92" rx="5"/>')
    lines = (
        format_html(line, suit, _use(Mark(suit, 37, 29 + 19 * row, 12)), 33 + 19 * row)
        for row, suit in enumerate(SUITS)
    )
    return _thumbnail([sheet, *lines])


def _front(style: str, size: tuple[int, int], face: str, content: SafeString) -> SafeString:
    svg = '<svg class="{} suit-{}" viewBox="0 0 {} {}" role="img" aria-label="{}">{}</svg>'
    return format_html(svg, style, face[1], *size, card_name(face), content)


def _back(style: str, size: tuple[int, int]) -> SafeString:
    return format_html(
        '<svg class="{0} {0}--back" viewBox="0 0 {1} {2}" role="img" aria-label="face-down card">'
        '<rect x="6%" y="4.5%" width="88%" height="91%" rx="6%" fill="url(#card-back)"/></svg>',
        style,
        *size,
    )


def _thumbnail(parts: Iterable[SafeString]) -> SafeString:
    svg = '<svg class="thumbnail" viewBox="0 0 {0} {0}" aria-hidden="true">{1}</svg>'
    return format_html(svg, _THUMBNAIL_SIDE, _joined(parts))


def _offset(place: int) -> int:
    return _THUMBNAIL_MARGIN + place * _TILE_STEP


@cache
def _tile(x: int, y: int, height: int, face: str) -> SafeString:
    box = format_html('x="{}" y="{}" width="22" height="{}" rx="2.5"', x, y, height)
    if face == BLANK:
        return format_html('<rect class="blank" {}/>', box)
    middle = y + height // 2
    content = _text(face, x + 11, middle - 0.5) + _use(Mark(face[1], x + 7, middle + 1.5, 8))
    return format_html('<g class="suit-{}"><rect {}/>{}</g>', face[1], box, content)


def _text(face: str, x: float, y: float) -> SafeString:
    return format_html('<text x="{}" y="{}">{}</text>', x, y, rank_shown(face))


def _use(mark: Mark) -> SafeString:
    return format_html('<use href="#mark-{0}" x="{1}" y="{2}" width="{3}" height="{3}"/>', *mark)


def _joined(parts: Iterable[SafeString]) -> SafeString:
    return SafeString("".join(parts))
