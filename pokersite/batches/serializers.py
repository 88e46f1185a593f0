import re
from typing import Any

from django.utils.datastructures import MultiValueDict
from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers

from engine.errors import Code, InputError, Mistake
from pokersite.api.fields import Described, sent_field
from pokersite.api.parsing import load_json
from pokersite.api.serializers import ERROR, JobOutput, RecordInput, absolute
from pokersite.batches.models import Item
from pokersite.problems import batch_kinds
from pokersite.problems.fields import Field, Holds
from pokersite.problems.schemas import INTEGER, any_of, nullable, object_of, schema_of
from pokersite.sharing.models import Status

_TALLIES = dict.fromkeys(("done", "invalid", "failed", "cancelled"), INTEGER)
_SUMMARIES = [
    object_of(**_TALLIES, **schema_of(kind.summary_type)["properties"] if kind.summary_type else {})
    for kind in batch_kinds().values()
]
_RESULTS = [schema_of(kind.result_type) for kind in batch_kinds().values()]


@extend_schema_serializer(component_name="Batch")
class BatchInput(RecordInput):
    file = serializers.FileField(
        allow_empty_file=True, help_text="Text, CSV, TSV, xlsx, JSON or JSON Lines."
    )

    def get_fields(self) -> dict[str, Any]:
        kinds = batch_kinds()
        help_text = "Needed only where the file could hold more than one kind."
        return super().get_fields() | {
            "kind": serializers.ChoiceField(list(kinds), required=False, help_text=help_text),
            **{name: sent_field(field, in_form=True) for name, field in _options().items()},
        }

    def to_internal_value(self, data: Any) -> dict[str, Any]:
        """A form sends a list as a field that is repeated, and an empty field for "unset"."""
        sent = dict(data.lists()) if isinstance(data, MultiValueDict) else {}
        sent = {name: _gathered(name, values) for name, values in sent.items()}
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
        return {"upload": upload, "kind": kind, "options": _canonical(values)}


def _options() -> dict[str, Field]:
    return {it.name: it for kind in reversed(batch_kinds().values()) for it in kind.options}


def _gathered(name: str, values: list[Any]) -> list[Any]:
    """The parts of a list as one value. Any other field keeps all that it was sent."""
    field = _options().get(name)
    if field and len(values) > 1 and all(isinstance(value, str) for value in values):
        if field.holds is Holds.CARDS:
            return [" ".join(values)]
        if field.holds is Holds.POINTS and all(re.fullmatch(r"-?\d{1,9}", it) for it in values):
            return [list(map(int, values))]
    return values


def _canonical(options: dict[str, Any]) -> dict[str, Any]:
    """Checked here once, so that a bad default does not spoil every item."""
    canonical: dict[str, Any] = {}
    mistakes: list[Mistake] = []
    for kind in batch_kinds().values():
        try:
            canonical |= kind.read_options(options)
        except InputError as error:
            mistakes += error.mistakes
    if mistakes:
        raise InputError(dict.fromkeys(mistakes))
    return canonical


@extend_schema_serializer(component_name="Batch")
class BatchOutput(JobOutput):
    kind = serializers.ChoiceField(list(batch_kinds()), source="item_kind")
    options = Described({"type": "object"}, help_text="The defaults that were sent for its items.")
    progress = Described(
        object_of(total=INTEGER, finished=INTEGER, invalid=INTEGER),
        help_text="`finished` includes the invalid items.",
    )
    result = Described(nullable(any_of(*_SUMMARIES)))


@extend_schema_serializer(component_name="Item")
class ItemOutput(serializers.Serializer[Any]):
    line = serializers.IntegerField(help_text="Where the item starts in the file.")
    input = Described({"type": "object"})
    extra = serializers.DictField(child=serializers.CharField())
    status = serializers.ChoiceField(Status.values)
    result = Described(nullable(any_of(*_RESULTS)), source="answer")
    error = Described(ERROR)
    share_url = serializers.SerializerMethodField()

    def get_share_url(self, item: Item) -> str | None:
        return absolute(self, item.get_absolute_url()) if item.has_page else None


class CsvQuery(serializers.Serializer[Any]):
    bom = serializers.BooleanField(
        default=False, help_text="Start with a byte order mark, which tells Excel that it is UTF-8."
    )
