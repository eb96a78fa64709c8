from django.urls import path, re_path

from tournament.branding import views

urlpatterns = [
    path("staff/<slug:slug>/settings/look/", views.look_settings, name="look"),
    path("staff/<slug:slug>/settings/look/move/", views.move_logo, name="move_logo"),
    path("staff/<slug:slug>/settings/look/remove/", views.remove_picture, name="remove_picture"),
    re_path(r"^look/(?P<file_name>[0-9a-f]{64}\.(?:png|jpeg))$", views.picture, name="look_picture"),
]
