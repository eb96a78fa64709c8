from django.urls import path

from standings.history import views

urlpatterns = [path("staff/<slug:slug>/history/", views.history, name="history")]
