"""Every way to complete one hand, in a few thousand rows instead of millions."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, combinations, combinations_with_replacement, product
from math import comb
from typing import NamedTuple

import numpy as np

from engine.cards import DECK, HAND_SIZE, RANKS, SUITS, Card
from engine.showdown.strengths import RANK_CODES, RANK_SHIFTS, Integers, StrengthTable

# In arrays, a card is its place in `DECK`.
_NUMBER = {card: number for number, card in enumerate(DECK)}
_SUIT_OF = np.array([card.suit for card in DECK])
RANK_OF = np.array([card.rank for card in DECK])

_CHOOSE = np.array([[comb(n, k) for k in range(HAND_SIZE + 1)] for n in range(len(SUITS) + 1)])


class Draws(NamedTuple):
    """Row `i` stands for `weights[i]` hands of `strengths[i]` that draw `drawn[i]`, ascending."""

    drawn: Integers
    strengths: Integers
    weights: Integers


class Completions:
    """The hands that `held` can become with cards from `stock`.

    Attributes:
        by_rank: One row for each choice of *ranks* to draw, rated as if suits did not count. The
            suits of the cards in these rows mean nothing.
        corrections: Two rows for each set of *cards* for which suits do count. One has the true
            strength and weight 1; the other has weight -1 and cancels the hand in `by_rank`.
    """

    def __init__(self, held: Sequence[Card], stock: Sequence[Card], table: StrengthTable) -> None:
        self.held = tuple(held)
        self.stock = stock
        self.table = table
        self._held = _numbers(held)
        self._stock = _numbers(stock)
        self.missing = HAND_SIZE - len(held)
        self._held_code = RANK_CODES[RANK_OF[self._held]].sum()
        self._left = np.bincount(RANK_OF[self._stock], minlength=len(RANKS))
        self.by_rank = self._draw_ranks()
        self.corrections = self._correct_for_suits()

    def ways_to_draw(self, rank_codes: Integers) -> Integers:
        """How many sets of cards in the stock have each of these rank codes."""
        wanted = rank_codes >> RANK_SHIFTS[:, None] & 0o7
        ways: Integers = _CHOOSE[self._left[:, None], wanted].prod(axis=0)
        return ways

    def count_by_strength(self) -> Integers:
        """How many of the hands have each strength."""
        counts = np.zeros(self.table.size, dtype=np.int64)
        for draws in (self.by_rank, self.corrections):
            np.add.at(counts, draws.strengths, draws.weights)
        return counts

    def hands_of(self, strength: int) -> Iterator[tuple[Card, ...]]:
        """The hands of this strength, each as the held cards and then the drawn ones."""
        suited, ranks = self.corrections, self.by_rank
        rows = suited.drawn[(suited.strengths == strength) & (suited.weights > 0)]
        candidates = chain(
            ([DECK[number] for number in row] for row in rows),
            *map(self._cards_of, RANK_OF[ranks.drawn[ranks.strengths == strength]].tolist()),
        )
        for drawn in candidates:
            hand = (*self.held, *sorted(drawn, key=lambda card: (-card.rank, card.suit)))
            if self.table.strength_of(hand) == strength:
                yield hand

    def _cards_of(self, ranks: list[int]) -> Iterator[list[Card]]:
        choices = (
            combinations([card for card in self.stock if card[0] == RANKS[rank]], wanted)
            for rank, wanted in Counter(ranks).items()
        )
        for groups in product(*choices):
            yield list(chain(*groups))

    def _draw_ranks(self) -> Draws:
        drawn, codes = _rank_draws(self.missing)
        ways = self.ways_to_draw(codes)
        (possible,) = ways.nonzero()
        strengths = self.table.look_up(self._held_code + codes[possible])
        return Draws(drawn[possible], strengths, ways[possible])

    def _correct_for_suits(self) -> Draws:
        found = list(self._suited_draws())
        if not found:
            nothing = np.empty(0, dtype=np.int64)
            return Draws(nothing.reshape(0, self.missing), nothing, nothing)
        drawn, suited_bits = map(np.concatenate, zip(*found, strict=True))
        codes = self._held_code + RANK_CODES[RANK_OF[drawn]].sum(axis=1)
        return Draws(
            np.concatenate([drawn, drawn]),
            np.concatenate([self.table.look_up(codes, suited_bits), self.table.look_up(codes)]),
            np.repeat([1, -1], len(drawn)),
        )

    def _suited_draws(self) -> Iterator[tuple[Integers, Integers]]:
        """Draws that give the hand enough of a suit to matter, and its ranks in that suit."""
        fewest = self.table.ranker.fewest_suited
        if fewest is None:
            return
        for suit, letter in enumerate(SUITS):
            held = [card.rank for card in self.held if card[1] == letter]
            for count in range(max(fewest - len(held), 0), self.missing + 1):
                in_suit = _SUIT_OF[self._stock] == suit
                suited = _choose(self._stock[in_suit], count)
                others = _choose(self._stock[~in_suit], self.missing - count)
                bits = (1 << RANK_OF[suited]).sum(axis=1) + sum(1 << rank for rank in held)
                drawn = np.hstack(
                    [suited.repeat(len(others), 0), np.tile(others, (len(suited), 1))]
                )
                yield np.sort(drawn), bits.repeat(len(others))


def _numbers(cards: Sequence[Card]) -> Integers:
    return np.array([_NUMBER[card] for card in cards], dtype=np.int64)


def _choose(cards: Integers, count: int) -> Integers:
    return cards[_combinations(len(cards), count)]


@cache
def _combinations(size: int, count: int) -> Integers:
    rows = list(combinations(range(size), count))
    return np.array(rows, dtype=np.int64).reshape(len(rows), count)


@cache
def _rank_draws(count: int) -> tuple[Integers, Integers]:
    """Every choice of `count` ranks with repeats, as cards of the first suit, and its rank code."""
    (cards,) = (_SUIT_OF == 0).nonzero()
    drawn = np.array(list(combinations_with_replacement(cards.tolist(), count)), dtype=np.int64)
    return drawn, RANK_CODES[RANK_OF[drawn]].sum(axis=1)
