"""Pages of an event's settings, below staff/<slug>/settings/."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
