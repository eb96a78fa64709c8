from django.urls import include, path

urlpatterns = [path("staff/<slug:slug>/paper/", include("standings.paper.urls"))]
