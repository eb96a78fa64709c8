from django.urls import include, path

from games.reporting import board_views, staff_views

_staff = [
    path("settings/reporting/", staff_views.reporting_settings, name="reporting_settings"),
    path("codes/", staff_views.reporting_codes, name="reporting_codes"),
    path("codes/renew/", staff_views.renew_codes, name="renew_codes"),
    path("codes/printed/", staff_views.codes_printed, name="codes_printed"),
    path("desk/reports/accept/", staff_views.accept_report, name="accept_report"),
    path("desk/reports/accept-all/", staff_views.accept_reports, name="accept_reports"),
    path("desk/reports/dismiss/", staff_views.dismiss_reports, name="dismiss_reports"),
]
urlpatterns = [
    path("staff/<slug:slug>/", include(_staff)),
    path("table/<slug:secret>/", board_views.table, name="table"),
    path(
        "table/<slug:secret>/<int:game>/<int:board>/<int:match>/<slug:seal>/",
        board_views.table_match,
        name="table_match",
    ),
]
