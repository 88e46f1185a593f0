from typing import cast

from django.db import models
from django.urls import reverse

from pokersite.jobs.fields import DocumentField
from pokersite.jobs.models import Job, Kind, Status, new_id

INVALID_INPUT = "invalid_input"


class ItemKind(models.TextChoices):
    BOARDS = "boards"
    COMPARISONS = "comparisons"


class Batch(Job):
    """An uploaded file. Workers run its chunks, and the last of these writes the summary."""

    job = models.OneToOneField(Job, models.CASCADE, parent_link=True, related_name="as_batch")
    item_kind = models.CharField(max_length=16, choices=ItemKind.choices)
    options = DocumentField(help_text="The defaults that were given for its items")
    shared_rules = DocumentField(null=True, help_text="Where every valid item has the same")
    extra_columns = DocumentField()
    total = models.PositiveIntegerField()
    finished = models.PositiveIntegerField(default=0, help_text="Invalid items count as finished")
    invalid = models.PositiveIntegerField(default=0)
    seconds_left = models.FloatField(help_text="Of the search time that all its items share")

    class Meta:
        ordering = ["-number"]
        verbose_name_plural = "batches"

    @property
    def progress(self) -> dict[str, int]:
        return {"total": self.total, "finished": self.finished, "invalid": self.invalid}


class Chunk(Job):
    """The items of a batch from `start` up to `end`. Each turn of a worker moves `start` on."""

    job = models.OneToOneField(Job, models.CASCADE, parent_link=True, related_name="as_chunk")
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"{self.parent} chunk {self.id}"

    @property
    def batch_number(self) -> int:
        return cast(int, self.parent_id)


class Item(models.Model):
    """One problem of a batch. It is no job, so it costs one row and appears in no history."""

    number = models.BigAutoField(primary_key=True)
    id = models.CharField(max_length=16, unique=True, default=new_id)
    batch = models.ForeignKey(Batch, models.CASCADE, related_name="items", db_index=False)
    position = models.PositiveIntegerField(help_text="Counts the batch's items from 0")
    line = models.PositiveIntegerField()
    input = DocumentField()
    extra = DocumentField()
    status = models.CharField(max_length=16, choices=Status.choices, default=Status.QUEUED)
    result = DocumentField(null=True)
    error = DocumentField(null=True)

    # Copies from `result`, for the summary to group by.
    score = models.IntegerField(null=True)
    submitted_score = models.IntegerField(null=True)
    proven = models.BooleanField(null=True)
    verdict = models.CharField(max_length=8, null=True)

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["batch", "position"], name="item_position")]

    def __str__(self) -> str:
        return f"line {self.line}"

    @property
    def kind(self) -> Kind:
        return Kind.BOARD if self.batch.item_kind == ItemKind.BOARDS else Kind.COMPARISON

    @property
    def is_invalid(self) -> bool:
        return self.error is not None and self.error["code"] == INVALID_INPUT

    @property
    def share_path(self) -> str | None:
        """Its own result page, whose address does not give the rest of the batch away."""
        return None if self.is_invalid else reverse(self.kind, kwargs={"id": self.id})
