from django.urls import path

from tournament.events import views

urlpatterns = [
    path("", views.events, name="events"),
    path("new/", views.new_event, name="new_event"),
    path("staff/<slug:slug>/settings/", views.settings_page, {"page": "details"}, name="details"),
    path("staff/<slug:slug>/settings/sign-ups/", views.settings_page, {"page": "signups"}, name="signup_settings"),
    path("staff/<slug:slug>/settings/public/", views.settings_page, {"page": "public_pages"}, name="public_settings"),
    path("staff/<slug:slug>/settings/archive/", views.archive, name="archive"),
    path("staff/<slug:slug>/settings/delete/", views.delete, name="delete_event"),
]
