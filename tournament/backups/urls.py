from django.urls import path

from tournament.backups import views

urlpatterns = [
    path("", views.backups, name="backups"),
    path("now/", views.back_up_now, name="back_up_now"),
    path("deleted-events/remove/", views.remove_deleted_event, name="remove_deleted_event"),
    path("download/", views.download_fresh, name="download_fresh_backup"),
    path("download/<int:number>/", views.download, name="download_backup"),
    path("warning/", views.backup_warning, name="backup_warning"),
]
