"""The routes that every kind of job has."""

from typing import Any

from rest_framework import exceptions, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from pokersite.api.paging import NewestFirst
from pokersite.api.serializers import MAX_WAIT_SECONDS, JobInput, JobOutput, ListQuery, WaitQuery
from pokersite.jobs import tasks
from pokersite.jobs.clients import Client, token_owns
from pokersite.jobs.models import ID_PATTERN, Job, Kind
from pokersite.jobs.queue import submit
from pokersite.jobs.waiters import wait_for

_SINGLE_THREAD_WAIT_SECONDS = 1


class JobViewSet(viewsets.GenericViewSet[Any]):
    kind: Kind
    model: Any
    input_serializer: type[JobInput]
    serializer_class: type[JobOutput]
    list_query: type[ListQuery] = ListQuery

    lookup_field = "id"
    lookup_value_regex = ID_PATTERN
    pagination_class = NewestFirst
    metadata_class = None

    def get_queryset(self) -> Any:
        return self.model.objects.all()

    def get_authenticate_header(self, request: Request) -> str:
        return "Bearer"

    def submit(self, client: Client, *, problem: Any, title: str, listed: bool) -> tuple[Job, str]:
        job = self.model.of(problem, title=title, listed=listed)
        return job, submit(job, client)

    def create(self, request: Request) -> Response:
        seconds = _seconds_to_wait(request)
        body: Any = request.data
        values = self.input_serializer().to_internal_value(body)
        job, token = self.submit(Client.of_api(request), **values)
        wait_for(job, seconds)
        response = self._reply(job, status=201 if job.is_finished else 202)
        response.data["owner_token"] = token
        response["Location"] = response.data["url"]
        return response

    def retrieve(self, request: Request, id: str) -> Response:
        seconds = _seconds_to_wait(request)
        job = self.get_object()
        wait_for(job, seconds)
        return self._reply(job)

    def list(self, request: Request) -> Response:
        # Paging through the one table first keeps the query on that table's indexes.
        jobs = _filtered(self.kind, **valid_query(self.list_query, request))
        numbers = [job.number for job in self.paginate_queryset(jobs.only("number")) or []]
        page = self.model.objects.filter(job__in=numbers).order_by("-number")
        return self.get_paginated_response(self.get_serializer(page, many=True).data)

    @action(detail=True, methods=["post"])
    def stop(self, request: Request, id: str) -> Response:
        job = self._owned(request)
        tasks.stop(job)
        return self._reply(job)

    def destroy(self, request: Request, id: str) -> Response:
        self._owned(request).discard()
        return Response(status=204)

    def _reply(self, job: Job, status: int = 200) -> Response:
        headers = {"Cache-Control": "no-store"} | ({} if job.is_finished else {"Retry-After": "1"})
        return Response(self.get_serializer(job).data, status=status, headers=headers)

    def _owned(self, request: Request) -> Job:
        job: Job = self.get_object()
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer" or not token.strip():
            raise exceptions.NotAuthenticated(
                "Send `Authorization: Bearer <owner_token>`, with the token that the POST returned."
            )
        if not token_owns(token.strip(), job):
            raise exceptions.PermissionDenied("This is not the job's owner token.")
        return job


def valid_query(serializer: type[Serializer[Any]], request: Request) -> dict[str, Any]:
    query = serializer(data=request.query_params)
    query.is_valid(raise_exception=True)
    return dict(query.validated_data)


def _seconds_to_wait(request: Request) -> float:
    # Holding a server's only thread would hold up every other client.
    threaded = request.META.get("wsgi.multithread")
    most = MAX_WAIT_SECONDS if threaded else _SINGLE_THREAD_WAIT_SECONDS
    return min(float(valid_query(WaitQuery, request)["wait"]), most)


def _filtered(
    kind: Kind, status: str = "", search: str = "", verdict: str = "", min_score: int | None = None
) -> Any:
    exact = {"kind": kind, "status": status, "verdict": verdict}
    jobs = Job.objects.listed().filter(**{name: value for name, value in exact.items() if value})
    if search:
        jobs = jobs.titled(search)
    return jobs if min_score is None else jobs.scoring_at_least(min_score)
