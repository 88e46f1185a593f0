"""Each seat's share of the pot: counted where that is within reach, and otherwise sampled."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from math import inf, lcm, sqrt
from typing import TYPE_CHECKING, Any, NamedTuple

from engine.cards import Card
from engine.clock import now
from engine.compiling import is_cached, mark_cached
from engine.equities.problem import DEFAULT_TIME_LIMIT, MOST_SEATS, EquityProblem, Seat
from engine.equities.reading import read_equity
from engine.equities.reasons import explain, notes_for
from engine.equities.result import BestHand, EquityResult, SeatResult, Street
from engine.hands.categories import Category
from engine.hands.descriptions import describe
from engine.hands.ranking import Ranking
from engine.hands.rules import RULE_SETS, RuleSet

if TYPE_CHECKING:
    from engine.equities.kernels.hands import Tally
    from engine.hands.levels import Integers

Cards = str | Sequence[str | None]

#: A sample ends once no seat's margin is wider than this.
MARGIN = 0.0005

_KERNELS = "engine.equities.counters"
_STREETS = {0: "preflop", 3: "flop", 4: "turn", 5: "river"}
_POT = lcm(*range(1, MOST_SEATS + 1))  # Chips that any number of winners can split.
_TRIES = 20_000  # For a sample, between two looks at the clock and the margins.
_FALLBACK_SECONDS = 0.5  # Kept back from a count, for the sample that may have to replace it.
_STREET_SECONDS = 0.02  # A past street is counted if that is expected to take no longer.
_REPORT_SECONDS = 0.5
_NO_CARDS = BestHand((), None, "No cards yet")


def equity(
    seats: str | Sequence[Cards | Mapping[str, Any]] | Mapping[str, Cards],
    *,
    game: str = "holdem",
    board: Cards | None = None,
    dead: Cards | None = None,
    rules: str | RuleSet = "standard",
    time_limit: float | None = DEFAULT_TIME_LIMIT,
) -> EquityResult:
    """The share of the pot of 2 to 10 seats. Bad input raises `InputError`.

    Each seat is its known cards, a range of Hold'em hands, or a mapping of "cards" or "range" and
    perhaps "name". `board` has the shared cards so far, and `dead` cards are out of the deck.

    >>> result = equity(["AS KS", "QH QD"])
    >>> result.exact, result.total, round(result.seats[0].equity, 4)
    (True, 1712304, 0.4621)
    """
    options = {"game": game, "board": board, "dead": dead, "rules": rules, "time_limit": time_limit}
    return solve(read_equity(seats, **options))


def solve(
    problem: EquityProblem,
    *,
    should_stop: Callable[[], bool] | None = None,
    on_progress: Callable[[EquityResult], None] | None = None,
) -> EquityResult:
    """Solve a problem that has already been read.

    `should_stop` is asked every few milliseconds. A count that is stopped or runs out of time gives
    way to a sample, and `on_progress` is given such a sample while the work goes on.
    """
    _load_kernels()
    from engine.equities.counters import Sampler, choose_plan, empty_tally

    started = now()
    limit, next_report = problem.time_limit or inf, _REPORT_SECONDS
    sample = cache(lambda: Sampler(problem))
    is_stopped = False

    def finishes(work: Iterator[None], seconds: float) -> bool:
        nonlocal next_report, is_stopped
        for _ in work:
            is_stopped = is_stopped or bool(should_stop and should_stop())
            if is_stopped or now() - started >= seconds:
                return False
            if on_progress and now() - started >= next_report:
                if not sample().tally.outcomes.any():
                    sample().draw(_TRIES)
                on_progress(_result(problem, sample().tally, started, exact=False))
                next_report = now() - started + _REPORT_SECONDS
        return True

    def sampling() -> Iterator[None]:
        while max(_shares(sample().tally.outcomes, exact=False).margins) > MARGIN:
            sample().draw(_TRIES)
            yield

    if plan := choose_plan(problem):
        tally = empty_tally(problem)
        if finishes(plan.counter(problem, tally), limit - min(limit / 4, _FALLBACK_SECONDS)):
            return _result(problem, tally, started, exact=True)
    finishes(sampling(), limit)
    return _result(problem, sample().tally, started, exact=False)


def warm_up() -> None:
    """Compile the counters or load them from the cache, and build the usual tables."""
    _load_kernels()
    from engine.equities.tables import tables_for

    tables_for(RULE_SETS["standard"], True)


def kernels_cached() -> bool:
    """Whether `warm_up` will only load the counters, and not compile them."""
    return is_cached(_KERNELS)


@cache
def _load_kernels() -> None:
    from engine.equities.counters import load_kernels

    load_kernels()
    mark_cached(_KERNELS)


class _Shares(NamedTuple):
    """What a tally of outcomes means for each seat."""

    total: int
    wins: list[int]
    ties: list[int]
    equities: tuple[float, ...]
    margins: tuple[float, ...]


def _shares(outcomes: "Integers", *, exact: bool) -> _Shares:
    seats = range(len(outcomes).bit_length() - 1)
    total, (wins, ties, chips, squares) = 0, ([0 for _ in seats] for _ in range(4))
    (seen,) = outcomes.nonzero()
    for winners, deals in zip(seen.tolist(), outcomes[seen].tolist(), strict=True):
        total += deals
        share = _POT // winners.bit_count()
        for seat in seats:
            if winners >> seat & 1:
                (wins if share == _POT else ties)[seat] += deals
                chips[seat] += deals * share
                squares[seat] += deals * share * share
    if not total:
        return _Shares(0, wins, ties, (1 / len(seats),) * len(seats), (1.0,) * len(seats))
    equities = tuple(each / (_POT * total) for each in chips)
    margins = tuple(0.0 if exact else _margin(chips[at], squares[at], total) for at in seats)
    return _Shares(total, wins, ties, equities, margins)


def _margin(chips: int, squares: int, deals: int) -> float:
    """Half the 95% interval of a mean share of the pot.

    Two won pots and two lost ones are added, as Agresti and Coull do for a proportion, so that a
    sample in which a seat never won does not claim that it cannot.
    """
    deals += 4
    mean, mean_square = (chips / _POT + 2) / deals, (squares / _POT**2 + 2) / deals
    return 1.96 * sqrt((mean_square - mean**2) / deals)


def _result(problem: EquityProblem, tally: "Tally", started: float, *, exact: bool) -> EquityResult:
    shares = _shares(tally.outcomes, exact=exact)
    best = [_best_hand(problem, seat) for seat in problem.seats]
    final = [ranking for ranking, _ in best if ranking] if problem.is_complete else []
    categories = list(map(Category, problem.rules.categories))
    seats = tuple(
        SeatResult(
            name=seat.name,
            win=shares.wins[index],
            tie=shares.ties[index],
            equity=shares.equities[index],
            margin=shares.margins[index],
            categories=dict(zip(categories, counts, strict=True)),
            hand=best[index][1],
            place=1 + sum(other > final[index] for other in final) if final else None,
        )
        for index, (seat, counts) in enumerate(
            zip(problem.seats, tally.categories.tolist(), strict=True)
        )
    )
    takers = [(number, seat.win + seat.tie) for number, seat in enumerate(seats, 1)]
    is_settled = exact and all(deals in (0, shares.total) for _, deals in takers)
    winners = tuple(number for number, deals in takers if deals) if is_settled else None
    return EquityResult(
        exact=exact,
        total=shares.total,
        seats=seats,
        winners=winners,
        next_cards=_next_cards(problem),
        streets=tuple(_streets(problem, shares, exact)),
        reason=explain(problem, seats, shares.total, winners, final),
        notes=notes_for(problem),
        solve_seconds=now() - started,
    )


def _best_hand(problem: EquityProblem, seat: Seat) -> tuple[Ranking | None, BestHand | None]:
    if seat.range or not (seat.cards or problem.board):
        return None, None if seat.range else _NO_CARDS
    ranking, cards = problem.game.best_hand(seat.cards, problem.board, problem.rules)
    return ranking, BestHand(cards, ranking.category, describe(ranking, problem.rules.low_wins))


def _next_cards(problem: EquityProblem) -> dict[Card, tuple[float, ...]] | None:
    if len(problem.board) not in (3, 4) or not problem.are_hands_known:
        return None
    from engine.equities.counters import outcomes_by_next_card

    by_card = outcomes_by_next_card(problem)
    return {card: _shares(outcomes, exact=True).equities for card, outcomes in by_card.items()}


def _streets(problem: EquityProblem, latest: _Shares, exact: bool) -> Iterator[Street]:
    for size, name in _STREETS.items() if problem.game.shared else ():
        if size < len(problem.board):
            yield _past_street(name, replace(problem, board=problem.board[:size]))
        elif size == len(problem.board):
            yield Street(name, problem.board, exact, latest.equities, latest.margins)


def _past_street(name: str, problem: EquityProblem) -> Street:
    from engine.equities.counters import Sampler, choose_plan, empty_tally

    plan = choose_plan(problem)
    if plan and plan.seconds <= _STREET_SECONDS:
        exact, tally = True, empty_tally(problem)
        for _ in plan.counter(problem, tally):
            pass
    else:
        sampler = Sampler(problem)
        sampler.draw(2 * _TRIES)
        exact, tally = False, sampler.tally
    shares = _shares(tally.outcomes, exact=exact)
    return Street(name, problem.board, exact, shares.equities, shares.margins)
