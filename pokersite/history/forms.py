"""The filters of the history."""

from typing import Any

from django import forms

from pokersite.history.paging import PLACE_PATTERN
from pokersite.problems import KINDS, verdicts
from pokersite.sharing.models import TITLE_LENGTH, Status
from pokersite.sharing.presentation import STATUS_BADGES, presentations


def _kinds() -> list[tuple[str, str]]:
    return [("", "Any"), *((kind, shown.plural) for kind, shown in presentations().items())]


class HistoryForm(forms.Form):
    """A value that is not valid filters nothing."""

    search = forms.CharField(
        label="Title", max_length=TITLE_LENGTH, required=False, widget=forms.SearchInput
    )
    kind = forms.ChoiceField(choices=_kinds, required=False)
    status = forms.ChoiceField(
        choices=[("", "Any"), *((status, STATUS_BADGES[status].text) for status in Status)],
        required=False,
    )
    verdict = forms.ChoiceField(choices=lambda: [("", "Any"), *verdicts().items()], required=False)
    before = forms.RegexField(PLACE_PATTERN, required=False)
    after = forms.RegexField(PLACE_PATTERN, required=False)

    @property
    def filters(self) -> list[forms.BoundField]:
        return [self[name] for name in ("kind", "status", "verdict", "search")]

    @property
    def chosen(self) -> dict[str, str]:
        values = ((field.name, self.cleaned_data.get(field.name)) for field in self.filters)
        return {name: value for name, value in values if value}

    def narrow(self, records: Any) -> Any:
        chosen = self.chosen
        # Where one kind alone has this verdict, leaving the kind out lets one index answer.
        judged = [name for name, kind in KINDS.items() if chosen.get("verdict") in kind.verdicts]
        if len(judged) == 1 and chosen.pop("kind", judged[0]) != judged[0]:
            return records.none()
        if "search" in chosen:
            records = records.titled(chosen.pop("search"))
        if "status" in chosen:
            records = records.seen_as(chosen.pop("status"))
        return records.filter(**chosen)
