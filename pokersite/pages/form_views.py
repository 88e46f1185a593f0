"""The views behind the forms."""

from contextlib import suppress
from http import HTTPStatus
from typing import Any

from django.forms import BooleanField, FileField
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.generic import TemplateView

from engine.errors import InputError
from pokersite.files.limits import TooLargeError
from pokersite.jobs.limits import LimitError
from pokersite.jobs.models import Job
from pokersite.jobs.waiters import wait_for_new
from pokersite.pages.forms import JobForm, plain
from pokersite.sharing.clients import Client

# Most answers take less than this, so their page is complete when it first appears.
PATIENCE_SECONDS = 0.5


class SubmitView(TemplateView):
    """The address may hold values to start from. A refused form keeps what was typed."""

    form_class: type[JobForm]

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return self.show(self.form_class(initial=self.initial_values()))

    def post(self, request: HttpRequest, **_: Any) -> HttpResponse:
        form = self.form_class(plain(request.POST), request.FILES)
        return self.send(form) if form.is_valid() else self.show(form)

    def send(self, form: JobForm) -> HttpResponse:
        """Store what a valid form asks for, and go to its page."""
        client = Client.of_browser(self.request)
        try:
            job = self.make(form, client)
        except InputError as error:
            form.add_mistakes(error.mistakes)
            too_large = isinstance(error, TooLargeError)
            return self.show(form, HTTPStatus.REQUEST_ENTITY_TOO_LARGE if too_large else None)
        except LimitError as limit:
            form.add_error(None, limit.detail)
            refusal = self.show(form, HTTPStatus.TOO_MANY_REQUESTS)
            refusal["Retry-After"] = limit.retry_after
            return refusal
        if isinstance(job, Job):
            with suppress(Job.DoesNotExist):
                wait_for_new(job, PATIENCE_SECONDS)
        response = redirect(job)
        client.remember(response)
        return response

    def make(self, form: JobForm, client: Client) -> Any:
        """The record for a valid form. May raise `InputError` or `LimitError`."""
        return client.once(lambda: form.submit(client))[0]

    def initial_values(self) -> dict[str, Any]:
        given = plain(self.request.GET)
        return {
            name: field.to_python(given[name]) if isinstance(field, BooleanField) else given[name]
            for name, field in self.form_class().fields.items()
            if name in given and not isinstance(field, FileField)
        }

    def show(self, form: JobForm, status: HTTPStatus | None = None) -> HttpResponse:
        return self.render_to_response(self.get_context_data(form=form), status=status)
