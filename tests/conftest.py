import os
import shutil

import pytest
from django.db import connection
from django.test import Client
from django.utils import translation
from hypothesis import HealthCheck, settings

from tests.factories import EventFactory, StaffFactory
from tournament.backups.automatic import wait_for_backups
from tournament.models import Role

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def in_english():
    """A request leaves its language active on the thread."""
    with translation.override("en"):
        yield


@pytest.fixture(autouse=True)
def no_backup_outlives_its_test():
    yield
    wait_for_backups()


@pytest.fixture
def event(db):
    return EventFactory()


def signed_in(role, username):
    client = Client()
    client.staff = StaffFactory(role=role, username=username)
    client.force_login(client.staff, "django.contrib.auth.backends.ModelBackend")
    return client


@pytest.fixture
def organiser(db):
    return signed_in(Role.ORGANISER, "Olga")


@pytest.fixture
def desk(db):
    return signed_in(Role.DESK, "Dorota")


@pytest.fixture
def door(db):
    return signed_in(Role.DOOR, "Wojtek")


@pytest.fixture(scope="session")
def chromium_path():
    names = (os.environ.get("CHROMIUM"), "chromium", "chromium-browser", "google-chrome")
    path = next((found for name in names if name and (found := shutil.which(name))), None)
    return path or pytest.skip("no Chromium on the PATH; install it, or name it in CHROMIUM")


def pytest_collection_modifyitems(config, items):
    other_database = "postgres_only" if connection.vendor == "sqlite" else "sqlite_only"
    config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker(other_database)])
    items[:] = [item for item in items if not item.get_closest_marker(other_database)]
