"""Why a card goes where it does, in words that hold for the real lines and the unseen cards.

The values choose the cell. These words only name what the move does to the lines through it, as
judged by the scoring: a flush is no hope where a flush scores less than a high card.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from engine.cards import (
    ALL_CARDS,
    ONE_RANK,
    ONE_SUIT,
    RANKS,
    SIDE,
    SUIT_COUNT,
    Card,
    mask_of,
)
from engine.hands.categories import Category
from engine.hands.descriptions import capitalised, rank_plural
from engine.notation import count
from engine.squares.position import Position
from engine.squares.scoring import Scoring

_SUIT_NAMES = ("spade", "heart", "diamond", "club")
_STRAIGHTS = ["A2345", *(RANKS[low : low + SIDE] for low in range(len(RANKS) - SIDE + 1))]
_OPENS = "opens "


class _Draw(NamedTuple):
    """What a line may still become, such as "the heart flush", with the cards that it needs."""

    category: Category
    name: str
    outs: str


class _Effect(NamedTuple):
    """What a card does to one line. `weight` is above zero where that is good."""

    weight: float
    words: str


class Explainer:
    """The reasons for one card on one position."""

    def __init__(
        self, position: Position, card: Card, dead: Sequence[Card], scoring: Scoring
    ) -> None:
        self._cells, self._card, self._scoring = position.cells, card, scoring
        self._points = scoring.table
        self._unseen = ALL_CARDS ^ mask_of((*position.cards, card, *dead))

    def why(self, cell: int, others: Iterable[int]) -> str:
        """What is good about a cell. `others` are the other blanks, best first."""
        effects, others = self._effects(cell), list(others)
        goods, harms = _goods(effects), _harms(effects)
        if not others:
            return f"The last blank. It {_listed(goods)}." if goods else "The last blank."
        if goods:
            price = f", though it {_listed(harms)}" if harms else ""
            return f"{capitalised(_listed(goods))}{price}."
        if not any(self._cells):
            alike = "" if self._scoring.diagonals else " On an empty board all cells are alike."
            return f"{capitalised(_all(effects))}.{alike}"
        if harms:
            return f"The cheapest place for this card: it {_listed(harms)}."
        reason = f"Spoils no draw: it {_all(effects)}."
        for other in others:
            if spared := _harms(self._effects(other)):
                return f"{reason} In {_place(other)} it {spared[0]}."
        return reason

    def why_better(self, best: int, played: int) -> str:
        """Why one cell is better than another, leaving out the lines that they share."""
        ours, theirs = self._effects(best), self._effects(played)
        ours, theirs = (
            [effect for effect in one if effect not in other]
            for one, other in ((ours, theirs), (theirs, ours))
        )
        better = _listed(goods) if (goods := _goods(ours)) else f"only {_all(ours)}"
        worse = _listed(harms) if (harms := _harms(theirs)) else _all(theirs)
        return f"Better is {_place(best)}, where the card {better}. As played, it {worse}."

    def _effects(self, cell: int) -> list[_Effect]:
        effects: list[_Effect] = []
        for line, cells in self._scoring.lines.items():
            if cell in cells:
                effects += self._on_line(line, [it for each in cells if (it := self._cells[each])])
        return sorted(effects, key=lambda effect: -abs(effect.weight))

    def _on_line(self, line: str, held: list[Card]) -> Iterator[_Effect]:
        if not held:
            yield _Effect(0, f"{_OPENS}{line}")
            return
        cards, points = [*held, self._card], self._points
        was, now = self._scoring.category(held), self._scoring.category(cards)
        # A draw counts for less the more cards it lacks, as a rough guide to which to name first.
        odds = 0.5 ** (SIDE - len(held))
        after = self._draws(cards, now)
        kept = {draw.category for draw in after} | {now}
        lost = [draw for draw in self._draws(held, was) if draw.category not in kept]
        alive, given_up = self._hope(after, now), self._hope(lost, was)
        if gain := points[now] - points[was]:
            yield _Effect(2 * gain, self._made(now, cards, line))
            if given_up and gain > 0 and now is Category.ONE_PAIR and len(held) > 2:
                words = f"gives up {given_up.name} in {line}"
                yield _Effect((points[was] - points[given_up.category]) * odds, words)
        elif alive and was is Category.HIGH_CARD:
            words = f"keeps {alive.name} in {line} alive"
            if len(held) == 1:
                words = f"starts {alive.name.replace('the', 'a', 1)} in {line}"
            yield _Effect((points[alive.category] - points[now]) * odds, f"{words} ({alive.outs})")
        elif given_up:
            chance = "" if was is Category.HIGH_CARD else "the chance of "
            words = f"gives up {chance}{given_up.name} in {line} ({given_up.outs})"
            if len(held) == 1:
                words = f"rules out {given_up.category.pattern.name} in {line}"
            yield _Effect((points[was] - points[given_up.category]) * odds, words)
        elif risk := self._risk(lost, was):
            words = f"ends the risk of {risk.category.pattern.name} in {line}"
            yield _Effect((points[was] - points[risk.category]) * odds, words)
        elif alive:
            yield _Effect(0, f"leaves room for {alive.name} in {line} ({alive.outs})")
        else:
            yield _Effect(0, self._spent(now, held, line))

    def _spent(self, made: Category, held: list[Card], line: str) -> str:
        """For a card that neither makes nor spoils anything."""
        mates, points = sum(self._left(card[0]) for card in held), self._points
        if made is Category.HIGH_CARD and mates and points[Category.ONE_PAIR] > points[made]:
            outs = count(mates, "unseen card")
            return f"uses a blank in {line} without making a pair ({outs} would)"
        return f"fills {line}" if len(held) == SIDE - 1 else f"uses a blank in {line}"

    def _made(self, category: Category, cards: list[Card], line: str) -> str:
        rank = rank_plural(self._card[0])
        words = {
            Category.ONE_PAIR: f"pairs the {rank}",
            Category.TWO_PAIR: "makes two pair",
            Category.THREE_OF_A_KIND: f"makes three {rank}",
            Category.FOUR_OF_A_KIND: f"makes four {rank}",
        }.get(category, f"completes {category.pattern.name}")
        if len(cards) < SIDE and category is not Category.FOUR_OF_A_KIND:
            return f"{words} in {line}"
        return f"{words} in {line} ({count(self._points[category], 'point')})"

    def _hope(self, draws: list[_Draw], made: Category) -> _Draw | None:
        """The draw to name: the best of those that would gain."""
        gains = [draw for draw in draws if self._points[draw.category] > self._points[made]]
        return max(gains, key=lambda draw: self._points[draw.category], default=None)

    def _risk(self, draws: list[_Draw], made: Category) -> _Draw | None:
        losses = [draw for draw in draws if self._points[draw.category] < self._points[made]]
        return min(losses, key=lambda draw: self._points[draw.category], default=None)

    def _draws(self, cards: list[Card], made: Category) -> list[_Draw]:
        """What the unseen cards can still make of a line, where that is near enough to aim for."""
        if len(cards) == SIDE:
            return []
        if made is Category.HIGH_CARD:
            return [*self._flush_draws(cards), *self._straight_draws(cards)]
        return list(self._group_draws(cards, made))

    def _flush_draws(self, cards: list[Card]) -> Iterator[_Draw]:
        suit = cards[0].suit
        left = (self._unseen & ONE_SUIT << suit).bit_count()
        if left < SIDE - len(cards) or any(card.suit != suit for card in cards):
            return
        name = _SUIT_NAMES[suit]
        outs = f"{count(left, name)} unseen"
        yield _Draw(Category.FLUSH, f"the {name} flush", outs)
        for run, missing in self._runs(cards) if len(cards) > 2 else ():
            needed = [Card(rank + cards[0][1]) for rank in missing]
            if mask_of(needed) & ~self._unseen == 0:
                is_royal = run == _STRAIGHTS[-1]
                category = Category.ROYAL_FLUSH if is_royal else Category.STRAIGHT_FLUSH
                words = category.pattern.name.replace("a", "the", 1)
                ranks = _listed([_singular(rank) for rank in missing])
                yield _Draw(category, words, f"{outs}, including the {ranks}")

    def _straight_draws(self, cards: list[Card]) -> Iterator[_Draw]:
        # Two cards are a straight draw worth naming only where straights are the thing to go for.
        if len(cards) < 3 and self._points[Category.STRAIGHT] <= self._points[Category.FLUSH]:
            return
        live = [ranks for _, ranks in self._runs(cards) if math.prod(map(self._left, ranks))]
        if live:
            ranks = sorted({rank for ranks in live for rank in ranks}, key=RANKS.index)
            outs = f"{count(sum(map(self._left, ranks)), 'unseen card')} can help"
            yield _Draw(Category.STRAIGHT, "the straight", self._outs(ranks) or outs)

    def _group_draws(self, cards: list[Card], made: Category) -> Iterator[_Draw]:
        ranks = [card[0] for card in cards]
        grouped = [rank for rank in RANKS if ranks.count(rank) > 1]
        if made is Category.TWO_PAIR:
            wanted = {Category.FULL_HOUSE: grouped}
        elif made is Category.THREE_OF_A_KIND:
            kickers = [rank for rank in ranks if rank not in grouped]
            wanted = {Category.FOUR_OF_A_KIND: grouped, Category.FULL_HOUSE: kickers}
        elif made is Category.ONE_PAIR:
            wanted = {Category.THREE_OF_A_KIND: grouped}
            if len(cards) == 3:
                kicker = next(rank for rank in ranks if rank not in grouped)
                ours, its = self._left(grouped[0]), self._left(kicker)
                if (ours and its) or its > 1:
                    wanted[Category.FULL_HOUSE] = [*grouped, kicker]
        else:
            return
        for category, needed in wanted.items():
            if any(map(self._left, needed)):
                yield _Draw(category, category.pattern.name, self._outs(needed))

    def _runs(self, cards: list[Card]) -> Iterator[tuple[str, list[str]]]:
        """Each straight that holds these cards, and the ranks that it lacks."""
        ranks = {card[0] for card in cards}
        for run in _STRAIGHTS[not self._scoring.ace_low :]:
            if ranks.issubset(run):
                yield run, [rank for rank in run if rank not in ranks]

    def _left(self, rank: str) -> int:
        return (self._unseen >> SUIT_COUNT * RANKS.index(rank) & ONE_RANK).bit_count()

    def _outs(self, ranks: list[str]) -> str:
        """Such as "2 fours and 1 nine unseen", or nothing if the ranks are too many to name."""
        left = [(self._left(rank), rank) for rank in ranks if self._left(rank)]
        words = [f"{n} {rank_plural(rank) if n > 1 else _singular(rank)}" for n, rank in left]
        return f"{_listed(words)} unseen" if len(words) <= 2 else ""


def _goods(effects: list[_Effect]) -> list[str]:
    return [effect.words for effect in effects if effect.weight > 0]


def _harms(effects: list[_Effect]) -> list[str]:
    return [effect.words for effect in effects if effect.weight < 0]


def _all(effects: list[_Effect]) -> str:
    """Every effect, with the lines that are opened named together."""
    words = [effect.words for effect in effects]
    opened = [each.removeprefix(_OPENS) for each in words if each.startswith(_OPENS)]
    others = [each for each in words if not each.startswith(_OPENS)]
    return _listed([_OPENS + _listed(opened), *others] if opened else others)


def _singular(rank: str) -> str:
    return "six" if rank == "6" else rank_plural(rank)[:-1]


def _place(cell: int) -> str:
    return f"row {cell // SIDE + 1}, column {cell % SIDE + 1}"


def _listed(words: Sequence[str]) -> str:
    *first, last = words
    return f"{', '.join(first)} and {last}" if first else last
