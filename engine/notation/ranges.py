"""Ranges of Hold'em hands, written as in PokerStove: `QQ+,AKs,KQ,A5s-A2s,22-55,ATo+,AhKd`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations, groupby
from typing import Self

from engine.cards import DECK, RANKS, SUIT_SYMBOLS, SUITS, cards_of, mask_of
from engine.errors import Code
from engine.notation.characters import LONG_DASH, tidy
from engine.notation.report import Report, quote

_DOWNWARDS = RANKS[::-1]
_RANDOM = "random"

#: The 169 kinds of hand, as players lay them out: aces first, and suited above the diagonal.
RANGE_GRID = tuple(
    tuple(
        left + top + "s" if row < column else top + left + "o" * (row > column)
        for column, top in enumerate(_DOWNWARDS)
    )
    for row, left in enumerate(_DOWNWARDS)
)

_CELL = f"([{RANKS}])([{RANKS}])([SO]?)"
_CELLS = re.compile(rf"{_CELL}(?:(\+)|-{_CELL})?")
_CARD = f"([{RANKS}][{SUITS}])"
_HAND = re.compile(_CARD * 2)
_PLAIN = str.maketrans(SUIT_SYMBOLS + LONG_DASH, SUITS + "-")
_ANY_TWO = re.compile(r"\b(?:any two(?: cards)?|any|100%)(?!\w)", re.IGNORECASE)
_TERM = re.compile(r"""[^\s,;"'\[\]{}()]+""")
_LOOSE_SIGN = re.compile(r" ?(-) ?| (\+)")
_LOOSE_HAND = re.compile(rf"(?<![^,]) ?{_CARD} {_CARD} ?(?![^,])", re.IGNORECASE)


class _TermError(ValueError):
    """Why one term of a range stands for no hands."""


@dataclass(frozen=True, slots=True)
class Range:
    """A set of hands, each the mask of its two cards.

    >>> hands = Range.from_text("KK,AA,QQ,A2s-A4s,AhKd")
    >>> hands.text, len(hands.hands), hands.cells["A3s"], hands.cells["AKo"]
    ('QQ+,A4s-A2s,AhKd', 31, 'A3s', 'AhKd')
    """

    hands: frozenset[int]

    @classmethod
    def from_text(cls, text: str) -> Self:
        """The range of a stored `text`: terms and commas alone. It raises `ValueError`."""
        return cls(frozenset().union(*map(_hands_of, text.split(","))))

    @property
    def cells(self) -> dict[str, str]:
        """For each cell of `RANGE_GRID` with any hands: its name if it has all, or else those."""
        return {
            cell: cell if held == hands else ",".join(map(_spell, sorted(held, reverse=True)))
            for cell, hands in _cell_hands().items()
            if (held := hands & self.hands)
        }

    @property
    def text(self) -> str:
        """The one short spelling: pairs, suited hands, offsuit hands, and then single hands."""
        cells = self.cells
        whole = {cell for cell, terms in cells.items() if cell == terms}
        if len(whole) == len(_cell_hands()):
            return _RANDOM
        spans = (term for ladder in _ladders() for term in _spans(ladder, whole))
        return ",".join([*spans, *(cells[cell] for cell in cells if cell not in whole)])


def read_range(text: str, field: str, place: str, report: Report) -> Range | None:
    """The range in a text that `place` names, or None after reporting its faulty terms.

    >>> read_range("qq +; A10s \N{EN DASH} AQs", "seats", "seat 1", Report()).text
    'QQ+,AQs-ATs'
    """
    hands: set[int] = set()
    faults = []
    for term in dict.fromkeys(_terms(text)):
        try:
            hands |= _hands_of(term)
        except _TermError as fault:
            faults.append(f"{quote(term)} in the range of {place} {fault}.")
    if not hands and not faults:
        faults.append(f"The range of {place} is empty; for any two cards, write {_RANDOM}.")
    for detail in faults:
        report.add(field, Code.INVALID_RANGE, detail)
    return None if faults else Range(frozenset(hands))


