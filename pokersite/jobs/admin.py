"""The admin pages of jobs: for looking, unlisting, stopping and deleting."""

from typing import TYPE_CHECKING, Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from pokersite.jobs.models import Job
from pokersite.jobs.tasks import handler_for

_Base = admin.ModelAdmin[Any] if TYPE_CHECKING else admin.ModelAdmin

_OUTCOME = ("status", "result", "error", "created_at", "started_at", "finished_at", "losses")


@admin.register(Job)
class JobAdmin(_Base):  # type: ignore[misc, valid-type]
    input_fields: tuple[str, ...] = ("input",)

    list_display: tuple[str, ...] = ("id", "kind", "title", "status", "listed", "created_at")
    list_filter = ("status", "listed")
    search_fields = ("id__exact", "title")
    show_full_result_count = False
    actions = ("stop", "unlist")

    def get_queryset(self, request: HttpRequest) -> Any:
        """A proxy model shows the kind that it is named for."""
        jobs = super().get_queryset(request).filter(parent=None)
        return jobs.filter(kind=self.opts.model_name) if self.opts.proxy else jobs

    def get_fields(self, request: HttpRequest, obj: Job | None = None) -> tuple[str, ...]:
        return ("title", "listed", *self.get_readonly_fields(request, obj))

    def get_readonly_fields(self, request: HttpRequest, obj: Job | None = None) -> tuple[str, ...]:
        return (*self.input_fields, *_OUTCOME)

    def view_on_site(self, job: Job) -> str:
        return job.get_absolute_url()

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Job, form: Any, change: bool) -> None:
        """Saving the whole row could undo what a worker has written since it was read."""
        obj.save(update_fields=["title", "folded_title", "listed"])

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> tuple[Any, Any, Any, Any]:
        """Name the jobs alone, not the 50,000 items that one of them may hold."""
        return [str(job) for job in objs], {}, set(), []

    def delete_model(self, request: HttpRequest, obj: Job) -> None:
        obj.discard()

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Job]) -> None:
        for job in queryset:
            job.discard()

    @admin.action(description="Stop the selected jobs", permissions=["change"])
    def stop(self, request: HttpRequest, queryset: QuerySet[Job]) -> None:
        for job in queryset:
            handler_for(job).stop(job)

    @admin.action(description="Take the selected jobs out of the history", permissions=["change"])
    def unlist(self, request: HttpRequest, queryset: QuerySet[Job]) -> None:
        queryset.update(listed=False)
