"""The one parser: cards, lists of cards and grids, as people write them. Private.

Text goes through `characters` (one spelling for each character), `tokens` (cards, blanks and
strays), `lines` (labels, cells and titles), and then `lists` or `grids`.
"""

from engine.notation.lists import read_cards

__all__ = ["read_cards"]
