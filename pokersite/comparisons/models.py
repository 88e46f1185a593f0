from typing import Any, Self

from django.db import models

from engine.showdown.problem import ComparisonProblem, read_comparison
from pokersite.files.items import FIELDS
from pokersite.jobs.fields import DocumentField
from pokersite.jobs.models import Job, Kind

INPUT_FIELDS = FIELDS["comparisons"]


class Comparison(Job):
    """Two hands in canonical form, with the name of their rule set."""

    job = models.OneToOneField(Job, models.CASCADE, parent_link=True, related_name="as_comparison")
    user1 = DocumentField()
    user2 = DocumentField()
    rules = models.CharField(max_length=64)
    dead = DocumentField()

    @classmethod
    def of(cls, problem: ComparisonProblem, **fields: Any) -> Self:
        """An unsaved job."""
        return cls(kind=Kind.COMPARISON, **problem.as_input(), **fields)

    def as_input(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in INPUT_FIELDS}

    def problem(self) -> ComparisonProblem:
        return read_comparison(**self.as_input())
