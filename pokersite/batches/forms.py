"""The upload form."""

from django import forms

from pokersite.batches.models import Batch
from pokersite.batches.uploads import submit_file
from pokersite.boards.forms import BoardOptionsForm
from pokersite.comparisons.forms import RulesForm
from pokersite.files.limits import MAX_BYTES, megabytes
from pokersite.pages.forms import JobForm
from pokersite.problems import batch_kinds
from pokersite.sharing.clients import Client


class BatchForm(BoardOptionsForm, RulesForm, JobForm):
    file = forms.FileField(
        widget=forms.FileInput({"data-most-bytes": MAX_BYTES, "data-most": megabytes(MAX_BYTES)}),
        error_messages={"required": "Choose a file to upload."},
    )
    kind = forms.ChoiceField(
        label="The file holds",
        choices=lambda: [
            ("", "Work it out from the file"),
            *((plural, plural.capitalize()) for plural in batch_kinds()),
        ],
        required=False,
    )

    def submit(self, client: Client) -> tuple[Batch, str]:
        return submit_file(
            self.cleaned_data["file"],
            client,
            kind=self.cleaned_data["kind"] or None,
            options=self.board_options() | self.comparison_options(),
            **self.job_fields(),
        )
