"""Advice as it is shown: on its own page, and beside the editor while a game goes on."""

from dataclasses import dataclass
from functools import cached_property

from engine.cards import SIDE
from engine.squares.coach.advice import AdviceProblem
from pokersite.pages.grids import Grid
from pokersite.pages.heat import Heat, heat_of
from pokersite.problems.kinds import Values
from pokersite.problems.wording import cell_name, valued
from pokersite.sharing.presentation import Badge


@dataclass(frozen=True)
class Outlook:
    """A position, and the coach's result for it once there is one."""

    problem: AdviceProblem
    result: Values | None = None

    @cached_property
    def heat(self) -> dict[int, Heat]:
        """The best first."""
        return heat_of(self.result) if self.result else {}

    @property
    def grid(self) -> Grid:
        position = self.problem.position
        return Grid.of(position.cells, position.lines(self.problem.scoring), heat=self.heat)

    @property
    def score(self) -> int:
        return self.problem.position.score(self.problem.scoring)

    @property
    def expected(self) -> str:
        return valued(self.result["expected"], self.result["exact"]) if self.result else ""

    @property
    def certainty(self) -> Badge:
        is_exact = self.result and self.result["exact"]
        return Badge("Exact", "good") if is_exact else Badge("Estimate")

    @property
    def best(self) -> str:
        """Where the card goes, in a few words."""
        best = [cell for cell, heat in self.heat.items() if heat.is_best]
        if len(best) == len(self.heat) > 1:
            return "Any blank"
        return f"Best: {cell_name(best[0] // SIDE + 1, best[0] % SIDE + 1)}" if best else ""

    @property
    def equals(self) -> int:
        """How many other blanks are as good as the one that `best` names."""
        others = sum(heat.is_best for heat in self.heat.values()) - 1
        return others if 0 < others < len(self.heat) - 1 else 0

    def verdict(self, cell: int) -> str:
        """For someone who chose this blank before seeing the values."""
        heat = self.heat[cell]
        if heat.is_best:
            return "Well chosen: no blank is better."
        return f"Your choice gives away {given_away(heat.loss, heat.exact)}."


def given_away(loss: float, exact: bool) -> str:
    """A loss that would round to nothing is still one."""
    least = 0.01 if exact else 0.1
    return valued(loss, exact) if loss >= least / 2 else f"less than {least}"
