from django.urls import path

from standings.paper import views

urlpatterns = [path("", views.index, name="paper"), path("consent/", views.consent_form, name="consent_form")]
