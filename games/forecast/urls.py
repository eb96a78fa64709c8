from django.urls import path

from games.forecast import views

urlpatterns = [path("", views.page, name="forecast"), path("line/", views.line, name="forecast_line")]
