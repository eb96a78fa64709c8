from django.urls import reverse
from django.utils.html import strip_tags

from tournament.storage.backups.automatic import catch_up
from tournament.storage.backups.folders import backups_folder, list_backups


def backups():
    return list_backups(backups_folder())


def reasons():
    return [backup.reason for backup in backups()]


def warning(client):
    return strip_tags(client.get(reverse("backup_warning")).text)


def warning_a_minute_later(client):
    catch_up()
    return warning(client)
