"""The upload page and its samples."""

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from pokersite.batches.forms import BatchForm
from pokersite.files.limits import MAX_BYTES, MAX_ITEMS, megabytes
from pokersite.files.samples import SAMPLES
from pokersite.pages.form_views import SubmitView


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
