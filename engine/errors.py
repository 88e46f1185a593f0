"""What the engine raises for input that it cannot take."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Mistake:
    """One fault in the input: the argument it is in, a stable code, and words for a person."""

    field: str
    code: str
    detail: str


class InputError(ValueError):
    """Bad input. `mistakes` holds every fault that was found, not only the first."""

    def __init__(self, mistakes: Iterable[Mistake]) -> None:
        self.mistakes = tuple(mistakes)
        super().__init__(self.mistakes)

    def __str__(self) -> str:
        return " ".join(mistake.detail for mistake in self.mistakes)
