from django.urls import path

from standings.copying import views

urlpatterns = [path("staff/<slug:slug>/settings/copy/", views.copy, name="copy_event")]
