from django.urls import path

from pokersite.history import views

urlpatterns = [path("history/", views.history, name="history")]
