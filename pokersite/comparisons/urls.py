from django.urls import path

from pokersite.comparisons import views
from pokersite.comparisons.forms import ComparisonForm
from pokersite.pages.editor import ReadView

urlpatterns = [
    path("comparisons/new/", views.NewComparisonView.as_view(), name="new-comparison"),
    path("comparisons/read/", ReadView.as_view(form_class=ComparisonForm), name="read-comparison"),
]

# These are included with `find`, which knows the items of batches too.
share_patterns = [
    path("c/<id>/", views.result, name="comparison"),
    path("c/<id>/preview.png", views.preview),
]
