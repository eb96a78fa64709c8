from django.urls import path

from registration.privacy import views

urlpatterns = [
    path("staff/<slug:slug>/people/<int:number>/erase/", views.erase_person, name="erase_person"),
    path("staff/<slug:slug>/people/<int:number>/erase-guardian/", views.erase_guardian, name="erase_guardian"),
    path("staff/<slug:slug>/settings/erasure/", views.erase_event, name="erasure"),
]
