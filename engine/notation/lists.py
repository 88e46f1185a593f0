"""A list of cards: a hand, the dead cards, or a board's remaining cards."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from engine.cards import RANKS, SUITS, Card
from engine.errors import Code
from engine.notation.characters import tidy
from engine.notation.groups import peel, split_groups
from engine.notation.labels import purpose_of, seat_named, without_notes
from engine.notation.report import LONGEST_LIST, LONGEST_TEXT, Report, describe, quote
from engine.notation.tokens import (
    EMPTY,
    PUNCTUATION,
    SPELLINGS,
    Blank,
    Stray,
    Token,
    count_cells,
    is_card_word,
    is_word,
    on_board,
    tokenise,
)

_RUN_CARD = re.compile(f"(?:10|[{RANKS}])[{SUITS}]", re.ASCII | re.IGNORECASE)
_RUN = re.compile(f"(?:{_RUN_CARD.pattern})++", _RUN_CARD.flags)
_FENCE = re.compile(r"\s*+```(?:text|txt|json|python)?\s*+", re.IGNORECASE)
_EMPTY_LINE = re.compile(r"\n[ \t\r]*+\n")
_FIELDS = {"dead": "dead", "shared": "board"}
_SET_APART = ([2, 3], [2, 4], [2, 5])
_HALVES = (("rank", "value", "face", "number", "r"), ("suit", "type", "suite", "color", "s"))


@dataclass(frozen=True, slots=True)
class CardList:
    """The cards that could be read, and how many places held a blank or something else."""

    cards: tuple[Card, ...] = ()
    blanks: int = 0
    strays: int = 0


def read_cards(value: object, *, field: str) -> tuple[Card, ...]:
    """The different cards in a text or a list, without its blanks. None holds no cards.

    >>> read_cards("A♠, 10h ??", field="dead")
    ('AS', 'TH')
    """
    report = Report()
    found = read_list(() if value is None else value, field, field, report) or CardList()
    report.add_duplicates((card, field, field) for card in found.cards)
    report.raise_if_any()
    return found.cards


def clean_cards(value: object) -> tuple[Card, ...] | None:
    """The fast path: the cards, if `value` is a list or a text of nothing but cards."""
    if isinstance(value, str):
        if len(value) > LONGEST_TEXT or ("\n" in value and _EMPTY_LINE.search(value.strip())):
            return None
        words = value.replace(",", " ").split()
        is_run = len(words) == 1 and _RUN.fullmatch(words[0])
        value = _RUN_CARD.findall(words[0]) if is_run else words
    elif not isinstance(value, list | tuple) or len(value) > LONGEST_LIST:
        return None
    try:
        return tuple([SPELLINGS[word] for word in value])
    except (KeyError, TypeError):
        return None


def read_list(
    value: object, field: str, place: str, report: Report, *, of_board: bool = False
) -> CardList | None:
    """Read a text or a list that `place` names. None means that it is neither."""
    if (cards := clean_cards(value)) is not None:
        return CardList(cards)
    given = report.text_or_list(value, field)
    if given is None:
        return None
    tokens = tokens_of_text(given, field, report) if isinstance(given, str) else _tokens(given)
    return collect(map(on_board, tokens) if of_board else tokens, field, place, report)


def collect(tokens: Iterable[Token], field: str, place: str, report: Report) -> CardList:
    """Sort tokens into a `CardList`, and report the strays."""
    cards: list[Card] = []
    blanks = strays = 0
    for token in tokens:
        if isinstance(token, Card):
            cards.append(token)
        elif isinstance(token, Stray):
            strays += 1
            report.add_stray(field, token, f"card {len(cards) + blanks + strays} of {place}")
        elif token is not EMPTY and token not in PUNCTUATION:
            blanks += 1
    return CardList(tuple(cards), blanks, strays)


def tokens_of_text(text: str, field: str, report: Report) -> list[Token]:
    """The tokens of one list. A label after its first card is a mistake."""
    lines = [line for line in tidy(text).split("\n") if line.strip() and not _FENCE.fullmatch(line)]
    if len(lines) > 1 and _is_title(lines[0]) and count_cells(lines[1]):
        del lines[0]
    tokens: list[Token] = []
    runs = [[count_cells(part) for part in _EMPTY_LINE.split(tidy(text)) if part.strip()]]
    for line in lines[:LONGEST_LIST]:
        groups = split_groups(line)[0]
        whole = peel(without_notes(line)[0])
        purpose = purpose_of(whole.label)
        is_other = field and purpose in _FIELDS and field != _FIELDS[purpose] and count_cells(line)
        labels = [whole.label] if tokens or is_other else []
        labels += [group.label for group in groups[1:] if _is_label(group.label, line)]
        if second := next((label for label in labels if label and not label[0].isdigit()), None):
            detail = f"{field} holds other cards, under {quote(second)}; give those apart."
            report.add(field, Code.AMBIGUOUS, detail)
            tokens += [token for group in groups for token in tokenise(group.text)]
            runs.clear()
            continue
        runs += [[group.size for group in groups]] if set("|/[(") & set(line) else []
        tokens += tokenise(whole.text)
    is_hand = field not in ("dead", "board", "remaining")
    if is_hand and any(sizes in _SET_APART for sizes in runs):
        detail = f"{field} holds two cards and then others, set apart; those need a board."
        report.add(field, Code.AMBIGUOUS, detail)
    return tokens + tokenise(" ".join(lines[LONGEST_LIST:]))


def card_text(value: object) -> str | None:
    """The text of a card that came as a pair of its rank and suit, or as an object of them.

    >>> card_text((14, "spades")), card_text({"Rank": "10", "Suit": "♥"}), card_text(["AS", "KS"])
    ('AS', 'TH', None)
    """
    if isinstance(value, Mapping) and len(value) < LONGEST_LIST:
        named = {key.lower(): part for key, part in value.items() if isinstance(key, str)}
        value = [next((named[key] for key in keys if key in named), None) for keys in _HALVES]
    if not isinstance(value, list | tuple) or len(value) != 2:
        return None
    halves = [describe(half).strip('"') for half in value]
    for rank, suit in (halves, halves[::-1]):
        tokens = tokenise(tidy(f"{rank} of {suit}"))
        if len(tokens) == 1 and isinstance(tokens[0], Card):
            return tokens[0]
    return None


def stray_value(value: object) -> Stray:
    """What stands for a number, a list or the like where a card should be."""
    return Stray(value if isinstance(value, str) else describe(value))


def _is_label(words: str, line: str) -> bool:
    return bool(seat_named(words) or purpose_of(words) or (words and f"{words}:" in line))


def _is_title(line: str) -> bool:
    """Stricter than for a grid, since no count would show that a card of a hand was lost."""
    tokens = [token for token in tokenise(line) if not isinstance(token, Blank)]
    words = [token.text for token in tokens if is_word(token) and not is_card_word(token)]
    return len(words) == len(tokens) and sum(map(len, words)) > 4


def _tokens(entries: Sequence[object]) -> list[Token]:
    tokens: list[Token] = []
    for entry in entries:
        text = entry if isinstance(entry, str) else card_text(entry)
        if text is not None and len(text) <= LONGEST_TEXT // 10:
            tokens += tokenise(tidy(text))
        else:
            tokens.append(Blank("null") if entry is None else stray_value(entry))
    return tokens
