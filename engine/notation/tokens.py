"""From a stretch of tidy text to cards, blanks, and the strays that are neither."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import TypeGuard

from engine.cards import BLANK, DECK, HAND_SIZE, RANKS, SUIT_SYMBOLS, SUITS, Card
from engine.notation.characters import LONG_DASH, tidy


@dataclass(frozen=True, slots=True)
class Blank:
    """A cell without a card. The `mark` is empty for an empty cell of a table."""

    mark: str = ""


@dataclass(frozen=True, slots=True)
class Stray:
    """Text that is no card, and the run of cards that it stood `within`, if any."""

    text: str
    within: str = ""


Token = Card | Blank | Stray

EMPTY = Blank()
PUNCTUATION = frozenset(map(Blank, ("-", ".", LONG_DASH, "*")))
"""Blanks that are just as often a bullet, a full stop, or a dash between two cards."""


def _spellings() -> Iterator[tuple[str, Card]]:
    for card in DECK:
        ranks = {card[0], card[0].lower(), str(card.rank + 2)}
        suits = (card[1], card[1].lower(), SUIT_SYMBOLS[card.suit])
        for rank, suit in product(ranks, suits):
            yield rank + suit, card
            yield suit + rank, card


SPELLINGS = dict(_spellings())
PLAIN_CELLS: dict[str, Token] = {**SPELLINGS, BLANK: Blank(BLANK), "??": Blank("??"), "": EMPTY}

_RANK_WORDS = dict(
    zip(
        "two three four five six seven eight nine ten jack queen king ace deuce trey".split(),  # noqa: SIM905
        RANKS + "23",
        strict=True,
    )
)
_BLANK_MARKS = frozenset(
    {mark * times for mark in f"-?_.*x{LONG_DASH}" for times in range(1, HAND_SIZE)}
    | {"null", "none", "nil", "nan", "blank", "empty"}
)
_FLAGS = re.ASCII | re.IGNORECASE
_RANK = f"(?:1[0-4]|[{RANKS}])"
_SUIT = f"[{SUITS}{SUIT_SYMBOLS}]"
_RANK_WORD = "|".join(_RANK_WORDS)
_SUIT_WORD = "(?:spade|heart|diamond|club)s?"
_RUN_BLANK = rf"--|\?\?|__|xx|[-?_.{LONG_DASH}]"

_LONGEST_RUN = 3 * len(DECK)

_ANY_SUIT_WORD = re.compile(f"spade|heart|diamond|club| of |[{SUIT_SYMBOLS}]", _FLAGS)
_IN_WORDS = re.compile(
    rf"(?<![^\W_])(?:the )?({_RANK_WORD}|{_RANK})"
    rf"(?:[ _-]?(?:of[ _-]?)?({_SUIT_WORD})| of ({_SUIT})|(?<=[a-z]{{3}}) ?([{SUIT_SYMBOLS}]))"
    r"(?![^\W_])",
    _FLAGS,
)
_CARD_WORD = re.compile(f"(?:{_RANK_WORD})s?|{_SUIT_WORD}|jokers?", _FLAGS)
_WORD = re.compile(r"""(?:[^\s,;:|/\\&+"'`\[\]{}()<>]|(?<=[^\W\d])'(?=[^\W\d]))++""")
_HALVES = re.compile(f"({_RANK})[-_ ]({_SUIT})|({_SUIT})[-_ ]({_RANK})", _FLAGS)
_RANK_FIRST = re.compile(f"{_RANK}{_SUIT}|{_RUN_BLANK}", _FLAGS)
_SUIT_FIRST = re.compile(f"{_SUIT}{_RANK}|{_RUN_BLANK}", _FLAGS)
_RUN_PIECES = re.compile(f"({_RANK}{_SUIT}|{_RUN_BLANK})", _FLAGS)
_NEAR_CARD = re.compile(
    rf"{_RANK}[^\d\s]|[^\s]{_SUIT}|\d\d?[A-Z]|\w?{_RANK}{_SUIT}\w?|{_SUIT}\d\d?"
    rf"|(?=.*\w).*[{SUIT_SYMBOLS}].*|[^\0-~]{{2}}|\d[^\0-~]",
    _FLAGS,
)
_LOSS = re.compile(r"-\d++\.\d|0\.0")
_ROMAN_TEN = re.compile(f"x({_SUIT})|({_SUIT})x", _FLAGS)
_RANKS_ALONE = re.compile(f"(?:{_RANK}|{_RANK_WORD}){{1,{HAND_SIZE}}}", _FLAGS)
_SHORT_WORD = re.compile(
    r"a[mnt]|to|[iuv]s|id|\dth|[a-z]?(?:a[shdc]|t[shdc])[a-z]?|[^\0-~]{2}", _FLAGS
)


def tokenise(text: str) -> list[Token]:
    """Everything in `text`, in order. Separators, quotes and brackets only part the tokens.

    >>> tokenise("10h, queen of clubs ?? AsKd 1D")
    ['TH', 'QC', Blank(mark='??'), 'AS', 'KD', Stray(text='1D', within='')]
    """
    try:
        return [PLAIN_CELLS[word] for word in text.split()]
    except KeyError:
        words = _WORD.findall(abbreviated(text))
    return [token for word in _join_halves(words) for token in _read_word(word)]


def abbreviated(text: str) -> str:
    """The text with "QC" for "queen of clubs"."""
    return _IN_WORDS.sub(_abbreviate, text) if _ANY_SUIT_WORD.search(text) else text


def is_word(token: Token) -> TypeGuard[Stray]:
    """Whether this is a name, a number or other text, and no slip for a card. "Ed" is a word."""
    if not isinstance(token, Stray):
        return False
    text = token.text
    is_name = text.isascii() and text.isalpha() and text.istitle() and "x" not in text.lower()
    return (is_name and not token.within) or not resembles_card(token)


@lru_cache(maxsize=1024)
def count_cells(text: str) -> int:
    """How many cards, mistyped cards and clear blanks a tidy text has."""
    return sum(
        isinstance(token, Card) or not (token in PUNCTUATION or is_word(token))
        for token in tokenise(text)
    )


def is_card(text: str) -> bool:
    """Whether a cell is surely one card, or the place of one."""
    tokens = [on_board(token) for token in tokenise(tidy(text))]
    return text in (BLANK, "??") or sum(isinstance(token, Card) for token in tokens) == 1


def on_board(token: Token) -> Token:
    """The token as a board has it, where X is a ten, and printed advice has a loss in a blank."""
    if not isinstance(token, Stray):
        return token
    if match := _ROMAN_TEN.fullmatch(token.text):
        return SPELLINGS["T" + (match[1] or match[2])]
    return Blank(BLANK) if _LOSS.fullmatch(token.text) else token


def lacks_suits(text: str) -> bool:
    """Whether a tidy text is ranks, and has no card.

    >>> lacks_suits("A K 10 9"), lacks_suits("KTJJT"), lacks_suits("7 12"), lacks_suits("A KS")
    (True, True, False, False)
    """
    words = _WORD.findall(text)
    return any(not word.isdigit() for word in words) and all(map(_RANKS_ALONE.fullmatch, words))


def resembles_card(stray: Stray) -> bool:
    """Whether a stray is more likely a mistyped card than a word of a title."""
    text = stray.text
    is_near = len(text) <= 4 and _NEAR_CARD.fullmatch(text) and not _SHORT_WORD.fullmatch(text)
    return bool(is_near or stray.within)


def is_card_word(stray: Stray) -> bool:
    """Whether a stray is half of a card in words, such as "king"."""
    return bool(_CARD_WORD.fullmatch(stray.text))


def spell(tokens: Iterable[Token]) -> str:
    """Text that gives the same tokens again, but for empty cells."""
    return " ".join(
        token if isinstance(token, Card) else token.mark if isinstance(token, Blank) else token.text
        for token in tokens
        if token is not EMPTY
    )


def _abbreviate(match: re.Match[str]) -> str:
    rank, suit = match[1], match[2] or match[3] or match[4]
    return _RANK_WORDS.get(rank.lower(), rank) + suit[0]


def _join_halves(words: list[str]) -> list[str]:
    """Mend the cards that have a space between rank and suit, and drop "and"."""
    joined: list[str] = []
    for word in words:
        if len(word) <= 2 and joined and _HALVES.fullmatch(f"{joined[-1]} {word}"):
            joined[-1] += word
        elif word.lower() != "and":
            joined.append(word)
    return joined


def _read_word(word: str) -> list[Token]:
    # A phone puts a full stop where two spaces are typed.
    if card := SPELLINGS.get(word.removesuffix(".")):
        return [card]
    if word.lower() in _BLANK_MARKS:
        return [Blank(word)]
    if word[0] in _BLANK_MARKS and word == word[0] * HAND_SIZE:
        return [Blank(word[0])] * HAND_SIZE
    if (plain := word.strip("*")) and plain != word:
        return _read_word(plain)  # Markdown's emphasis
    if halves := _HALVES.fullmatch(word):
        return [SPELLINGS["".join(filter(None, halves.groups()))]]
    return _read_run(word) if len(word) <= _LONGEST_RUN else [Stray(word)]


def _only_spells_cards(text: str) -> bool:
    """Whether letters that happen to spell cards, as in "Thanks!", are only a word."""
    letters = text.rstrip(".!?")
    return letters.isalpha() and (letters.isupper() or letters[1:].islower())


def _read_run(word: str) -> list[Token]:
    """Cards with nothing between them, which must all be spelt the same way round."""
    for pattern in (_RANK_FIRST, _SUIT_FIRST):
        pieces = pattern.findall(word)
        if sum(map(len, pieces)) == len(word):
            return [SPELLINGS.get(piece) or Blank(piece) for piece in pieces]
    parts = _RUN_PIECES.split(word)
    cards = sum(part in SPELLINGS for part in parts[1::2])
    if cards < 2 or 2 * sum(map(len, parts[::2])) > len(word) or _only_spells_cards(word):
        return [Stray(word)]
    return [
        (SPELLINGS.get(part) or Blank(part)) if index % 2 else Stray(part, within=word)
        for index, part in enumerate(parts)
        if part
    ]
