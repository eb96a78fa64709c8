"""A feature with more than a page or two lists its addresses in its own folder."""

from django.urls import include, path, re_path

from tournament.guide.views import guide
from tournament.web import views

urlpatterns = [
    path("healthz", views.healthz, name="healthz"),
    re_path(r"^language/(?P<code>pl|en)/$", views.switch_language, name="language"),
    path("guide/", guide, name="guide"),
    path("guide/<str:name>/", guide, name="guide_page"),
    path("", include("tournament.branding.urls")),
    path("", include("tournament.events.urls")),
    path("", include("tournament.lan.urls")),
    path("", include("tournament.staff.urls")),
    path("", include("tournament.storage.backups.urls")),
    path("", include("registration.urls")),
    path("", include("registration.importing.pages.urls")),
    path("", include("games.desk.urls")),
    path("", include("games.forecast.urls")),
    path("", include("games.reporting.urls")),
    path("", include("games.setup.urls")),
    path("", include("standings.announcing.urls")),
    path("", include("standings.copying.urls")),
    path("", include("standings.decisions.urls")),
    path("", include("standings.history.urls")),
    path("", include("standings.overview.urls")),
    path("", include("standings.printouts.urls")),
    path("", include("standings.prizes.urls")),
    path("", include("standings.publishing.urls")),
    path("", include("standings.results.urls")),
    path("", include("standings.screens.urls")),
    path("", include("standings.seasons.urls")),
    path("", include("standings.seeding.urls")),
]
