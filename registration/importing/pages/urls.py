from django.urls import path

from registration.importing.pages import views

urlpatterns = [
    path("staff/<slug:slug>/people/import/", views.import_list, name="import"),
    path("staff/<slug:slug>/people/import/template/", views.template, name="import_template"),
    path("staff/<slug:slug>/people/import/export/", views.export, name="people_export"),
]
