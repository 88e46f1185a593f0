"""Cards and the deck."""

RANKS = "23456789TJQKA"
SUITS = "SHDC"
BLANK = "--"
HAND_SIZE = 5


class Card(str):
    """A card, which is also its own canonical spelling.

    >>> card = Card("QH")
    >>> card, card.rank, card.suit
    ('QH', 10, 1)
    """

    __slots__ = ()

    @property
    def rank(self) -> int:
        """The place in `RANKS`: 0 for a two, 12 for an ace."""
        return RANKS.index(self[0])

    @property
    def suit(self) -> int:
        """The place in `SUITS`."""
        return SUITS.index(self[1])


DECK = tuple(Card(rank + suit) for rank in RANKS for suit in SUITS)
