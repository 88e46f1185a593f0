"""Other ways to solve a board, to measure the search against.

Each imports its own large libraries, so that they do not count towards another's memory.
"""

import math
from collections.abc import Callable
from functools import cache
from itertools import combinations, permutations
from time import process_time
from typing import NamedTuple

from engine.cards import Card
from engine.hands.categories import classify
from engine.squares.problem import BoardProblem

_TRIAL_MOVES = 20_000


class Answer(NamedTuple):
    score: int | None  # None if it found no arrangement in time
    proven: bool


class _OpenLine(NamedTuple):
    blanks: list[int]  # as places among the board's blanks
    points: Callable[[frozenset[Card]], int]  # by the remaining cards that fill them


def by_permutations(problem: BoardProblem, seconds: float) -> Answer:
    """Try every order in plain Python, classifying each hand only once."""
    deadline = process_time() + seconds
    lines = _lines(problem)
    best = -math.inf
    for number, order in enumerate(permutations(problem.remaining), 1):
        score = sum(points(frozenset([order[n] for n in blanks])) for blanks, points in lines)
        best = max(best, score)
        if number % 1000 == 0 and process_time() > deadline:
            return Answer(int(best), proven=False)
    return Answer(int(best), proven=True)


def by_cp_sat(problem: BoardProblem, seconds: float) -> tuple[Answer, float]:
    """A Boolean for each hand of each line, tied to a Boolean for each card in each blank.

    It also returns the solver's time, which leaves out building the model in Python.
    """
    from ortools.sat.python import cp_model

    model, cards = cp_model.CpModel(), problem.remaining
    places = range(len(cards))
    put = {(card, place): model.new_bool_var("") for card in cards for place in places}
    for place in places:
        model.add_exactly_one(put[card, place] for card in cards)
    for card in cards:
        model.add_exactly_one(put[card, place] for place in places)
    scores = []
    for blanks, points in _lines(problem):
        takes = {
            frozenset(hand): model.new_bool_var("") for hand in combinations(cards, len(blanks))
        }
        model.add_exactly_one(takes.values())
        for card in cards:
            in_hand = cp_model.LinearExpr.sum([takes[hand] for hand in takes if card in hand])
            model.add(in_hand == sum(put[card, place] for place in blanks))
        scores += [points(hand) * taken for hand, taken in takes.items()]
    model.maximize(cp_model.LinearExpr.sum(scores))

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = seconds
    started = process_time()
    status = solver.solve(model)
    found = status in (cp_model.OPTIMAL, cp_model.FEASIBLE)
    answer = Answer(round(solver.objective_value) if found else None, status == cp_model.OPTIMAL)
    return answer, process_time() - started


def by_annealing(problem: BoardProblem, seconds: float) -> Answer:
    """The engine's own compiled annealer, alone, cooling once over about this much time."""
    from engine.squares.solver.encoding import encode_board, encode_grid
    from engine.squares.solver.search import Annealer

    board, start = encode_board(problem), encode_grid(problem.first_grid())
    started = process_time()
    Annealer(board, start).run(_TRIAL_MOVES)
    moves = round(_TRIAL_MOVES * seconds / (process_time() - started))
    return Answer(Annealer(board, start).run(moves)[0], proven=False)


def _lines(problem: BoardProblem) -> list[_OpenLine]:
    blanks = [cell for cell, card in enumerate(problem.cells) if card is None]
    table = problem.scoring.table

    def line_of(cells: tuple[int, ...]) -> _OpenLine:
        placed = [card for cell in cells if (card := problem.cells[cell])]

        @cache
        def points(cards: frozenset[Card]) -> int:
            return table[classify([*placed, *cards], ace_low=problem.scoring.ace_low)]

        return _OpenLine([blanks.index(cell) for cell in cells if cell in blanks], points)

    return [line_of(cells) for cells in problem.scoring.lines.values()]
