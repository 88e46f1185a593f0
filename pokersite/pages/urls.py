from django.urls import path
from django.views.generic import RedirectView

from pokersite.pages import results, views

urlpatterns = [
    path("", views.home, name="home"),
    path("favicon.ico", RedirectView.as_view(url="/static/img/icon.svg")),
    path("rules/", views.rules, name="rules"),
    path("jobs/<id>/stop/", results.stop, name="stop"),
    path("jobs/<id>/delete/", results.delete, name="delete"),
]
