from django.urls import include, path

urlpatterns = [path("staff/<slug:slug>/people/import/", include("registration.importing.urls"))]
