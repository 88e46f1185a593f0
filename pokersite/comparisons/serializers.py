from typing import Any

from drf_spectacular.utils import OpenApiExample, extend_schema_serializer
from rest_framework import serializers

from engine.hands.categories import Category
from engine.hands.rules import RULE_SETS
from engine.showdown.problem import ComparisonProblem, read_comparison
from pokersite.api.fields import CARDS, WRITTEN_CARDS, Described, nullable, object_of
from pokersite.api.serializers import JobInput, JobOutput, ListQuery
from pokersite.jobs.models import Verdict

_COUNT = {"type": "integer", "format": "int64"}
_RULES = {"type": "string", "enum": list(RULE_SETS)}
_HAND = object_of(
    category=nullable({"type": "string", "enum": [*(kind.value for kind in Category), None]}),
    description={"type": "string"},
)
_COMPLETION = nullable(object_of(user1=CARDS, user2=CARDS))

RESULT = object_of(
    verdict={"type": "string", "enum": Verdict.values},
    counts=object_of(user1=_COUNT, tie=_COUNT, user2=_COUNT, total=_COUNT),
    hands=object_of(user1=_HAND, user2=_HAND),
    reason={"type": "string"},
    examples=object_of(user1=_COMPLETION, tie=_COMPLETION, user2=_COMPLETION),
    outs=nullable(object_of(user1=CARDS, tie=CARDS, user2=CARDS)),
    solve_seconds={"type": "number"},
)

_EXAMPLE = {"user1": "QS QH 4D 4C", "user2": "AH KH 9H 2H", "rules": "standard"}


class ComparisonOptions(serializers.Serializer[Any]):
    rules = Described(_RULES, required=False, help_text="`simplified` unless given.")
    dead = Described(
        WRITTEN_CARDS, required=False, allow_null=True, help_text="Cards that are out of the deck."
    )


@extend_schema_serializer(
    component_name="Comparison",
    examples=[OpenApiExample("Two pair against a draw", _EXAMPLE, request_only=True)],
)
class ComparisonInput(ComparisonOptions, JobInput):
    user1 = Described(WRITTEN_CARDS, help_text="Player 1's known cards, 0 to 5.")
    user2 = Described(WRITTEN_CARDS, help_text="Player 2's known cards, 0 to 5.")

    def read(self, values: dict[str, Any]) -> ComparisonProblem:
        return read_comparison(**values)


@extend_schema_serializer(component_name="Comparison")
class ComparisonOutput(JobOutput):
    user1 = Described(CARDS)
    user2 = Described(CARDS)
    rules = Described(_RULES)
    dead = Described(CARDS)
    result = Described(RESULT, allow_null=True)


class ComparisonListQuery(ListQuery):
    verdict = serializers.ChoiceField(Verdict.values, required=False, allow_blank=True)
