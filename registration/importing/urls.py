from django.urls import path

from registration.importing import views

urlpatterns = [
    path("", views.import_list, name="import"),
    path("template/", views.template, name="import_template"),
    path("export/", views.export, name="people_export"),
]
