from typing import Any

from django.conf import settings
from drf_spectacular.utils import OpenApiExample, extend_schema_serializer
from rest_framework import serializers

from engine.hands.categories import USUAL_ORDER
from engine.squares.problem import BoardProblem
from engine.squares.reading import read_board
from engine.squares.scoring import MOST_POINTS, POINT_SYSTEMS
from pokersite.api.fields import CARDS, WRITTEN_CARDS, Described, Seconds, nullable, object_of
from pokersite.api.serializers import JobInput, JobOutput, ListQuery

_INTEGER = {"type": "integer"}
_WORTH = _INTEGER | {"minimum": -MOST_POINTS, "maximum": MOST_POINTS}
_CATEGORIES = [category.value for category in USUAL_ORDER]
_ROWS = {"type": "array", "items": {"type": "string"}, "minItems": 5, "maxItems": 5}
_CELLS = {"type": "array", "items": {"type": "array", "items": nullable({"type": "string"})}}

POINTS = {
    "oneOf": [
        {"type": "string", "enum": list(POINT_SYSTEMS)},
        object_of(**dict.fromkeys(_CATEGORIES, _WORTH)),
    ]
}
RESULT = object_of(
    score=_INTEGER,
    proven={"type": "boolean", "description": "No allowed arrangement scores more."},
    upper_bound=_INTEGER,
    submitted_score=nullable(_INTEGER),
    solve_seconds={"type": "number"},
    arrangement=_ROWS,
    lines={
        "type": "array",
        "items": object_of(
            name={"type": "string"},
            cards=CARDS,
            category={"type": "string", "enum": _CATEGORIES},
            points=_INTEGER,
        ),
    },
)

_EXAMPLE = {
    "board": [
        "AS KS -- JS TS",
        "9H 9D 4C -- 2S",
        "7H -- 7C 3D 3H",
        "5H 6D 8C 4H --",
        "AH KD QC JH TD",
    ],
    "remaining": ["QS", "9S", "7D", "7S"],
}


class BoardOptions(serializers.Serializer[Any]):
    points = Described(POINTS, required=False, help_text="`american` unless given.")
    ace_low = serializers.BooleanField(required=False, help_text="A-2-3-4-5 is a straight.")
    diagonals = serializers.BooleanField(required=False, help_text="The diagonals score too.")
    rearrange = serializers.BooleanField(required=False, help_text="Placed cards may move too.")
    time_limit = Seconds(
        min_value=settings.MIN_TIME_LIMIT,
        max_value=settings.MAX_TIME_LIMIT,
        required=False,
        help_text=f"Seconds of search; {settings.DEFAULT_TIME_LIMIT} unless given.",
    )


@extend_schema_serializer(
    component_name="Board", examples=[OpenApiExample("Four blanks", _EXAMPLE, request_only=True)]
)
class BoardInput(BoardOptions, JobInput):
    board = Described(
        {"oneOf": [{"type": "string"}, _ROWS, _CELLS]},
        help_text="Five strings, five lists, or one text. `--` or null is a blank.",
    )
    remaining = Described(
        WRITTEN_CARDS, required=False, allow_null=True, help_text="One card for each blank."
    )

    def read(self, values: dict[str, Any]) -> BoardProblem:
        return read_board(**{"time_limit": float(settings.DEFAULT_TIME_LIMIT), **values})


@extend_schema_serializer(component_name="Board")
class BoardOutput(JobOutput):
    board = Described(_ROWS)
    remaining = Described(CARDS)
    points = Described(POINTS)
    ace_low = serializers.BooleanField()
    diagonals = serializers.BooleanField()
    rearrange = serializers.BooleanField()
    time_limit = serializers.FloatField()
    result = Described(RESULT, allow_null=True)


class BoardListQuery(ListQuery):
    min_score = serializers.IntegerField(required=False, min_value=-(10**9), max_value=10**9)
