"""The upload page, its samples and a batch's share link."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from pokersite.batches.forms import BatchForm
from pokersite.batches.listing import page_of_items
from pokersite.batches.models import Batch
from pokersite.batches.presentation import BatchPresentation
from pokersite.files.limits import MAX_BYTES, MAX_ITEMS, megabytes
from pokersite.files.samples import SAMPLES
from pokersite.pages.form_views import SubmitView
from pokersite.pages.results import check_id, preview_image, result_page


class NewBatchView(SubmitView):
    form_class = BatchForm
    template_name = "batches/form.html"
    extra_context = {
        "samples": SAMPLES,
        "most_size": megabytes(MAX_BYTES),
        "most_items": MAX_ITEMS,
    }


@require_safe
def sample(request: HttpRequest, filename: str) -> HttpResponse:
    for each in SAMPLES:
        if each.filename == filename:
            headers = {"Content-Disposition": content_disposition_header(True, filename)}
            return HttpResponse(each.content(), content_type=each.content_type, headers=headers)
    raise Http404


@require_safe
def result(request: HttpRequest, id: str) -> HttpResponse:
    shown = _find(id)
    only_faults = request.GET.get("show") == "faults"
    page, rows = page_of_items(shown.job, request.GET.get("page"), only_faults=only_faults)
    return result_page(
        request, shown, "batches/result.html", page=page, rows=rows, only_faults=only_faults
    )


@require_safe
def preview(request: HttpRequest, id: str) -> HttpResponse:
    return preview_image(_find(id))


def _find(id: str) -> BatchPresentation:
    check_id(id)
    return BatchPresentation(get_object_or_404(Batch, id=id))
