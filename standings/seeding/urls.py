from django.urls import path

from standings.seeding import views

urlpatterns = [path("staff/<slug:slug>/settings/games/<int:pk>/seeded/", views.seeded, name="seeded")]
