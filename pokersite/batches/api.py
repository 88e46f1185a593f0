from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import Any

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from pokersite.api.paging import FileOrder
from pokersite.api.schema import documented, problems
from pokersite.api.views import JobViewSet, valid_query
from pokersite.batches.models import Batch
from pokersite.batches.serializers import BatchInput, BatchOutput, CsvQuery, ItemOutput
from pokersite.batches.uploads import submit_file
from pokersite.files.exports import csv_lines, jsonl_lines
from pokersite.jobs.limits import BATCH
from pokersite.jobs.models import Job
from pokersite.jobs.waiters import release_connection
from pokersite.sharing.clients import Client

_CSV = "text/csv"
_JSON_LINES = "application/x-ndjson"
_ROWS_AT_ONCE = 500


@documented
class BatchViewSet(JobViewSet):
    """A file of problems of one kind. The options are defaults for every item."""

    kind_name = BATCH
    input_serializer = BatchInput
    serializer_class = BatchOutput
    parser_classes = [MultiPartParser]

    def submit(self, client: Client, *, problem: Any, title: str, listed: bool) -> tuple[Job, str]:
        return submit_file(client=client, title=title, listed=listed, **problem)

    @extend_schema(
        summary="List a batch's items in file order",
        responses={200: ItemOutput(many=True), **problems(400, 404)},
    )
    @action(detail=True, pagination_class=FileOrder, serializer_class=ItemOutput)
    def items(self, request: Request, id: str) -> Response:
        page = self.paginate_queryset(self.get_object().items.all())
        return self.get_paginated_response(self.get_serializer(page, many=True).data)

    @extend_schema(
        operation_id="batches_export_csv",
        summary="Export a batch as CSV",
        parameters=[CsvQuery],
        responses={(200, _CSV): str, **problems(400, 404)},
    )
    def export_csv(self, request: Request, id: str) -> StreamingHttpResponse:
        start = "\ufeff" if valid_query(CsvQuery, request)["bom"] else ""
        return _export(self.get_object(), csv_lines, _CSV, "csv", start)

    @extend_schema(
        operation_id="batches_export_jsonl",
        summary="Export a batch as JSON Lines",
        responses={(200, _JSON_LINES): str, **problems(404)},
    )
    def export_jsonl(self, request: Request, id: str) -> StreamingHttpResponse:
        return _export(self.get_object(), jsonl_lines, _JSON_LINES, "jsonl")


def _export(
    batch: Batch,
    write: Callable[..., Iterator[str]],
    media_type: str,
    extension: str,
    start: str = "",
) -> StreamingHttpResponse:
    disposition = content_disposition_header(True, f"batch-{batch.id}.{extension}")
    lines = write(batch.item_kind, batch.extra_columns, _rows(batch), batch.asked_flags())
    return StreamingHttpResponse(
        _in_blocks(chain(start, lines)),
        content_type=f"{media_type}; charset=utf-8",
        headers={"Content-Disposition": disposition},
    )


def _in_blocks(lines: Iterator[str]) -> Iterator[str]:
    """The server makes a system call for each piece that it is given."""
    while block := "".join(islice(lines, _ROWS_AT_ONCE)):
        yield block


def _rows(batch: Batch) -> Iterator[Any]:
    """A page at a time, holding no cursor or connection while a slow client reads."""
    for start in range(0, batch.total, _ROWS_AT_ONCE):
        page = list(batch.items.filter(position__gte=start)[:_ROWS_AT_ONCE])
        release_connection()
        if not page:
            # The status has been sent. Only a broken connection can say that rows are missing.
            raise ConnectionAbortedError(f"{batch} was deleted during its export")
        yield from (vars(item) | {"result": item.answer, "extra": item.extra} for item in page)
