from typing import Any, Self

from django.db import models

from engine.squares.problem import BoardProblem
from engine.squares.reading import read_board
from pokersite.files.items import FIELDS
from pokersite.jobs.fields import DocumentField
from pokersite.jobs.models import Job, Kind

INPUT_FIELDS = FIELDS["boards"]


class Board(Job):
    """A board in canonical form, with every rule that its result depends on."""

    job = models.OneToOneField(Job, models.CASCADE, parent_link=True, related_name="as_board")
    board = DocumentField()
    remaining = DocumentField()
    points = DocumentField()
    ace_low = models.BooleanField()
    diagonals = models.BooleanField()
    rearrange = models.BooleanField()
    time_limit = models.FloatField()

    @classmethod
    def of(cls, problem: BoardProblem, **fields: Any) -> Self:
        """An unsaved job. The problem must have a time limit."""
        return cls(kind=Kind.BOARD, **problem.as_input(), **fields)

    def as_input(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in INPUT_FIELDS}

    def problem(self) -> BoardProblem:
        return read_board(**self.as_input())
