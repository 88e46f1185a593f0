"""The forms that start a game and play a turn."""

from typing import Any

from django import forms

from engine.cards import CELLS
from engine.squares.options import MOST_SEED
from pokersite.pages.forms import JobForm
from pokersite.pages.scoring import ScoringForm


class GameForm(ScoringForm, JobForm):
    folded = (*ScoringForm.folded, "seed", "title")

    seed = forms.IntegerField(
        min_value=0,
        max_value=MOST_SEED,
        required=False,
        widget=forms.TextInput({"inputmode": "numeric", "placeholder": "Random"}),
        help_text="The same number always deals the same cards.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["ace_low"].initial = True


class TurnForm(forms.Form):
    """One of its buttons gives `cell`, which counts from 0, and another `hint`."""

    turn = forms.IntegerField(min_value=1)
    cell = forms.IntegerField(min_value=0, max_value=CELLS - 1, required=False)
    hint = forms.BooleanField(required=False)

    def clean(self) -> None:
        if self.cleaned_data.get("cell") is None and not self.cleaned_data["hint"]:
            raise forms.ValidationError("Choose a square.")
