"""A valid pair of hands with its rules."""

from dataclasses import dataclass
from typing import Any

from engine.cards import HAND_SIZE, Card
from engine.showdown.rules import RuleSet


@dataclass(frozen=True, slots=True)
class ComparisonProblem:
    """All cards are distinct and in the rule set's deck, and enough are left to fill both hands."""

    user1: tuple[Card, ...]
    user2: tuple[Card, ...]
    dead: tuple[Card, ...]
    rules: RuleSet

    @property
    def missing(self) -> int:
        """How many cards the two players have yet to receive."""
        return 2 * HAND_SIZE - len(self.user1) - len(self.user2)

    @property
    def stock(self) -> tuple[Card, ...]:
        """The cards that can still be dealt, in the order of the deck."""
        seen = {*self.user1, *self.user2, *self.dead}
        return tuple(card for card in self.rules.deck if card not in seen)

    def as_input(self) -> dict[str, Any]:
        """The canonical form, as plain JSON values."""
        return {
            "user1": [str(card) for card in self.user1],
            "user2": [str(card) for card in self.user2],
            "rules": self.rules.name,
            "dead": [str(card) for card in self.dead],
        }
