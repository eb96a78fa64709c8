from django.urls import path

from standings.announcing import rulebook, views

urlpatterns = [
    path("staff/<slug:slug>/printouts/poster/", views.poster, name="poster"),
    path("staff/<slug:slug>/invitation/", views.post, name="invitation_post"),
    path("staff/<slug:slug>/invitation/picture.png", views.picture, name="invitation_picture"),
    path("staff/<slug:slug>/settings/rulebook/draft/", rulebook.draft_rulebook, name="draft_rulebook"),
]
