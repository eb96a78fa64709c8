from datetime import timedelta

from django.urls import reverse
from django.utils import timezone
from django.utils.html import strip_tags

from tournament.backups.automatic import wait_for_backups
from tournament.backups.folders import list_backups
from tournament.backups.state import backups_folder, update_state


def backups():
    wait_for_backups()
    return list_backups(backups_folder())


def reasons():
    return [backup.reason for backup in backups()]


def warning(client):
    return strip_tags(client.get(reverse("backup_warning")).text)


def warning_a_minute_later(client):
    update_state(tried_at=timezone.now() - timedelta(minutes=1))
    warning(client)
    wait_for_backups()
    return warning(client)
