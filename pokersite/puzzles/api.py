"""What a puzzle's resource has beyond the routes of any job."""

from dataclasses import replace
from typing import Any

from drf_spectacular.utils import extend_schema, extend_schema_serializer
from rest_framework import exceptions
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from engine.squares.problem import BoardResult
from engine.squares.puzzles import Attempt, read_arrangement
from pokersite.api.fields import sent_field
from pokersite.api.resources import resource_for
from pokersite.api.schema import problems
from pokersite.api.serializers import Input
from pokersite.api.views import JobViewSet
from pokersite.problems import KINDS
from pokersite.problems.boards import GRID
from pokersite.problems.schemas import schema_of
from pokersite.puzzles.presentation import PuzzlePresentation

_UNSTORED = {"Cache-Control": "no-store"}


class _NotMadeError(exceptions.APIException):
    status_code = 409
    default_code = "not_made"
    default_detail = "This job has made no puzzle, or not yet. Its `status` tells which."


@extend_schema_serializer(component_name="Attempt")
class _AttemptInput(Input):
    arrangement = sent_field(replace(GRID, help="The whole board, with free cards in its blanks."))

    def read(self, values: dict[str, Any]) -> Any:
        return read_arrangement(values["arrangement"], self.context["board"])


class _PuzzleRoutes(JobViewSet):
    @extend_schema(
        summary="Score an arrangement of one puzzle, and store nothing",
        request=_AttemptInput,
        responses={200: schema_of(Attempt), **problems(400, 404, 409, 413, 415, 429)},
    )
    @action(detail=True, methods=["post"])
    def attempts(self, request: Request, id: str) -> Response:
        shown = self._made()
        body: Any = request.data
        read = _AttemptInput(context={"board": shown.board}).to_internal_value(body)
        return Response(shown.attempt(read["problem"]).as_dict(), headers=_UNSTORED)

    @extend_schema(
        summary="Give up on one puzzle, and see a best arrangement",
        responses={200: schema_of(BoardResult), **problems(404, 409, 429)},
    )
    @action(detail=True)
    def solution(self, request: Request, id: str) -> Response:
        return Response(self._made().solution().as_dict(), headers=_UNSTORED)

    def _made(self) -> PuzzlePresentation:
        shown = PuzzlePresentation(self.get_object())
        if shown.result is None:
            raise _NotMadeError
        return shown


PuzzleViewSet = resource_for(KINDS["puzzle"], base=_PuzzleRoutes)
