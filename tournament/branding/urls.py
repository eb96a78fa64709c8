from django.urls import path, re_path

from tournament.branding import views

urlpatterns = [
    path("staff/<slug:slug>/settings/branding/", views.branding_settings, name="branding"),
    path("staff/<slug:slug>/settings/branding/move/", views.move_logo, name="move_logo"),
    path("staff/<slug:slug>/settings/branding/remove/", views.remove_picture, name="remove_picture"),
    re_path(r"^look/(?P<file_name>[0-9a-f]{64}\.(?:png|jpeg))$", views.picture, name="branding_picture"),
]
