from django.urls import path

from pokersite.comparisons import views
from pokersite.comparisons.forms import ComparisonForm
from pokersite.pages.editor import ReadView

urlpatterns = [
    path("comparisons/new/", views.NewComparisonView.as_view(), name="new-comparison"),
    path("comparisons/read/", ReadView.as_view(form_class=ComparisonForm), name="read-comparison"),
]
