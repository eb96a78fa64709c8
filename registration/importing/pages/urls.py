from django.urls import path

from registration.importing.pages import export, views

urlpatterns = [
    path("staff/<slug:slug>/people/import/", views.import_list, name="import"),
    path("staff/<slug:slug>/people/import/template/", export.template, name="import_template"),
    path("staff/<slug:slug>/people/import/export/", export.export, name="people_export"),
]
