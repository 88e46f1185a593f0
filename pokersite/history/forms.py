"""The filters of the history."""

from django import forms

from pokersite.jobs.models import TITLE_LENGTH, Job, JobQuerySet, Kind, Status, Verdict
from pokersite.pages.presenting import STATUS_BADGES

_LARGEST_NUMBER = 2**63 - 1


class HistoryForm(forms.Form):
    """A value that is not valid filters nothing."""

    search = forms.CharField(
        label="Title", max_length=TITLE_LENGTH, required=False, widget=forms.SearchInput
    )
    kind = forms.ChoiceField(
        choices=[
            ("", "Any"),
            (Kind.BOARD, "Boards"),
            (Kind.COMPARISON, "Comparisons"),
            (Kind.BATCH, "Batches"),
        ],
        required=False,
    )
    status = forms.ChoiceField(
        choices=[("", "Any"), *((status, STATUS_BADGES[status].text) for status in Status)],
        required=False,
    )
    verdict = forms.ChoiceField(choices=[("", "Any"), *Verdict.choices], required=False)
    before = forms.IntegerField(min_value=0, max_value=_LARGEST_NUMBER, required=False)
    after = forms.IntegerField(min_value=0, max_value=_LARGEST_NUMBER, required=False)

    @property
    def filters(self) -> list[forms.BoundField]:
        return [self[name] for name in ("kind", "status", "verdict", "search")]

    @property
    def chosen(self) -> dict[str, str]:
        values = ((field.name, self.cleaned_data.get(field.name)) for field in self.filters)
        return {name: value for name, value in values if value}

    def narrow(self, jobs: JobQuerySet[Job]) -> JobQuerySet[Job]:
        chosen = self.chosen
        # Only comparisons have a verdict. Saying so here lets one index answer every filter.
        if "verdict" in chosen and chosen.pop("kind", Kind.COMPARISON) != Kind.COMPARISON:
            return jobs.none()
        if "search" in chosen:
            jobs = jobs.titled(chosen.pop("search"))
        return jobs.filter(**chosen)
