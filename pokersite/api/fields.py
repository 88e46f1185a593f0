"""Serializer fields."""

import math
from copy import copy
from typing import Any, Self

from drf_spectacular.drainage import set_override
from rest_framework import serializers

CARD = {"type": "string", "pattern": "^[2-9TJQKA][SHDC]$"}
CARDS = {"type": "array", "items": CARD}
WRITTEN_CARDS = {"oneOf": [{"type": "string"}, {"type": "array", "items": {"type": "string"}}]}


def object_of(**properties: Any) -> dict[str, Any]:
    """The schema of an object that always has all of these."""
    return {"type": "object", "properties": properties, "required": list(properties)}


def nullable(schema: dict[str, Any]) -> dict[str, Any]:
    return schema | {"nullable": True}


class Described(serializers.JSONField):
    """A value that passes untouched, to or from the engine. The schema only documents it."""

    def __init__(self, schema: dict[str, Any], **options: Any) -> None:
        super().__init__(**options)
        set_override(self, "field", schema)

    def __deepcopy__(self, memo: Any) -> Self:
        """DRF copies every field for every request, and would copy the whole schema with it."""
        return copy(self)

    def to_internal_value(self, data: Any) -> Any:
        return data


class Seconds(serializers.FloatField):
    """DRF would read `true` as 1, and let NaN pass every limit."""

    def to_internal_value(self, data: Any) -> float:
        seconds = super().to_internal_value(data)
        if isinstance(data, bool) or not math.isfinite(seconds):
            self.fail("invalid")
        return seconds
