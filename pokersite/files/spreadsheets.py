"""Keeping text from being run as a formula when a spreadsheet opens a CSV file."""

import re

# Text that already starts with apostrophes gets one more, so that `unguard` is exact.
_FORMULA = re.compile(r"'*+(?:[\t\r\n]|\s*+[-=+@\uff1d\uff0b\uff0d\uff20])")


def guard(text: str) -> str:
    """The text with a leading apostrophe, if it needs one.

    >>> guard("=1+1"), unguard(guard("-- 2H"))
    ("'=1+1", '-- 2H')
    """
    return f"'{text}" if _FORMULA.match(text) else text


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text
