"""Seeded games and positions to ask the coach about."""

import random

from engine import advise, deal
from engine.cards import BLANK
from engine.squares.game import Game
from engine.squares.scoring import Scoring

EMPTY = ["-- -- -- -- --"] * 5
LOWBALL = [0, -2, -5, -10, -15, -20, -25, -50, -75, -100]


def rows_of(cells):
    return [" ".join(card or BLANK for card in cells[at : at + 5]) for at in range(0, 25, 5)]


def random_game(seed, placed=25):
    return Game(deal(seed), tuple(random.Random(seed).sample(range(25), placed)))


def coached_game(seed, placed=25, **options):
    game = Game(deal(seed), (), Scoring(**options))
    while len(game.cells) < placed:
        best = advise(game.position.rows, game.card, effort="quick", **options).moves[0]
        game = game.play(best.row, best.column)
    return game


def first_blank(board, card):
    cell = " ".join(board).split().index(BLANK)
    return cell // 5 + 1, cell % 5 + 1


def values_of(result):
    return {(move.row - 1) * 5 + move.column - 1: move.expected for move in result.moves}


def timeless(values):
    """A result's plain form without its times."""
    if not isinstance(values, dict):
        values = values.as_dict()
    return {
        key: timeless(value) if isinstance(value, dict) else value
        for key, value in values.items()
        if key != "solve_seconds"
    }
