"""The form in which titles are searched: what a person would not trouble to type is left out."""

import re
import unicodedata

# Letters that Unicode does not take apart, such as ł, ø and đ, and the dotless i.
_MARKED_LETTER = re.compile("LATIN SMALL LETTER (?:DOTLESS )?([A-Z])(?: WITH .*)?")
_QUOTES = "'\"`\u00b4\u02bb\u02bc\u2018\u2019\u201a\u201c\u201d\u201e\u00ab\u00bb"
_SPELLINGS = str.maketrans({"æ": "ae", "œ": "oe", "ð": "d", "þ": "th"})
_WITHOUT_QUOTES = str.maketrans("", "", _QUOTES)


def folded(text: str) -> str:
    """Without case, accents or quotes, and with one kind of dash.

    >>> folded("Łukasz\u2019s CAFÉ")
    'lukaszs cafe'
    """
    apart = unicodedata.normalize("NFKD", text.translate(_WITHOUT_QUOTES))
    return "".join(map(_plain, apart.casefold().translate(_SPELLINGS)))


def _plain(character: str) -> str:
    if unicodedata.combining(character) or unicodedata.category(character) == "Cf":
        return ""
    if unicodedata.category(character) == "Pd":
        return "-"
    letter = _MARKED_LETTER.fullmatch(unicodedata.name(character, ""))
    return letter[1].lower() if letter else character
