"""A quick guess at how lucky each unseen card would be.

Most of the scatter in a game's score comes from the cards. Any guess at a card's luck, less the
mean guess over all unseen cards, averages zero. So taking it from a score leaves the mean as it is,
and a good guess removes most of the scatter. Training and rollouts then need far fewer games.

A card bears on a line in one of eight ways. For each way, the line's features sum to two *omens*:
the change in the line's worth if the card goes elsewhere, and the further change if it goes there.
Here a vector's lanes are the cards.
"""

from engine.bits import lowest_bit, popcount
from engine.compiling import subroutine
from engine.squares.coach.kernels.boards import CELLS_OF, LINES, LINES_OF
from engine.squares.coach.kernels.features import (
    FEATURE_COUNT,
    FEATURES,
    JEWELS,
    KEYS,
    MATES,
    RUNNERS,
    SUITERS,
)
from engine.squares.coach.kernels.network import ACTIVE, COUNT, SPARE, Desk, Network
from engine.squares.coach.kernels.vectors import (
    Floats,
    Integers,
    Vector,
    add,
    choose,
    larger,
    load,
    spread,
    store,
    total,
)

_ELSEWHERE, _THERE = 0, 8
# Rows of the desk: for each line, the change if each card goes there; then two to work in.
_GAINS = SPARE
_OMENS, _GUESSES = _GAINS + LINES, _GAINS + LINES + 1


@subroutine
def guess_luck(network: Network, desk: Desk, blanks: int, unseen: int, card: int) -> float:
    """The luck of drawing `card` on the board that was evaluated last."""
    notes, sums = desk.notes, desk.sums
    guesses = spread(0)
    for line in range(LINES):
        store(sums, _GAINS + line, guesses)
    for index in range(notes[ACTIVE, COUNT]):
        slot = notes[ACTIVE, index]
        omens = spread(0)
        for place in range(notes[slot, FEATURE_COUNT]):
            omens = add(omens, load(network.omens, notes[slot, FEATURES + place]))
        store(sums, _OMENS, omens)
        guesses = add(guesses, _by_card(notes, sums, slot, _ELSEWHERE))
        store(sums, _GAINS + slot % LINES, _by_card(notes, sums, slot, _THERE))
    best = spread(-1e9)
    while blanks:
        lines, gains = LINES_OF[lowest_bit(blanks)], spread(0)
        blanks &= blanks - 1
        while lines:
            gains = add(gains, load(sums, _GAINS + lowest_bit(lines)))
            lines &= lines - 1
        best = larger(best, gains)
    guesses = add(guesses, best)
    store(sums, _GUESSES, guesses)
    mean = total(choose(unseen, guesses, spread(0))) / popcount(unseen)
    return float(sums[_GUESSES, card] - mean)


@subroutine
def learn_luck(network: Network, desk: Desk, blanks: int, card: int, step: float) -> None:
    """Raise by `step` each omen that the last guess at this card was made of."""
    notes, sums = desk.notes, desk.sums
    best_cell, best = 0, -1e9
    while blanks:
        cell, gain = lowest_bit(blanks), 0.0
        blanks &= blanks - 1
        lines = LINES_OF[cell]
        while lines:
            gain += sums[_GAINS + lowest_bit(lines), card]
            lines &= lines - 1
        if gain > best:
            best_cell, best = cell, gain
    for index in range(notes[ACTIVE, COUNT]):
        slot = notes[ACTIVE, index]
        first, second, third = _bearings(notes, slot)
        way = (first >> card & 1) + 2 * (second >> card & 1) + 4 * (third >> card & 1)
        for place in range(notes[slot, FEATURE_COUNT]):
            feature = notes[slot, FEATURES + place]
            network.omens[feature, _ELSEWHERE + way] += step
            if CELLS_OF[slot % LINES] >> best_cell & 1:
                network.omens[feature, _THERE + way] += step


@subroutine
def _bearings(notes: Integers, slot: int) -> tuple[int, int, int]:
    """Three masks, whose bits for a card spell the way in which it bears on a line."""
    keys, jewels, suiters = notes[slot, KEYS], notes[slot, JEWELS], notes[slot, SUITERS]
    return notes[slot, MATES] | keys & ~suiters | jewels, notes[slot, RUNNERS] | keys, suiters


@subroutine
def _by_card(notes: Integers, sums: Floats, slot: int, at: int) -> Vector:
    first, second, third = _bearings(notes, slot)
    chosen: Vector = choose(
        third,
        choose(second, _either(sums, first, at + 6), _either(sums, first, at + 4)),
        choose(second, _either(sums, first, at + 2), _either(sums, first, at)),
    )
    return chosen


@subroutine
def _either(sums: Floats, mask: int, at: int) -> Vector:
    chosen: Vector = choose(mask, spread(sums[_OMENS, at + 1]), spread(sums[_OMENS, at]))
    return chosen
