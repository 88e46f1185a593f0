"""The words round cards: labels that say whose or what they are, and notes that do not."""

import re
from functools import lru_cache

from engine.cards import RANKS, Card
from engine.notation.characters import LONG_DASH, tidy
from engine.notation.tokens import Blank, Stray, abbreviated, is_word, tokenise

_SEAT = re.compile(
    r"(?:(?:user|player|seat|hand|playerhand)s?|p)(10|[1-9]|[a-f]|one|two|three|four|five|six)"
    r"(?:s?(?:hand|hole|cards|holecards))?"
    r"|(first|second|third|fourth|fifth|sixth)(?:hand|player)|(hero|villain)(?:s?hand|s?cards)?"
)
_NUMBERS = {
    word: number
    for words in (
        "a b c d e f",
        "one two three four five six",
        "first second third fourth fifth sixth",
        "hero villain",
    )
    for number, word in enumerate(words.split(), 1)
}
_DEAD = "dead|discard(?:s|ed)?|burn(?:t|ed|s)?|muck(?:ed)?|folded|exposed|removed"
_SHARED = "community|shared|board|flop|turn|river|on"
_PURPOSES = re.compile(
    rf"(?:on|with)??(?:the|my|a)?(?:(?P<dead>{_DEAD}|outofplay|(?:already)?seen)"
    rf"|(?P<shared>{_SHARED}|table|common|communal|middle|runout|(?:[45]th|fourth|fifth)street)"
    r"|(?P<remaining>remaining|unplaced|spare|extra|rest|(?:cards?)?(?:left|toplace|remaining))"
    r"(?:\d\d?)?)(?:cards?)?(?:is|are|was|were|comes|came)?"
)
_PERSONAL = re.compile(
    r"(?:\w*name|student|pupil|player|user|team|bot|author|by|who|winner|initials|class|group|room|id|title)"
)
BARE_LABEL = rf"""
    (?:row|line|player|user|hand|seat)[ _]?(?:\d{{1,6}}|[a-e]|one|two)\b
    | (?:the\ )?(?:remaining|unplaced|spare|extra|{_DEAD}|{_SHARED})(?:[ _]cards?)?\b
"""
"""A verbose pattern for the labels that need no colon."""

_LABEL = re.compile(r"([^:=]{1,80}+)[:=](?![-=])")
_OPENING_LABEL = re.compile(
    rf"""[\s,;|"'*]*+(
        (?:{BARE_LABEL})(?:[.)]|\ is\b|\ are\b)?(?:\ [-{LONG_DASH}](?=\ \w))?
        | [rp]\d\b | \#?\d{{1,6}}[.)](?!\S) | \#\ ?\d{{1,6}}\b
        | (?:cards?\ )?(?:left|to\ place)\b | (?:grid|hand|deal|cards)\b
    )\**""",
    re.IGNORECASE | re.VERBOSE,
)
_INITIALS = re.compile(
    rf"\s*+([A-Z]{{2}}(?=: (?![^:]{{0,4}}:))"
    rf"|[A-Z][A-Za-z] (?!(?i:{_DEAD}|{_SHARED}|remaining|left)\b)"
    r"[A-Z][a-z]{2,}+(?=: [^:]{11})"
    rf"|[A-Z]{{2}}(?= -(?: (?:10|[{RANKS}])\S){{5}}$))(?::| -) "
)
_STARRED = re.compile(r"\*{3} ([A-Z]{4,5}) \*{3}")
_LABEL_AFTER = re.compile(
    rf"(?:^|(?<=[;|(\t])|(?<=,)(?= with)) *+(?:with )?((?:(?:10|[{RANKS}])[SHDC♠♥♦♣],? ?)++)"
    rf"(?:is |are |were )?(?:on the )?({_DEAD}|board|flop)(?=[.) ]*+$)",
    re.IGNORECASE,
)

