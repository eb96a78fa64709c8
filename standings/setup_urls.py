"""Pages of an event's settings, below staff/<slug>/settings/."""

from django.urls import path

from standings.views import copying

urlpatterns = [path("copy/", copying.copy, name="copy_event")]
