"""The upload page, its reading of a file, and its samples."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST, require_safe

from engine import InputError
from pokersite.batches.forms import BatchForm
from pokersite.batches.items import ItemRow
from pokersite.files.limits import MAX_BYTES, MAX_ITEMS, megabytes
from pokersite.files.samples import SAMPLES
from pokersite.jobs.limits import LimitError
from pokersite.pages.form_views import SubmitView
from pokersite.pages.forms import plain


@require_POST
def read(request: HttpRequest) -> HttpResponse:
    """How the chosen files would be read, for the upload page to show. It stores nothing."""
    form = BatchForm(plain(request.POST), request.FILES)
    context: dict[str, Any] = {}
    try:
        if form.is_valid():
            batch, items = form.upload().preview()
            rows = list(map(ItemRow, items))
            context = {"batch": batch, "rows": rows, "roles": list(form.role_fields(batch))}
    except (InputError, LimitError) as error:
        context = {"refusal": str(error)}
    return render(request, "batches/reading.html", context)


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
