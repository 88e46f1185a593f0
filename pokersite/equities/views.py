"""The table of seats, and the reader behind its grid of hands."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from engine.notation import RANGE_GRID, Report, read_range
from pokersite.equities.forms import EquityForm
from pokersite.pages.editor import EditorView
from pokersite.pages.forms import plain


class NewEquityView(EditorView):
    form_class = EquityForm
    template_name = "equities/form.html"
    extra_context = {"range_grid": RANGE_GRID}


@require_POST
def read_cells(request: HttpRequest) -> HttpResponse:
    """A range's shortest text and its cells, or else its mistakes. It stores nothing."""
    text, report = plain(request.POST).get("range", ""), Report()
    is_readable = text.strip() and report.text_or_list(text, "range")
    hands = read_range(text, "range", "this seat", report) if is_readable else None
    answer = {"text": hands.text, "cells": hands.cells} if hands else {"text": "", "cells": {}}
    return JsonResponse(answer | {"mistakes": [mistake.detail for mistake in report.mistakes]})