def resembles_range(text: str) -> bool:
    """Whether a text was meant as a range, and not as the cards of one hand.

    >>> [resembles_range(text) for text in ("AKs", "AsKs", "AsKs,QhQd", "As,Ks", "QQ+,AKx")]
    [True, False, True, False, True]
    """
    terms = [term.upper() for term in _terms(text)]
    if terms and terms[-1].endswith(("+", "%")):
        return True
    if all(map(_HAND.fullmatch, terms)):
        return len(terms) > 1 and text.strip(" ,").count(",") == len(terms) - 1
    return any(term == _RANDOM.upper() or _CELLS.fullmatch(term) for term in terms)


def _terms(text: str) -> list[str]:
    plain = _ANY_TWO.sub(_RANDOM, " ".join(tidy(text).split()))
    plain = _LOOSE_SIGN.sub(r"\1\2", re.sub(r"10(?!\d*%)|10(?=10)", "T", plain).translate(_PLAIN))
    return _TERM.findall(_LOOSE_HAND.sub(r"\1\2", plain).removesuffix("."))


def _hands_of(term: str) -> frozenset[int]:
    if term.lower() == _RANDOM:
        return frozenset().union(*_cell_hands().values())
    if hand := _HAND.fullmatch(term.upper()):
        if hand[1] == hand[2]:
            raise _TermError(f"has {hand[1]} twice")
        return frozenset([mask_of(card for card in DECK if card in hand.groups())])
    if match := _CELLS.fullmatch(term.upper()):
        return frozenset().union(*(_cell_hands()[cell] for cell in _cells_of(match)))
    raise _TermError("is not a term such as QQ+, AKs, KQ, A5s-A2s, 22-55 or AhKd")


def _cells_of(match: re.Match[str]) -> Iterator[str]:
    (high, low), suits = _places(match[1], match[2]), match[3].lower()
    if high == low and suits:
        raise _TermError("is a pair, which is neither suited nor offsuit")
    if match[4]:
        end = (0, 0) if high == low else (high, high + 1)
    else:
        end = _places(match[5], match[6]) if match[5] else (high, low)
    (first, start), (last, stop) = sorted([(high, low), end])
    together = last - first == stop - start
    in_line = together or (first == last and first < start)
    if not in_line or (match[5] and match[7] != match[3]):
        raise _TermError("must join hands of one kind, as 22-55, A5s-A2s and T9s-65s do")
    for step in range(stop - start + 1):
        ranks = _DOWNWARDS[first + step * together] + _DOWNWARDS[start + step]
        yield from [ranks] if high == low else (ranks + each for each in suits or "so")


def _places(first: str, second: str) -> tuple[int, int]:
    """How far below the ace the higher and the lower of two ranks are."""
    high, low = sorted(map(_DOWNWARDS.index, (first, second)))
    return high, low


def _spell(hand: int) -> str:
    return "".join(sorted(map(str.capitalize, cards_of(hand)), key=lambda it: -RANKS.index(it[0])))


def _ladders() -> Iterator[list[str]]:
    """The cells that one term can span, from the top: pairs, and the kickers of each rank."""
    yield [rank * 2 for rank in _DOWNWARDS]
    for suits in "so":
        for place, high in enumerate(_DOWNWARDS, 1):
            yield [high + low + suits for low in _DOWNWARDS[place:]]


def _spans(ladder: list[str], whole: set[str]) -> Iterator[str]:
    for is_held, cells in groupby(ladder, whole.__contains__):
        top, *rest = cells
        if is_held:
            yield top if not rest else f"{rest[-1]}+" if top == ladder[0] else f"{top}-{rest[-1]}"


@cache
def _cell_hands() -> dict[str, frozenset[int]]:
    hands: dict[str, set[int]] = {cell: set() for row in RANGE_GRID for cell in row}
    for low, high in combinations(DECK, 2):
        suits = "" if low[0] == high[0] else "s" if low[1] == high[1] else "o"
        hands[high[0] + low[0] + suits].add(mask_of((low, high)))
    return {cell: frozenset(masks) for cell, masks in hands.items()}
