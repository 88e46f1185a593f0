"""What every kind of job tells about itself: on its page, in lists and when it is shared."""

import json
import shlex
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar, Generic, Literal, NamedTuple, TypeVar
from urllib.parse import urlencode

from django.urls import reverse
from django.utils.safestring import SafeString

from pokersite.jobs.models import Job, Status
from pokersite.pictures.previews import Preview

J = TypeVar("J", bound=Job)


class Badge(NamedTuple):
    """`tone` picks its colour and its icon."""

    text: str
    tone: Literal["plain", "good", "open", "bad"] = "plain"


class Resubmission(NamedTuple):
    """Values for a form, to open it with or to send at one tap."""

    form_name: str
    values: Mapping[str, Any]

    @property
    def action(self) -> str:
        return reverse(self.form_name)

    @property
    def fields(self) -> dict[str, str]:
        """As a browser would send them: a box that is not ticked is left out."""
        return {
            name: "on" if value is True else str(value)
            for name, value in self.values.items()
            if value is not False and value != ""
        }

    @property
    def url(self) -> str:
        return f"{self.action}?{urlencode(self.fields, safe='/')}"


STATUS_BADGES = {
    Status.QUEUED: Badge("Waiting", "open"),
    Status.RUNNING: Badge("Running", "open"),
    Status.DONE: Badge("Done", "good"),
    Status.FAILED: Badge("Failed", "bad"),
    Status.CANCELLED: Badge("Stopped"),
}


class Presentation(ABC, Generic[J]):
    noun: ClassVar[str]

    def __init__(self, job: J) -> None:
        self.job = job

    @property
    def title(self) -> str:
        return self.job.title or self.noun

    @property
    def badge(self) -> Badge:
        """The answer in a few words or, until there is one, the job's status."""
        return STATUS_BADGES[Status(self.job.status)]

    @property
    def headline(self) -> str:
        return self.badge.text

    @property
    @abstractmethod
    def rules(self) -> str:
        """In one short line."""

    @property
    @abstractmethod
    def thumbnail(self) -> SafeString: ...

    @abstractmethod
    def text_lines(self) -> list[str]:
        """The problem and its answer, as plain text."""

    @abstractmethod
    def curl_arguments(self) -> list[str]:
        """What makes the API do the same job, as lines of a shell command."""

    @abstractmethod
    def draw(self, preview: Preview) -> None: ...

    def resubmission(self, form_name: str, values: Mapping[str, Any]) -> Resubmission:
        """A copy of an unlisted job is unlisted too."""
        return Resubmission(
            form_name, {**values, "title": self.job.title, "unlisted": not self.job.listed}
        )

    def json_arguments(self, problem: Mapping[str, Any]) -> list[str]:
        body = json.dumps({**problem, **({} if self.job.listed else {"listed": False})})
        return ["-H 'Content-Type: application/json'", f"-d {shlex.quote(body)}"]
