"""A list of cards: a hand, the dead cards, or a board's remaining cards."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from engine.cards import RANKS, SUITS, Card
from engine.errors import Code
from engine.notation.characters import tidy
from engine.notation.lines import Kind, read_line, split_label
from engine.notation.report import LONGEST_LIST, LONGEST_TEXT, Report, describe, quote
from engine.notation.tokens import (
    EMPTY,
    PUNCTUATION,
    SPELLINGS,
    Blank,
    Stray,
    Token,
    is_card_word,
    resembles_card,
    tokenise,
)

_RUN_CARD = re.compile(f"(?:10|[{RANKS}])[{SUITS}]", re.ASCII | re.IGNORECASE)
_RUN = re.compile(f"(?:{_RUN_CARD.pattern})++", _RUN_CARD.flags)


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
        if len(value) > LONGEST_TEXT:
            return None
        words = value.replace(",", " ").split()
        value = words if len(words) != 1 else _split_run(words[0])
    elif not isinstance(value, list | tuple) or len(value) > LONGEST_LIST:
        return None
    try:
        return tuple([SPELLINGS[word] for word in value])
    except (KeyError, TypeError):
        return None


def _split_run(word: str) -> list[str]:
    return _RUN_CARD.findall(word) if _RUN.fullmatch(word) else [word]


def read_list(value: object, field: str, place: str, report: Report) -> CardList | None:
    """Read a text or a list that `place` names. None means that it is neither."""
    if (cards := clean_cards(value)) is not None:
        return CardList(cards)
    given = report.text_or_list(value, field)
    if given is None:
        return None
    if isinstance(given, str):
        return collect(tokens_of_text(given, field, report), field, place, report)
    return collect(_tokens_of_entries(given), field, place, report)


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
    lines = [line for line in tidy(text).split("\n") if line.strip() and not _is_fence(line)]
    if len(lines) > 1 and _is_title(lines[0]) and read_line(lines[1]).kind is Kind.CARDS:
        del lines[0]
    labelled = [split_label(line) for line in lines]
    names = [label for label, _ in labelled if label and not label[0].isdigit()]
    if len(names) > 1:
        detail = f"{field} holds two lists, {quote(names[0])} and {quote(names[1])}; give one."
        report.add(field, Code.AMBIGUOUS, detail)
    return [token for _, rest in labelled for token in tokenise(rest)]


def _is_fence(line: str) -> bool:
    return line.strip().startswith("```") and line.strip(" `").lower() in (
        ("", "text", "txt", "json", "python")
    )


def _is_title(line: str) -> bool:
    """Stricter than for a grid, since no count would show that a card of a hand was lost."""
    tokens = tokenise(line)
    strays = [token for token in tokens if isinstance(token, Stray)]
    return (
        not any(isinstance(token, Card) for token in tokens)
        and not any(resembles_card(stray) or is_card_word(stray) for stray in strays)
        and sum(len(stray.text) for stray in strays) > 4
    )


def _tokens_of_entries(entries: Sequence[object]) -> list[Token]:
    tokens: list[Token] = []
    for entry in entries:
        if isinstance(entry, str) and len(entry) <= LONGEST_TEXT // 10:
            tokens += tokenise(tidy(entry))
        elif entry is None:
            tokens.append(Blank("null"))
        else:
            tokens.append(stray_value(entry))
    return tokens


def stray_value(value: object) -> Stray:
    """What stands for a number, a list or the like where a card should be."""
    return Stray(value if isinstance(value, str) else describe(value))
