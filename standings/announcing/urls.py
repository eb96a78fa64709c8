from django.urls import path

from standings.announcing import views

urlpatterns = [
    path("staff/<slug:slug>/printouts/poster/", views.poster, name="poster"),
    path("staff/<slug:slug>/invitation/", views.post, name="invitation"),
    path("staff/<slug:slug>/invitation/picture.png", views.picture, name="invitation_picture"),
]
