"""How large a file may be, and the refusals of a whole file."""

from engine.errors import Code, InputError, Mistake

MAX_BYTES = 10 * 1024 * 1024
MAX_UNPACKED_BYTES = 100 * 1024 * 1024
MAX_ITEMS = 50_000
MAX_ROWS = 10 * MAX_ITEMS
MAX_FILES = 1000
MAX_COLUMNS = 256
LONGEST_NAME = 200
MAX_EXTRA_CHARACTERS = 40_000_000
"""In the extra columns of all items together, where each item counts the names again."""
MAX_CPU_SECONDS = 60


class TooLargeError(InputError):
    """A file that is past one of the limits."""


def too_large(detail: str) -> TooLargeError:
    return TooLargeError([Mistake("file", Code.FILE_TOO_LARGE.value, detail)])


def refusal(field: str, code: Code, detail: str) -> InputError:
    return InputError([Mistake(field, code.value, detail)])


def unreadable(detail: str) -> InputError:
    return refusal("file", Code.UNREADABLE_FILE, detail)


def megabytes(size: int) -> str:
    return f"{size // 1024**2} MB"
