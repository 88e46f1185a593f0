"""A grid on the felt of a preview image."""

from engine.cards import SIDE
from engine.squares.position import Line
from pokersite.pages.grids import Grid
from pokersite.pages.heat import Heat
from pokersite.pictures import lettering
from pokersite.pictures.previews import BRASS, FELT_DEEP, INK, ON_FELT_MUTED, PAPER, Preview
from pokersite.problems.wording import category_name

_LEFT, _TOP = 40, 36
_CARD_WIDTH, _CARD_HEIGHT = 75, 99
_ACROSS, _DOWN = 85, 108
_EDGE = _LEFT + SIDE * _ACROSS + 8
_FOOT = _TOP + SIDE * _DOWN + 18
_WARMTHS = ("#0d3527", "#2b4c2e", "#4d5c26", "#6e661d", "#8c6d14")  # as in static/css/heat.css


def draw_grid(preview: Preview, grid: Grid) -> None:
    for number, row in enumerate(grid.rows):
        y = _TOP + number * _DOWN
        for column, spot in enumerate(row.spots):
            x = _LEFT + column * _ACROSS
            if spot.card:
                preview.card(spot.card, x, y, _CARD_WIDTH, marked=spot.is_new)
            elif spot.heat:
                _draw_heat(preview, spot.heat, x, y)
            else:
                preview.box(x, y, _CARD_WIDTH, _CARD_HEIGHT, FELT_DEEP)
        if row.line:
            preview.label(f"{row.line.points:,}", _EDGE, y + 36, 32, _colour(row.line), "lm")
            preview.label(category_name(row.line.category), _EDGE, y + 68, 20, ON_FELT_MUTED, "lm")
    for column, line in enumerate(grid.columns):
        points = f"{line.points:,}"
        size = lettering.fitting_size(points, 32, _CARD_WIDTH)
        preview.label(
            points, _LEFT + column * _ACROSS + _CARD_WIDTH / 2, _FOOT, size, _colour(line)
        )
    if grid.diagonals:
        text = f"Diagonals {sum(line.points for line in grid.diagonals):,}"
        preview.label(text, _EDGE, _FOOT, lettering.fitting_size(text, 22, 175), BRASS, "lm")


def _draw_heat(preview: Preview, heat: Heat, x: int, y: int) -> None:
    ground, ink = (BRASS, INK) if heat.is_best else (_WARMTHS[heat.warmth], PAPER)
    preview.box(x, y, _CARD_WIDTH, _CARD_HEIGHT, ground)
    figure = heat.figure.replace("≈", "~")  # which the font lacks
    size = lettering.fitting_size(figure, 25, _CARD_WIDTH - 8)
    preview.label(figure, x + _CARD_WIDTH / 2, y + 37, size, ink)
    preview.label(heat.gap, x + _CARD_WIDTH / 2, y + 66, 19, ink)


def _colour(line: Line) -> str:
    return BRASS if line.points else ON_FELT_MUTED
