"""Everyone's listed results, or all of this browser's."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from pokersite.batches.presentation import BatchPresentation
from pokersite.boards.presentation import BoardPresentation
from pokersite.comparisons.presentation import ComparisonPresentation
from pokersite.history.forms import HistoryForm
from pokersite.history.paging import page_of
from pokersite.jobs.clients import Client
from pokersite.jobs.models import Job, Kind
from pokersite.pages.forms import plain
from pokersite.pages.presenting import Presentation


@require_safe
@cache_control(private=True, no_cache=True)
def history(request: HttpRequest) -> HttpResponse:
    client = Client.of_browser(request)
    mine = request.GET.get("who") == "mine"
    form = HistoryForm(plain(request.GET))
    form.full_clean()
    jobs = Job.objects.of_browser(client.browser_hash) if mine else Job.objects.listed()
    page = page_of(
        form.narrow(jobs),
        before=form.cleaned_data.get("before"),
        after=form.cleaned_data.get("after"),
    )
    shown = Job.objects.filter(number__in=page.numbers)
    shown = shown.select_related("as_board", "as_comparison", "as_batch")
    context = {
        "form": form,
        "mine": mine,
        "page": page,
        "entries": [(_present(job), client.owns(job)) for job in shown],
    }
    return render(request, "history/history.html", context)


def _present(job: Job) -> Presentation[Any]:
    if job.kind == Kind.BOARD:
        return BoardPresentation(job.as_board)
    if job.kind == Kind.COMPARISON:
        return ComparisonPresentation(job.as_comparison)
    return BatchPresentation(job.as_batch)
