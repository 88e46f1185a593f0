"""The upload form."""

from django import forms

from pokersite.batches.models import Batch, ItemKind
from pokersite.batches.uploads import submit_file
from pokersite.boards.forms import BoardOptionsForm
from pokersite.comparisons.forms import RulesForm
from pokersite.files.limits import MAX_BYTES, megabytes
from pokersite.jobs.clients import Client
from pokersite.pages.forms import JobForm


class BatchForm(BoardOptionsForm, RulesForm, JobForm):
    file = forms.FileField(
        widget=forms.FileInput({"data-most-bytes": MAX_BYTES, "data-most": megabytes(MAX_BYTES)}),
        error_messages={"required": "Choose a file to upload."},
    )
    kind = forms.ChoiceField(
        label="The file holds",
        choices=[
            ("", "Work it out from the file"),
            (ItemKind.BOARDS, "Boards"),
            (ItemKind.COMPARISONS, "Pairs of hands"),
        ],
        required=False,
    )

    def submit(self, client: Client) -> Batch:
        batch, _ = submit_file(
            self.cleaned_data["file"],
            client,
            kind=self.cleaned_data["kind"] or None,
            options=self.board_options() | self.comparison_options(),
            **self.job_fields(),
        )
        return batch
