"""What all results share. A result is described once, by its dataclass."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, is_dataclass
from typing import Any, ClassVar


@dataclass(frozen=True, slots=True)
class Note:
    """A word on which question was answered, where a reader may have meant another."""

    code: str
    detail: str


class Result:
    """The base of frozen dataclasses, which pass `repr=False` to keep the short form here."""

    __slots__ = ()

    #: The fields that `repr` shows.
    _headline: ClassVar[tuple[str, ...]] = ()

    def as_dict(self) -> dict[str, Any]:
        """The result as plain JSON values, as the API gives it."""
        values: dict[str, Any] = plain(self)
        return values

    def __repr__(self) -> str:
        shown = (f"{name}={plain(getattr(self, name))!r}" for name in self._headline)
        return f"{type(self).__name__}({', '.join(shown)}, ...)"


def plain(value: Any) -> Any:
    """Dataclasses, mappings, tuples, cards and string enums as dicts, lists and strings.

    >>> plain({"notes": (Note("wheel_ignored", "Row 1 is A-2-3-4-5."),)})
    {'notes': [{'code': 'wheel_ignored', 'detail': 'Row 1 is A-2-3-4-5.'}]}
    """
    if isinstance(value, str):
        return str(value)
    if isinstance(value, tuple | list):
        return [plain(each) for each in value]
    if value is None or isinstance(value, int | float):
        return value
    if isinstance(value, Mapping):
        return {str(key): plain(each) for key, each in value.items()}
    if is_dataclass(value):
        return {field.name: plain(getattr(value, field.name)) for field in fields(value)}
    raise TypeError(f"A result cannot hold a {type(value).__name__}.")