_RANK = "(?:two|three|four|five|six|seven|eight|nine|ten|jack|queen|king|ace|deuce)"
_FIGURE = rf"(?:\d++|(?-i:[{RANKS}]))"
_DESCRIPTION = rf"""
    (?:(?:an?|one|two|no)\ )?
    (?:pairs?|royal|straight|flush|full\ house|high\ card|trips|quads|set\ of|wheel|nothing
       | (?:three|four|3|4)[ -]of[ -]a[ -]kind | (?:two|three|four)\ {_RANK}e?s
       | (?:{_RANK}|{_FIGURE}(?:-{_FIGURE})*+)[ -](?:high(?!\ card)|low) | {_RANK}e?s
    )\b
    (?:[ ,-]++(?:(?:of|and|over)\ {_FIGURE}'?s|{_FIGURE}'?s(?=\ (?:full|(?:and|over)\ {_FIGURE}'?s))
       |{_RANK}(?:e?s)?|{_FIGURE}|an?|of|and|over|with|in
       |full|straight|flush|high|low|kickers?|draw|so\ far|(?:spade|heart|diamond|club)s?)\b)*+
"""
_NOTE = re.compile(
    rf"""\((?P<aside>[^()]{{1,200}}+)\)
    | (?<=[^ ])(?:\ [-{LONG_DASH}])?\ *+(?<!\w)(?P<description>{_DESCRIPTION})(?!\ ?[:=])
    | (?<=[^ ])(?<!vs)\ ++(?P<share>[<>~≈]?\d++(?:\.\d++)?%(?:\ ?(?:\+/-|±)\ ?[\d.]++%?)?)
    | \s(?:\#|//)\ ?(?P<comment>(?=[^\W\d]|\d+\b).*)""",
    re.IGNORECASE | re.VERBOSE,
)
_WORD_OR_COMMENT = re.compile(r"[^\W\d]{3}|[#(%]|//")


def squeeze(name: str) -> str:
    """A name without case, spaces or punctuation."""
    return re.sub(r"[\W_]", "", tidy(name[:100]).lower())


@lru_cache(maxsize=1024)
def seat_named(label: str) -> int | None:
    """The number of the player whose hand has this label.

    >>> seat_named("Player 2"), seat_named("hand_c"), seat_named("Mira")
    (2, 3, None)
    """
    match = _SEAT.fullmatch(squeeze(label.rpartition(":")[2])) if label else None
    word = match and (match[1] or match[2] or match[3])
    return (_NUMBERS.get(word) or int(word)) if word else None


@lru_cache(maxsize=1024)
def purpose_of(label: str) -> str | None:
    """Whether the cards under this label are "dead", "shared" or "remaining"."""
    match = _PURPOSES.fullmatch(squeeze(label.rpartition(":")[2])) if label else None
    return match.lastgroup if match else None


def is_personal(label: str) -> bool:
    """Whether this label is for a name or the like, which is no card even if it is "JD"."""
    return bool(label and _PERSONAL.fullmatch(squeeze(label)))


def split_label(text: str) -> tuple[str, str]:
    """Part "Player 1: AS KS" into the label and the rest. Only initials look like a card."""
    match = _LABEL.match(text)
    if match and all(map(_suits_a_label, tokenise(match[1]))):
        return match[1].strip().lstrip("(["), text[match.end() :].removeprefix("**")
    if match := _OPENING_LABEL.match(text) or _INITIALS.match(text):
        return match[1], text[match.end() :]
    return "", text


def with_labels_first(text: str) -> str:
    """The text with "dead: 2C" for "2C is dead", and "FLOP:" for "*** FLOP ***"."""
    return _LABEL_AFTER.sub(r" \2: \1", _STARRED.sub(r"\1:", text))


def without_notes(text: str) -> tuple[str, list[str]]:
    """The text with a wide gap for each aside, comment and description of a hand; and those.

    >>> without_notes("5S 5H - pair of 5s (had AS before)")
    ('5S 5H       ', ['pair of 5s', 'had AS before'])
    """
    notes: list[str] = []

    def take(match: re.Match[str]) -> str:
        note = match[match.lastgroup or 0]
        if match["aside"]:
            tokens = tokenise(note)
            cards = sum(isinstance(token, Card) for token in tokens)
            is_labelled = cards and purpose_of(split_label(note)[0])
            if is_labelled or not any(map(is_word, tokens)) or 2 * cards > len(tokens):
                return match[0]
        notes.append(note)
        return "   "

    return (_NOTE.sub(take, abbreviated(text)) if _WORD_OR_COMMENT.search(text) else text), notes


def _suits_a_label(token: object) -> bool:
    if isinstance(token, Stray):
        return is_word(token) or (token.text.isalpha() and token.text.isascii())
    return not isinstance(token, Card) and token != Blank("??")
