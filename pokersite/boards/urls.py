from django.urls import path

from pokersite.boards import views
from pokersite.boards.forms import BoardForm
from pokersite.pages.editor import ReadView

urlpatterns = [
    path("boards/new/", views.NewBoardView.as_view(), name="new-board"),
    path("boards/read/", ReadView.as_view(form_class=BoardForm), name="read-board"),
]
