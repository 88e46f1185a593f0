"""What the site's forms have in common."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django import forms
from django.conf import settings

from engine.errors import Mistake
from pokersite.jobs.clients import Client
from pokersite.jobs.models import TITLE_LENGTH, Job


def plain(data: Mapping[str, Any]) -> dict[str, str]:
    """A request's values without lone surrogates, which no page or database can hold."""
    return {name: value.encode(errors="replace").decode() for name, value in data.items()}


def cards_field(label: str, *, example: str, rows: int = 1, help_text: str = "") -> forms.CharField:
    """Text for the engine's parser, to which a space or a tab at either end can be a blank."""
    attrs = {
        "placeholder": example,
        "rows": rows,
        "spellcheck": "false",
        "autocapitalize": "off",
        "autocomplete": "off",
        "autocorrect": "off",
    }
    widget = forms.Textarea(attrs)
    return forms.CharField(
        label=label, help_text=help_text, required=False, strip=False, widget=widget
    )


class JobForm(forms.Form):
    title = forms.CharField(
        max_length=TITLE_LENGTH,
        required=False,
        widget=forms.TextInput({"placeholder": "Optional", "autocomplete": "off"}),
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


@dataclass(frozen=True)
class Reading:
    """What the card editor shows for the text in its boxes. `cards` is None if it cannot be shown.

    `text` holds any boxes that the editor should rewrite.
    """

    cards: Mapping[str, Sequence[str | None]] | None
    mistakes: Sequence[Mistake] = ()
    text: Mapping[str, str] = field(default_factory=dict)


class EditorForm(JobForm):
    """A form with a card editor."""

    @staticmethod
    def read(values: Mapping[str, str]) -> Reading:
        """Read a problem that may be unfinished. `values["changed"]` names the box just edited."""
        raise NotImplementedError
