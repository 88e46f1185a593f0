"""What the site's forms have in common."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.conf import settings

from engine.errors import Mistake
from pokersite.jobs.clients import Client
from pokersite.jobs.models import TITLE_LENGTH, Job


def plain(data: Mapping[str, Any]) -> dict[str, str]:
    """A request's values without lone surrogates, which no page or database can hold."""
    return {name: value.encode(errors="replace").decode() for name, value in data.items()}


class JobForm(forms.Form):
    title = forms.CharField(
        max_length=TITLE_LENGTH,
        required=False,
        widget=forms.TextInput(
            {
                "placeholder": "Optional",
            }
        ),
    )
    unlisted = forms.BooleanField(
        required=False,
        initial=lambda: not settings.LISTED_BY_DEFAULT,
        help_text="Unless you tick this, the result will be public in the history.",
    )

    def submit(self, client: Client) -> Job:
        """Queue what this valid form asks for. May raise `InputError` or `LimitError`."""
        raise NotImplementedError

    def job_fields(self) -> dict[str, Any]:
        return {"title": self.cleaned_data["title"], "listed": not self.cleaned_data["unlisted"]}

    def add_mistakes(self, mistakes: Iterable[Mistake]) -> None:
        for mistake in mistakes:
            self.add_error(mistake.field if mistake.field in self.fields else None, mistake.detail)
