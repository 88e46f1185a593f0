"""Boards that lean on the search's bounds: crowded ranks, long suits and odd points."""

import random

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from engine.cards import DECK
from engine.squares.position import Position
from engine.squares.problem import BoardProblem
from engine.squares.scoring import Scoring
from tests.engine.squares.oracles import COLUMNS, DIAGONALS, ROWS, score

DECKS = [
    DECK,
    [card for card in DECK if card[0] in "89TJQKA"],
    [card for card in DECK if card[0] in "A234567"],
    [card for card in DECK if card[1] in "SH"],
    [card for card in DECK if card[1] in "SHD" and card[0] in "6789TJQKA"],
    [card for card in DECK if card[1] == "C" or card[0] in "2TJQA"],
]


def examples(count):
    return settings(
        max_examples=count,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=[HealthCheck.too_slow],
    )


def _ten(values):
    return st.lists(values, min_size=10, max_size=10).map(tuple)


# Hypothesis draws only a seed for the deal, since its own shuffles stay close to sorted.
shufflers = st.integers(0, 2**32).map(random.Random)

points = st.one_of(
    st.sampled_from(["american", "english"]),
    shufflers.map(lambda shuffler: tuple(shuffler.choices(range(-128, 128), k=10))),
    _ten(st.integers(-2, 2)),
    _ten(st.sampled_from([-1_000_000, -1, 0, 1, 7, 1_000_000])),
)


@st.composite
def full_boards(draw, *, points=points, diagonals=None):
    """A full board. Most have been improved by swaps, so they hold rare hands."""
    shuffler = draw(shufflers)
    grid = shuffler.sample(draw(st.sampled_from(DECKS)), 25)
    scoring = Scoring(
        points=draw(points),
        ace_low=draw(st.booleans()),
        diagonals=draw(st.booleans()) if diagonals is None else diagonals,
    )
    rules = BoardProblem(Position(), scoring=scoring)
    best = score(grid, rules)
    for _ in range(draw(st.sampled_from([150, 0]))):
        trial = list(grid)
        first, second = shuffler.sample(range(25), 2)
        trial[first], trial[second] = trial[second], trial[first]
        if (worth := score(trial, rules)) >= best:
            grid, best = trial, worth
    return BoardProblem(Position(tuple(grid)), scoring=scoring)


def lift(problem, cells):
    """The problem with the cards in these cells taken off the board."""
    grid = problem.cells
    return BoardProblem(
        Position(tuple(None if n in cells else card for n, card in enumerate(grid))),
        tuple(grid[cell] for cell in sorted(cells)),
        problem.scoring,
    )


@st.composite
def blank_cells(draw, fewest, most):
    """Cells that are scattered, or that make whole lines first."""
    shuffler = draw(shufflers)
    lines = shuffler.sample(ROWS + COLUMNS + DIAGONALS, draw(st.integers(0, 1 + most // 5)))
    cells = [cell for line in lines for cell in line] + shuffler.sample(range(25), 25)
    return set(list(dict.fromkeys(cells))[: shuffler.randint(fewest, most)])


def boards(fewest, most, **rules):
    return st.builds(lift, full_boards(**rules), blank_cells(fewest, most))
