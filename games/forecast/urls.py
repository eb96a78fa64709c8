from django.urls import path

from games.forecast import views

urlpatterns = [
    path("staff/<slug:slug>/forecast/", views.page, name="forecast"),
    path("staff/<slug:slug>/forecast/line/", views.line, name="forecast_line"),
]
