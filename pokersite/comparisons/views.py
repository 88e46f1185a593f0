"""The comparison form and a comparison's share link."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from pokersite.comparisons.forms import ComparisonForm
from pokersite.comparisons.models import Comparison
from pokersite.comparisons.presentation import ComparisonPresentation
from pokersite.pages.editor import EditorView
from pokersite.pages.results import preview_image, result_page

Finder = Callable[[type[Comparison], str], Comparison]


class NewComparisonView(EditorView):
    form_class = ComparisonForm
    template_name = "comparisons/form.html"


@require_safe
def result(request: HttpRequest, id: str, find: Finder) -> HttpResponse:
    shown = ComparisonPresentation(find(Comparison, id))
    return result_page(request, shown, "comparisons/result.html")


@require_safe
def preview(request: HttpRequest, id: str, find: Finder) -> HttpResponse:
    return preview_image(ComparisonPresentation(find(Comparison, id)))
