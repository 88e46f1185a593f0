"""How well the coach plays, how long it takes, and how true its estimates are.

    python -m benchmarks.coach [strength] [calibration] [custom] [reviews] [--scale 0.1]

Deals come from `deal(seed)`. Training shuffles with another generator, so it never saw them.
"""

import argparse
import random
from collections.abc import Callable, Iterator, Sequence
from math import hypot
from time import process_time

import numpy as np

from benchmarks.reporting import duration, print_table, processor
from engine import advise, deal, review_game
from engine.cards import CELLS, DECK
from engine.squares import solver
from engine.squares.coach import prepare, warm_up
from engine.squares.coach.bots import mean_and_error
from engine.squares.coach.efforts import EFFORTS, Watch
from engine.squares.coach.judge import Judge, after_move, board_of
from engine.squares.coach.kernels.boards import UNSEEN
from engine.squares.coach.kernels.network import new_desk
from engine.squares.coach.kernels.search import rate, roll_out
from engine.squares.coach.kernels.vectors import Integers
from engine.squares.coach.library import Library, library
from engine.squares.coach.subjects import subject_of, unit_of
from engine.squares.coach.symmetry import Situation
from engine.squares.game import Game, Move
from engine.squares.scoring import Scoring

Player = Callable[[Game], int]

FIRST_SEED = 1_000_000
#: For each player: its games, and the rings of rollouts that measure each of its own choices.
GAMES = {
    "random": (500, 0),
    "greedy": (500, 0),
    "quick": (1_000, 1),
    "normal": (200, 16),
    "deep": (50, 80),
}
NETWORK_RINGS = 3_000
CUSTOM = {
    "American with diagonals": Scoring("american", True, True),
    "Straights only": Scoring((0, 0, 0, 0, 1, 0, 0, 0, 1, 1), True),
    "Mixed signs": Scoring((-60, -96, 2, -68, 125, 102, 113, 66, -21, -80), True),
    "American, negated": Scoring((0, -2, -5, -10, -15, -20, -25, -50, -75, -100), True),
}


def at_random(game: Game) -> int:
    return random.Random(f"{game.cards[: game.turn]}").choice(game.position.blanks)


def greedy(game: Game) -> int:
    """The cell that scores most at once, and among equals any."""
    position = game.position
    blanks = random.Random(f"{game.cards[: game.turn]}").sample(
        position.blanks, CELLS + 1 - game.turn
    )
    return max(blanks, key=lambda cell: position.place(cell, game.card).score(game.scoring))


class Coach:
    """A player that goes through `advise`, and notes the CPU time of each call."""

    def __init__(self, effort: str) -> None:
        self.effort, self.seconds = effort, []

    def __call__(self, game: Game) -> int:
        rows, options = game.position.rows, game.scoring.as_input()
        started = process_time()
        best = advise(rows, game.card, **options, effort=self.effort).moves[0]
        self.seconds.append(process_time() - started)
        return Move(game.card, best.row, best.column).cell


def judging(judge: Judge) -> Player:
    """The same moves as `quick` advice, from any judge."""

    def player(game: Game) -> int:
        values = judge.values(Situation.in_game(game.cards, game.cells), EFFORTS["quick"])
        return max(values, key=values.get)

    return player


def play(game: Game, player: Player, until: int = CELLS) -> Game:
    while len(game.cells) < until:
        game = Game(game.cards, (*game.cells, player(game)), game.scoring)
    return game


def deals(scoring: Scoring, games: float) -> Iterator[Game]:
    return (Game(deal(FIRST_SEED + n), (), scoring) for n in range(max(round(games), 2)))


def situations(game: Game, start: int = 0) -> Iterator[Situation]:
    return (Situation.in_game(game.cards, game.cells[:turn]) for turn in range(start, CELLS))


def without_luck(game: Game, judge: Judge, start: int = 0) -> float:
    return game.score - sum(map(judge.luck, situations(game, start)))


def figure(scores: Sequence[float], base: tuple[float, float] = (0, 0), digits: int = 2) -> str:
    mean, error = mean_and_error(scores)
    return f"{mean + base[0]:.{digits}f} ± {hypot(error, base[1]):.{digits}f}"


class Yardstick:
    """Measures a player against the network alone, whose games are cheap to play by thousands.

    A player's mean is the network's mean, plus the mean sum of what each of its moves gains over
    the network's move if the network plays on after both. That is an identity, and whole games
    rolled out on fresh cards estimate each gain without bias.
    """

    def __init__(self, scoring: Scoring) -> None:
        self._network, _ = library().network(subject_of(scoring), Watch(), train=True)
        self._desk, self._unit = new_desk(), unit_of(scoring)
        self._seeds = random.Random(0)

    def network_alone(self, rings: float) -> list[float]:
        board = board_of(Situation.in_game((), ()))
        return [self._ring(board, self._seed()) for _ in range(max(round(rings), 2))]

    def gain(self, game: Game, rings: int) -> float:
        gain = 0.0
        for situation, cell in zip(situations(game), game.cells, strict=True):
            board, card = board_of(situation), situation.card
            usual = rate(self._network, self._desk, board, card)
            for _ in range(rings if cell != usual else 0):
                seed = self._seed()
                gain += self._ring(after_move(board, cell, card), seed) / rings
                gain -= self._ring(after_move(board, usual, card), seed) / rings
        return gain

    def _seed(self) -> int:
        return self._seeds.randrange(2**40, 2**60)  # the coach's own rollouts use small seeds

    def _ring(self, board: Integers, seed: int) -> float:
        unseen = np.array([card for card in range(len(DECK)) if board[UNSEEN] >> card & 1])
        return self._unit * roll_out(self._network, self._desk, board, unseen, seed, CELLS)


