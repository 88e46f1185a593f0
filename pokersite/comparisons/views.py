"""The comparison form."""

from pokersite.comparisons.forms import ComparisonForm
from pokersite.pages.editor import EditorView


class NewComparisonView(EditorView):
    form_class = ComparisonForm
    template_name = "comparisons/form.html"
