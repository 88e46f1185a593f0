"""The admin pages of jobs: for looking, unlisting, stopping and deleting."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from pokersite.jobs.models import Job
from pokersite.jobs.tasks import handler_for
from pokersite.sharing.admin import OwnedAdmin

_OUTCOME = ("status", "result", "error", "created_at", "started_at", "finished_at", "losses")


@admin.register(Job)
class JobAdmin(OwnedAdmin):
    input_fields: tuple[str, ...] = ("input",)

    actions = ("stop", "unlist")

    def get_queryset(self, request: HttpRequest) -> Any:
        """A proxy model shows the kind that it is named for."""
        jobs = super().get_queryset(request).filter(parent=None)
        return jobs.filter(kind=self.opts.model_name) if self.opts.proxy else jobs

    def get_readonly_fields(self, request: HttpRequest, obj: Job | None = None) -> tuple[str, ...]:
        return (*self.input_fields, *_OUTCOME)

    @admin.action(description="Stop the selected jobs", permissions=["change"])
    def stop(self, request: HttpRequest, queryset: QuerySet[Job]) -> None:
        for job in queryset:
            handler_for(job).stop(job)
