"""The fields of an item whose cards stand in one line, with no names to tell them apart."""

import re

from engine.cards import CELLS, HAND_SIZE
from engine.notation import (
    EMPTY,
    LONGEST_TEXT,
    PUNCTUATION,
    Blank,
    Stray,
    clean_cards,
    count,
    lines_of,
    quote,
    read_cells,
    spell,
    split_label,
    tidy,
    tokenise,
)
from engine.notation import Kind as LineKind
from pokersite.files.items import EMPTY_BOARD, Kind, RawItem, field_named
from pokersite.files.survey import FEWEST_IN_DEAL, VERSUS, count_cells

PAIR = 2 * HAND_SIZE

_NEXT_LABEL = re.compile(
    r"(?<=[^\s,;|])[\s,;|]++(?=(?:[a-z]{3,20}+|p) ?(?:\d|[ab]|one|two)? ?[:=])", re.IGNORECASE
)
_SURE_DIVIDERS = (
    VERSUS,
    _NEXT_LABEL,
    *map(re.compile, ("\t", r"\|", ";", "/", r"(?<=[\])}])[ ,]*+(?=[\[({])")),
)
_LIKELY_DIVIDERS = tuple(map(re.compile, (" [-\u2014] ", ",", r'" ++"', r"(?<=\S) {3,}+(?=\S)")))
_COMMENT = re.compile(r"\s(?:#|//) ?(?=[^\W\d]|\d+\b)")


def kind_of_line(text: str) -> Kind | None:
    """What a line would be if it were a whole item. None is for a row of a grid."""
    cells = count_cells(text)
    if cells >= FEWEST_IN_DEAL:
        return "boards"
    if cells > HAND_SIZE + 1 or VERSUS.search(text) or _has_two_labels(text):
        return "comparisons"
    for divider in (*_SURE_DIVIDERS[2:], *_LIKELY_DIVIDERS[:3]):
        sizes = [size for part in divider.split(text) if (size := count_cells(part))]
        is_pair = len(sizes) == 2 or sum(size > 1 for size in sizes) > 1
        if is_pair and cells > 2 and not (cells == HAND_SIZE and " - " in text):
            return "comparisons"
    words = text.split()
    return "comparisons" if len(words) == 2 and min(map(count_cells, words)) > 1 else None


def read_one_liner(line: int, text: str, kind: Kind) -> RawItem:
    """The item in `text`, whose cells, if it had any, are joined by tabs."""
    if len(text) > LONGEST_TEXT:
        return RawItem(line, {"user1" if kind == "comparisons" else "board": text})
    if fields := _plain_fields(text, kind):
        return RawItem(line, fields)
    text, extra = _peel(tidy(text), PAIR if kind == "comparisons" else CELLS)
    if kind == "boards":
        return RawItem(line, _board(text), extra)
    if hands := _hands(text):
        return RawItem(line, {"user1": hands[0], "user2": hands[1]}, extra)
    return RawItem(line, {"user1": text}, extra, _why_no_hands(text))


def _plain_fields(text: str, kind: Kind) -> dict[str, object] | None:
    """The fast path, for a line of nothing but cards."""
    hands = text.split(" vs " if " vs " in text else "\t")
    if kind == "comparisons" and len(hands) == 2 and all(map(clean_cards, hands)):
        return {"user1": hands[0], "user2": hands[1]}
    cards = clean_cards(text) or ()
    if kind == "boards" and len(cards) == CELLS and len(hands) in (1, CELLS) and "," not in text:
        return {"board": EMPTY_BOARD, "remaining": cards}
    if kind == "comparisons" and len(cards) == PAIR and len(hands) in (1, PAIR):
        return {"user1": cards[:HAND_SIZE], "user2": cards[HAND_SIZE:]}
    return None


def _why_no_hands(text: str) -> str:
    tokens = tokenise(text)
    strays = [quote(token.text) for token in tokens if isinstance(token, Stray)]
    cards = count(len(tokens) - len(strays), "card")
    others = f" beside {', '.join(strays[:HAND_SIZE])}" if strays else ""
    return f'The line has {cards}{others}; give {PAIR}, or two hands with "vs" between them.'


def _has_two_labels(text: str) -> bool:
    """Whether this is like "North: AS KS  South: QH"."""
    label, rest = split_label(text)
    return bool(label and _NEXT_LABEL.search(f"{label}:{rest}", len(label)))


def _peel(text: str, size: int) -> tuple[str, dict[str, str]]:
    """The cards alone, and the label before them and the note after them."""
    text, *comment = _COMMENT.split(text, maxsplit=1)
    label, rest = split_label(text)
    if _has_two_labels(text) and not _has_two_labels(rest):
        label, rest = "", text
    words = rest.split(" ")
    with_cards = [index for index, word in enumerate(words) if count_cells(word)] or [0]
    start, end = with_cards[0], with_cards[-1] + 1
    before, core, after = (" ".join(w) for w in (words[:start], words[start:end], words[end:]))
    tokens = tokenise(core)
    if len(tokens) == size and not any(isinstance(token, Stray) for token in tokens):
        if tokenise(before):
            label, rest = f"{label} {before}", rest[len(before) :]
        if tokenise(after):
            comment, rest = [after, *comment], rest[: -len(after)]
    if field_named(label) == "user1" and len(tokens) != size:
        label = ""
    notes = {"label": label.strip(), "note": " ".join(comment).strip()}
    return rest, {name: note for name, note in notes.items() if note}


def _board(text: str) -> dict[str, object]:
    """A bare run of cards is a deal, to be arranged freely; rows or blanks make it a board."""
    cells = text.split("\t")
    if len(cells) == 2 and count_cells(cells[0]) >= FEWEST_IN_DEAL:
        has_blanks = any(isinstance(token, Blank) for token in tokenise(cells[0]))
        if has_blanks:
            return {"board": cells[0], "remaining": cells[1]}
    lines = [line for line in lines_of(text) if line.kind is LineKind.CARDS]
    tokens = [token for line in lines for token in line.tokens]
    has_empty_cells = len(tokens) != CELLS and any(EMPTY in line.cells[:CELLS] for line in lines)
    if len(lines) > 1 or has_empty_cells or any(isinstance(token, Blank) for token in tokens):
        return {"board": text}
    return {"board": EMPTY_BOARD, "remaining": text}


def _hands(text: str) -> list[str] | None:
    for divider in _SURE_DIVIDERS:
        if len(parts := divider.split(text)) == 2:
            return parts[::-1] if field_named(split_label(parts[0])[0]) == "user2" else parts
    cells = read_cells(text)[1]
    filled = [cell for cell in cells if cell is not EMPTY]
    for tokens in (filled, cells, [token for token in filled if token not in PUNCTUATION]):
        if len(tokens) == PAIR:
            return [spell(tokens[:HAND_SIZE]), spell(tokens[HAND_SIZE:])]
    for divider in _LIKELY_DIVIDERS:
        if len(parts := divider.split(text)) == 2 and all(map(count_cells, parts)):
            return parts
    return words if len(words := text.split()) == 2 and len(filled) > 2 else None
