"""Quick looks at text, to tell what a file holds. The engine's parser has the last word."""

import re

from engine.cards import Card
from engine.notation import PUNCTUATION, Stray, Token, read_line, resembles_card, tidy, tokenise
from engine.notation import Kind as LineKind

SAMPLE_ROWS = 200
"""How many rows at the top of a file decide its layout."""

FEWEST_IN_DEAL = 18
"""A line with this many cells is a whole board or deal, even if some are missing."""

VERSUS = re.compile(r"(?<![^\W_])(?:vs?\b\.?|versus\b|against\b)", re.IGNORECASE)

_LONGEST_LOOK = 2000


def tokens_of(text: str) -> list[Token]:
    return tokenise(tidy(text[:_LONGEST_LOOK]))


def count_cards(text: str) -> int:
    """How many cards `text` has, if it is more than prose."""
    cards = sum(isinstance(token, Card) for token in tokens_of(text))
    return cards if cards and holds_cards(text) else 0


def count_cells(text: str) -> int:
    """How many cards, mistyped cards and clear blanks `text` has."""
    return sum(
        resembles_card(token) if isinstance(token, Stray) else token not in PUNCTUATION
        for token in tokens_of(text)
    )


def holds_cards(text: str) -> bool:
    """Whether `text` is cards or blanks, however mistyped, and not prose."""
    line = tidy(text[:_LONGEST_LOOK]).replace("\n", " ")
    return read_line(line).kind in (LineKind.CARDS, LineKind.DASHES)