def strength(scoring: Scoring, options: argparse.Namespace) -> None:
    """Every player gets the same deals, as far as its games go."""
    judge, yardstick = prepare(scoring, Watch())[0], Yardstick(scoring)
    alone = yardstick.network_alone(NETWORK_RINGS * options.scale)
    print(f"The network alone: {figure(alone)} over {len(alone) * len(DECK)} games.\n")

    def row(name: str) -> list[str]:
        count, rings = GAMES[name]
        player = {"random": at_random, "greedy": greedy}.get(name) or Coach(name)
        games = [play(game, player) for game in deals(scoring, count * options.scale)]
        cells = [name, str(len(games)), figure([game.score for game in games], digits=1)]
        cells.append(figure([without_luck(game, judge) for game in games]))
        if not isinstance(player, Coach):
            return [*cells, "", "", "", ""]
        gains = [yardstick.gain(game, rings) for game in games]
        seconds = sum(player.seconds) / len(games), np.mean(player.seconds), max(player.seconds)
        return [*cells, figure(gains, mean_and_error(alone)), *map(duration, seconds)]

    headings = ["Player", "Games", "Plain", "Without luck", "By gains", "A game", "A move", "Most"]
    print_table(headings, map(row, options.players))


def calibration(scoring: Scoring, options: argparse.Namespace) -> None:
    """`expected`, less what the coach then scores without luck, by the cards already placed."""
    judge = prepare(scoring, Watch())[0]
    coach = judging(judge)

    def careless(game: Game) -> int:
        is_slip = random.Random(f"slip {game.cards[: game.turn]}").random() < 0.3
        return at_random(game) if is_slip else coach(game)

    def excess(game: Game, player: Player, placed: int) -> float:
        game = play(game, player, placed)
        situation = Situation.in_game(game.cards, game.cells)
        expected = max(judge.values(situation, EFFORTS["quick"]).values())
        return expected - without_luck(play(game, coach), judge, placed + 1)

    def row(name: str, player: Player) -> list[str]:
        games = list(deals(scoring, 150 * options.scale))
        return [name, *(figure([excess(game, player, n) for game in games]) for n in stages)]

    stages, players = (2, 7, 12, 17), {"Good": coach, "Careless": careless, "Random": at_random}
    print_table(["Play so far", *map(str, stages)], map(row, players, players.values()))


def reviews(scoring: Scoring, options: argparse.Namespace) -> None:
    """The CPU time of a `quick` review, with its reading and its hindsight."""

    def row(name: str, player: Player) -> list[str]:
        games = [play(game, player).moves for game in deals(scoring, 100 * options.scale)]
        started = process_time()
        for moves in games:
            review_game(moves, **scoring.as_input(), effort="quick")
        return [name, duration((process_time() - started) / len(games))]

    solver.warm_up()
    print_table(["Player", "A review"], map(row, ("random", "greedy"), (at_random, greedy)))


def custom(options: argparse.Namespace) -> None:
    """`quick` play under other scorings, before and after a short training, beside its par."""

    def row(name: str, scoring: Scoring) -> list[str]:
        subject, fresh, cells = subject_of(scoring), Library(None), [name]
        untrained = Judge(scoring, fresh.network(subject, Watch(), train=False)[0], Watch())
        started = process_time()
        trained = Judge(scoring, fresh.network(subject, Watch(), train=True)[0], Watch())
        seconds = process_time() - started
        for judge in (untrained, trained):
            games = [play(game, judging(judge)) for game in deals(scoring, 200 * options.scale)]
            (par,) = judge.values(Situation.in_game((), ()), EFFORTS["quick"]).values()
            cells += [figure([without_luck(game, trained) for game in games]), f"{par:.2f}"]
        return [*cells, duration(seconds)]

    headings = ["Scoring", "Untrained", "Its par", "Trained", "Its par", "Training"]
    print_table(headings, map(row, CUSTOM, CUSTOM.values()))


def main() -> None:
    parts = {part.__name__: part for part in (strength, calibration, reviews)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)} and custom")
    parser.add_argument("--scale", type=float, default=1.0, help="times the usual games")
    parser.add_argument("--points", nargs="+", default=["american", "english"])
    parser.add_argument("--players", nargs="+", default=list(GAMES), choices=list(GAMES))
    options = parser.parse_args()
    if unknown := set(options.parts) - {*parts, "custom"}:
        parser.error(f"there is no part named {unknown.pop()}")
    warm_up()
    print(f"{processor()}, one core, CPU time. Each ± is one standard error.\n")
    for name in options.parts or [*parts, "custom"]:
        if name == "custom":
            custom(options)
            continue
        for points in options.points:
            print(f"## {name.capitalize()}: {points} points, with ace_low\n")
            parts[name](Scoring(points, ace_low=True), options)


if __name__ == "__main__":
    main()
