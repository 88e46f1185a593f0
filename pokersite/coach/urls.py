from django.urls import path

from pokersite.coach import views
from pokersite.coach.forms import AdviceForm, ReviewForm
from pokersite.pages.editor import ReadView

urlpatterns = [
    path("advice/new/", views.NewAdviceView.as_view(), name="new-advice"),
    path("advice/read/", ReadView.as_view(form_class=AdviceForm), name="read-advice"),
    path("advice/look/", views.look, name="look-advice"),
    path("reviews/new/", views.NewReviewView.as_view(), name="new-review"),
    path("reviews/read/", ReadView.as_view(form_class=ReviewForm), name="read-review"),
]
