"""The OpenAPI description of the routes in `views`, and the page that shows it."""

from typing import Any, TypeVar

from csp.decorators import csp_update
from django.views.generic import TemplateView
from drf_spectacular.utils import OpenApiResponse, extend_schema, extend_schema_view

from pokersite.api.serializers import Problem, WaitQuery
from pokersite.api.views import JobViewSet
from pokersite.web.problems import PROBLEM_TYPE

_V = TypeVar("_V", bound=type[JobViewSet])

_OWNER: Any = [{"ownerToken": []}]
_MEANINGS = {
    400: "Bad input. `errors` names every mistake, and nothing is stored.",
    401: "The owner token is missing.",
    403: "The token is not this job's.",
    404: "No job has this id.",
    413: "The body or the file is too large.",
    415: "The body has the wrong media type.",
    429: "Past a limit. `Retry-After` says when to try again.",
    503: "The database is out of reach.",
}

# Swagger UI's style sheet holds its icons as data URLs.
docs_page = csp_update({"img-src": ["'self'", "data:"]})(
    TemplateView.as_view(template_name="api_docs.html")
)


def problems(*statuses: int) -> dict[Any, Any]:
    return {
        (status, PROBLEM_TYPE): OpenApiResponse(Problem, _MEANINGS[status])
        for status in (*statuses, 503)
    }


def documented(view: _V) -> _V:
    job, noun = view.serializer_class, view.kind.value
    describe = extend_schema_view(
        create=extend_schema(
            summary=f"Submit a {noun}",
            request=view.input_serializer,
            parameters=[WaitQuery],
            responses={
                201: OpenApiResponse(job, "Stored and already finished."),
                202: OpenApiResponse(job, "Stored and on its way. Follow `Location`."),
                **problems(400, 404, 413, 415, 429),
            },
        ),
        retrieve=extend_schema(
            summary=f"Read a {noun}",
            parameters=[WaitQuery],
            responses={200: job, **problems(400, 404)},
        ),
        list=extend_schema(
            summary="List the public history, newest first",
            parameters=[view.list_query],
            responses={200: job, **problems(400)},
        ),
        stop=extend_schema(
            summary=f"Stop a {noun}",
            request=None,
            auth=_OWNER,
            responses={200: job, **problems(401, 403, 404)},
        ),
        destroy=extend_schema(
            summary=f"Delete a {noun}",
            auth=_OWNER,
            responses={204: None, **problems(401, 403, 404)},
        ),
    )
    return describe(view)
