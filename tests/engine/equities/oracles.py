"""Every deal of a small table in turn, judged by code that the engine does not share."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations

from engine.cards import cards_of, mask_of
from engine.equities.problem import EquityProblem, Seat
from engine.notation import Range
from tests.engine.showdown.oracles import plain_key
from tests.engine.showdown.problems import rich_cards


def best_key(problem):
    """A function from own and shared cards to a key that is greater for the winner."""
    key = cache(lambda five: plain_key(problem.rules, five))

    @cache
    def best(own, board):
        if problem.game.name.startswith("omaha"):
            fives = (a + b for a in combinations(own, 2) for b in combinations(board, 3))
        else:
            fives = combinations(own + board, 5)
        return max(key(frozenset(five)) for five in fives)

    return best


def deals(problem):
    def deal(hands, stock):
        if len(hands) == len(problem.seats):
            for drawn in combinations(stock, problem.game.shared - len(problem.board)):
                yield hands, problem.board + drawn
            return
        seat = problem.seats[len(hands)]
        for drawn in combinations(stock, problem.game.own - len(seat.cards)):
            if not seat.range or mask_of(drawn) in seat.range.hands:
                rest = [card for card in stock if card not in drawn]
                yield from deal([*hands, seat.cards + drawn], rest)

    return deal([], cards_of(problem.stock))


def brute_force(problem):
    """For each seat: its wins, ties, equity and categories."""
    best, seats = best_key(problem), range(len(problem.seats))
    outcomes, categories = Counter(), [Counter() for _ in seats]
    for hands, board in deals(problem):
        keys = [best(hand, board) for hand in hands]
        outcomes[tuple(seat for seat in seats if keys[seat] == max(keys))] += 1
        for seat in seats:
            height, top = map(abs, keys[seat][:2])
            category = problem.rules.categories[height]
            is_royal = category == "straight_flush" and problem.rules.ranks[top] == "A"
            is_royal &= "royal_flush" in problem.rules.categories and problem.rules.ace != "low"
            categories[seat]["royal_flush" if is_royal else category] += 1
    return [
        (
            outcomes[seat,],
            sum(count for who, count in outcomes.items() if seat in who and len(who) > 1),
            float(
                sum(Fraction(count, len(who)) for who, count in outcomes.items() if seat in who)
                / outcomes.total()
            ),
            categories[seat],
        )
        for seat in seats
    ]


def small_table(rng, game, rules, *, seats, board, unknown, ranges=0, spare=2):
    """A table on a deck of few cards, rich in flushes, straights and ties."""
    live = min(seats * game.own + game.shared + spare, len(rules.deck))
    cards = rich_cards(rng, rules)
    kept, dead = cards[:live], cards[live:]
    rng.shuffle(kept)
    hands = [kept[at * game.own :][: game.own] for at in range(seats)]
    pairs = [mask_of(pair) for pair in combinations(kept, 2)]
    table = [
        Seat(range=Range(frozenset([mask_of(hand), *rng.sample(pairs, len(pairs) // 3)])))
        for hand in hands[:ranges]
    ]
    for _ in range(unknown):
        rng.choice(hands[ranges:])[-1:] = []
    table += [Seat(tuple(hand)) for hand in hands[ranges:]]
    rng.shuffle(table)
    shared = kept[seats * game.own :][: min(board, game.shared)]
    return EquityProblem(tuple(table), tuple(shared), tuple(dead), game, rules)
