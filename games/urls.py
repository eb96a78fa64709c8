from django.urls import include, path

urlpatterns = [path("staff/<slug:slug>/forecast/", include("games.forecast.urls"))]
