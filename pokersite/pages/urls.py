from django.urls import path
from django.views.generic import RedirectView

from pokersite.pages import views

urlpatterns = [
    path("", views.home, name="home"),
    path("favicon.ico", RedirectView.as_view(url="/static/img/icon.svg")),
    path("rules/", views.rules, name="rules"),
    path("jobs/<id>/stop/", views.stop, name="stop"),
]
