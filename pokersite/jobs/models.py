"""The one table of jobs, which is also the queue, and the records that support it."""

import logging
import secrets
from base64 import b32encode
from typing import Any, Self, TypeVar

from django.db import models, transaction
from django.db.models import Q
from django.urls import reverse

from pokersite.jobs.fields import DocumentField

logger = logging.getLogger(__name__)

ID_PATTERN = "[a-z2-7]{16}"
TITLE_LENGTH = 120
_FEW = 500


def new_id() -> str:
    """80 random bits, in characters that no chat program or shell treats specially."""
    return b32encode(secrets.token_bytes(10)).decode().lower()


class Kind(models.TextChoices):
    BOARD = "board"
    COMPARISON = "comparison"
    BATCH = "batch"
    CHUNK = "chunk"


class Status(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


UNFINISHED = (Status.QUEUED, Status.RUNNING)


class Verdict(models.TextChoices):
    USER1 = "user1", "Player 1 wins"
    USER2 = "user2", "Player 2 wins"
    TIE = "tie", "Tie"
    UNKNOWN = "unknown", "Still open"


class Lane(models.TextChoices):
    """Work starts in the quick lane. The slow lane may never fill all of a worker's slots."""

    QUICK = "quick"
    SLOW = "slow"


_J = TypeVar("_J", bound="Job", covariant=True)


class JobQuerySet(models.QuerySet[_J]):
    def listed(self) -> Self:
        return self.filter(listed=True)

    def of_browser(self, browser_hash: str | None) -> Self:
        """What one browser submitted, unlisted jobs included."""
        return self.filter(browser_hash=browser_hash) if browser_hash else self.none()

    def titled(self, text: str) -> Self:
        return self.filter(folded_title__contains=text.casefold())

    def scoring_at_least(self, score: int) -> Self:
        """Few matches are quickest to find by score and many by age, so look which case this is."""
        matches = Job.objects.listed().filter(score__gte=score).order_by("score")
        numbers = list(matches.values_list("number", flat=True)[:_FEW])
        if len(numbers) < _FEW:
            return self.filter(number__in=numbers)
        return self.alias(unindexed=models.F("score") + 0).filter(unindexed__gte=score)

    def unfinished(self) -> Self:
        return self.filter(status__in=UNFINISHED)

    def waiting(self) -> Self:
        """Jobs that a worker could claim: new ones, and started ones that nobody holds."""
        return self.filter(lane__isnull=False, lease__isnull=True)


class Job(models.Model):
    """Each kind adds its input in a table of its own, by inheriting from this one."""

    number = models.BigAutoField(primary_key=True)
    id = models.CharField(max_length=16, unique=True, default=new_id, editable=False)
    kind = models.CharField(max_length=16, choices=Kind.choices, editable=False)
    parent = models.ForeignKey("self", models.CASCADE, null=True, related_name="children")
    title = models.CharField(max_length=TITLE_LENGTH, blank=True)
    listed = models.BooleanField(default=False)

    status = models.CharField(max_length=16, choices=Status.choices, default=Status.QUEUED)
    result = DocumentField(null=True)
    error = DocumentField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    # Copies for filters to use. SQLite ignores the case of ASCII letters only.
    folded_title = models.TextField(default="", editable=False)
    score = models.IntegerField(null=True)
    verdict = models.CharField(max_length=8, choices=Verdict.choices, null=True)

    owner_hash = models.CharField(max_length=64, default="")
    browser_hash = models.CharField(max_length=64, null=True)

    # The queue. A finished job has NULL in these, which keeps it out of their indexes.
    client = models.CharField(max_length=64, null=True)
    lane = models.CharField(max_length=8, choices=Lane.choices, null=True)
    turn = models.FloatField(null=True)
    lease = models.CharField(max_length=16, null=True)
    lease_expires_at = models.DateTimeField(null=True)
    slow_slot = models.CharField(max_length=64, null=True)

    losses = models.PositiveSmallIntegerField(default=0, help_text="Workers lost while running it")
    stop_requested = models.BooleanField(default=False)

    objects = JobQuerySet.as_manager()

    class Meta:
        ordering = ["-number"]
        indexes = [
            *(
                models.Index(fields=fields, name=f"job_listed_{name}", condition=Q(listed=True))
                for name, fields in {
                    "all": ["number"],
                    "kind": ["kind", "number"],
                    "status": ["status", "number"],
                    "kind_status": ["kind", "status", "number"],
                    "verdict": ["verdict", "status", "number"],
                    "verdict_all": ["verdict", "number"],
                    "score": ["score"],
                }.items()
            ),
            *(
                models.Index(
                    fields=fields,
                    name=f"job_{fields[0]}",
                    condition=Q(**{f"{fields[0]}__isnull": False}),
                )
                for fields in (
                    ["browser_hash", "number"],
                    ["client", "lane", "turn"],
                    ["lane", "turn", "number"],
                    ["lease_expires_at"],
                )
            ),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["slow_slot"], name="job_slow_slot", condition=Q(slow_slot__isnull=False)
            )
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.id}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.folded_title = self.title.casefold()
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        """The share link."""
        return reverse(self.kind, kwargs={"id": self.id})

    def discard(self) -> None:
        """Delete it, in any state. A worker that holds it finds its lease gone, and drops it."""
        with transaction.atomic():
            # Whoever writes to a job's children locks the job first, so this cannot deadlock.
            for row in Job.objects.select_for_update().filter(number=self.number):
                row.delete()
        logger.info("%s deleted", self)

    @property
    def is_finished(self) -> bool:
        return self.status not in UNFINISHED


class Allowance(models.Model):
    """How much of its rate limit a client has used, where every web process can see it."""

    client = models.CharField(max_length=64, primary_key=True)
    used = models.PositiveIntegerField(default=0)
    resets_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.client


class Worker(models.Model):
    """A sign of life, which each worker renews whenever it sweeps."""

    name = models.CharField(max_length=16, primary_key=True)
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name
