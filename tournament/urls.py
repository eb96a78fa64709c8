from django.urls import include, path, re_path

from tournament.backups.first_run import restore_first
from tournament.views import accounts, events, phones, site, team

urlpatterns = [
    path("", events.events, name="events"),
    path("healthz", site.healthz, name="healthz"),
    re_path(r"^language/(?P<code>pl|en)/$", site.switch_language, name="language"),
    path("login/", accounts.SignInView.as_view(), name="login"),
    path("logout/", accounts.sign_out, name="logout"),
    path("join/<slug:token>/", accounts.join, name="join"),
    path("join/<slug:token>/restore/", restore_first, name="restore_first"),
    path("team/", team.team, name="team"),
    path("team/own-phone/", team.own_phone_link, name="own_phone_link"),
    path("team/<int:pk>/", team.member, name="member"),
    path("team/<int:pk>/invitation/", team.invitation, name="invitation"),
    path("team/<int:pk>/link/", team.new_link, name="new_link"),
    path("team/<int:pk>/remove/", team.remove, name="remove_volunteer"),
    path("phones/", phones.page, name="phones"),
    path("phones/panel/", phones.panel, name="phones_panel"),
    path("phones/switch/", phones.switch, name="switch_phones"),
    path("new/", events.new_event, name="new_event"),
    path("staff/<slug:slug>/settings/", events.details, name="details"),
    path("staff/<slug:slug>/settings/rules/", events.rules, name="rules"),
    path("staff/<slug:slug>/settings/archive/", events.archive, name="archive"),
    path("staff/<slug:slug>/settings/delete/", events.delete, name="delete_event"),
    path("guide/", include("tournament.guide.urls")),
    path("backups/", include("tournament.backups.urls")),
    path("", include("tournament.look.urls")),
    path("", include("registration.urls")),
    path("", include("games.urls")),
    path("", include("games.reporting.urls")),
    path("", include("standings.urls")),
]
