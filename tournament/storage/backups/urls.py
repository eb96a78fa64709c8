from django.urls import path

from tournament.storage.backups import views

urlpatterns = [
    path("backups/", views.backups, name="backups"),
    path("backups/now/", views.back_up_now, name="back_up_now"),
    path("backups/deleted-events/remove/", views.remove_deleted_event, name="remove_deleted_event"),
    path("backups/download/", views.download_fresh, name="download_fresh_backup"),
    path("backups/download/<int:number>/", views.download, name="download_backup"),
    path("backups/warning/", views.backup_warning, name="backup_warning"),
]
