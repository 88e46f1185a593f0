from typing import Any

from django.utils.datastructures import MultiValueDict
from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers

from engine.errors import Code, InputError, Mistake
from pokersite.api.fields import Described, nullable, object_of
from pokersite.api.parsing import load_json
from pokersite.api.serializers import ERROR, JobInput, JobOutput, absolute
from pokersite.batches.models import Item, ItemKind
from pokersite.batches.options import canonical_options
from pokersite.boards import serializers as boards
from pokersite.comparisons import serializers as comparisons
from pokersite.jobs.models import Status, Verdict

_INTEGER = {"type": "integer"}
_TALLIES = dict.fromkeys(("done", "invalid", "failed", "cancelled"), _INTEGER)
_SUMMARY = {
    "oneOf": [
        object_of(
            **_TALLIES,
            proven=_INTEGER,
            mean_score=nullable({"type": "number"}),
            mean_submitted_score=nullable({"type": "number"}),
            min_score=nullable(_INTEGER),
            max_score=nullable(_INTEGER),
            histogram={
                "type": "array",
                "items": object_of(**dict.fromkeys(("from", "to", "count"), _INTEGER)),
            },
        ),
        nullable(
            object_of(**_TALLIES, verdicts=object_of(**dict.fromkeys(Verdict.values, _INTEGER)))
        ),
    ]
}


@extend_schema_serializer(component_name="Batch")
class BatchInput(comparisons.ComparisonOptions, boards.BoardOptions, JobInput):
    file = serializers.FileField(
        allow_empty_file=True, help_text="Text, CSV, TSV, xlsx, JSON or JSON Lines."
    )
    kind = serializers.ChoiceField(
        ItemKind.values,
        required=False,
        help_text="Needed only where the file could hold either.",
    )

    def to_internal_value(self, data: Any) -> dict[str, Any]:
        """A form can repeat a field, which would lose all but one, or send it empty for "unset"."""
        sent = dict(data.lists()) if isinstance(data, MultiValueDict) else {}
        if repeated := [name for name, values in sent.items() if len(values) > 1]:
            raise InputError(
                Mistake(name, Code.AMBIGUOUS, f'"{name}" was sent more than once.')
                for name in repeated
            )
        return super().to_internal_value({name: it for name, [it] in sent.items() if it != ""})

    def read(self, values: dict[str, Any]) -> dict[str, Any]:
        upload, kind = values.pop("file"), values.pop("kind", None)
        # A form has only text, so a table of points comes as JSON.
        points = values.get("points")
        if isinstance(points, str) and points.lstrip().startswith("{"):
            values["points"] = load_json(points, field="points")
        return {"upload": upload, "kind": kind, "options": canonical_options(values)}


@extend_schema_serializer(component_name="Batch")
class BatchOutput(JobOutput):
    kind = serializers.ChoiceField(ItemKind.values, source="item_kind")
    options = Described({"type": "object"}, help_text="The defaults that were sent for its items.")
    progress = Described(
        object_of(total=_INTEGER, finished=_INTEGER, invalid=_INTEGER),
        help_text="`finished` includes the invalid items.",
    )
    result = Described(_SUMMARY, allow_null=True)


@extend_schema_serializer(component_name="Item")
class ItemOutput(serializers.Serializer[Any]):
    line = serializers.IntegerField(help_text="Where the item starts in the file.")
    input = Described({"type": "object"})
    extra = serializers.DictField(child=serializers.CharField())
    status = serializers.ChoiceField(Status.values)
    result = Described({"oneOf": [boards.RESULT, nullable(comparisons.RESULT)]}, allow_null=True)
    error = Described(ERROR, allow_null=True)
    share_url = serializers.SerializerMethodField()

    def get_share_url(self, item: Item) -> str | None:
        return item.share_path and absolute(self, item.share_path)


class CsvQuery(serializers.Serializer[Any]):
    bom = serializers.BooleanField(
        default=False, help_text="Start with a byte order mark, which tells Excel that it is UTF-8."
    )
