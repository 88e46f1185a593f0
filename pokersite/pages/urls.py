from django.urls import path

from pokersite.pages import results, views

urlpatterns = [
    path("", views.home, name="home"),
    path("rules/", views.rules, name="rules"),
    path("jobs/<id>/stop/", results.stop, name="stop"),
    path("jobs/<id>/delete/", results.delete, name="delete"),
]
