"""Masks of cards in kernels, and two processor instructions that Numba does not expose."""

from typing import Any

from numba import types
from numba.extending import lower_builtin, type_callable

from engine.cards import ONE_RANK, ONE_SUIT, SUIT_COUNT
from engine.compiling import subroutine


def popcount(mask: int) -> int:
    """How many bits are set."""
    return int(mask).bit_count()


def lowest_bit(mask: int) -> int:
    """The place of the lowest set bit."""
    return int(mask & -mask).bit_length() - 1


@subroutine
def of_rank(cards: int, rank: int) -> int:
    """The four bits of one rank."""
    return cards >> SUIT_COUNT * rank & ONE_RANK


@subroutine
def ranks_of(cards: int) -> int:
    """The lowest bit of each rank that is present."""
    halves = cards | cards >> 2
    return (halves | halves >> 1) & ONE_SUIT


@subroutine
def is_one_suit(cards: int) -> bool:
    return cards == ranks_of(cards) << lowest_bit(cards) % SUIT_COUNT


def _type(_context: Any) -> Any:
    return lambda mask: types.int64 if mask == types.int64 else None


def _emit_popcount(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
    return builder.ctpop(*arguments)


def _emit_lowest_bit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
    return builder.cttz(*arguments, context.get_constant(types.boolean, False))


def _register(function: Any, emit: Any) -> None:
    type_callable(function)(_type)
    lower_builtin(function, types.int64)(emit)  # type: ignore[no-untyped-call]


_register(popcount, _emit_popcount)
_register(lowest_bit, _emit_lowest_bit)
