import gc
import os
import re
import shutil

import pytest
from django.contrib.contenttypes.management import create_contenttypes
from django.core.handlers.wsgi import WSGIHandler
from django.db import connection
from django.db.models.signals import post_migrate
from django.test import Client
from django.utils import translation
from hypothesis import HealthCheck, Phase, settings

from games.engine.simulation.estimate import estimate_length
from games.forecast import cache as forecast_cache
from tests.factories import EventFactory, StaffFactory
from tournament.models import Role
from tournament.server.frames import with_room_for_frames

# Shrinking a failed evening takes minutes, so it is done only where more examples are asked for.
_PHASES = tuple(Phase) if os.environ.get("TURNIEJ_EXAMPLES") else (Phase.explicit, Phase.generate)
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck, phases=_PHASES
)
settings.load_profile("seeded")
# The app uses neither, and Django would make them all again after each test that commits.
post_migrate.disconnect(create_contenttypes)
post_migrate.disconnect(dispatch_uid="django.contrib.auth.management.create_permissions")
# Waiting for the disk is left to real processes.
os.fsync = lambda descriptor: None
# As the real server has: for each phase of a test, and for each request to `live_server`.
with_room_for_frames(pytest.CallInfo.from_call.__func__)
with_room_for_frames(WSGIHandler.__call__)


@pytest.fixture(autouse=True)
def in_english():
    """A request leaves its language active on the thread."""
    with translation.override("en"):
        yield


@pytest.fixture(autouse=True)
def simulations(monkeypatch):
    """What pages had simulated: on the forecast thread, with few trials. `test_worker` starts the process."""
    scenarios = []
    monkeypatch.setattr(
        forecast_cache,
        "estimate_in_own_process",
        lambda scenario: scenarios.append(scenario) or estimate_length(scenario, patience=0),
    )
    return scenarios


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
    names = (os.environ.get("CHROMIUM"), "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    path = next((found for name in names if name and (found := shutil.which(name))), None)
    return path or pytest.skip("no Chromium on the PATH; install it, or name it in CHROMIUM")


# What could go otherwise on another database: races, migrations, the services, and one sweep of the addresses.
DEPENDS_ON_THE_DATABASE = re.compile(
    r"tests/(test_races|released/test_data|tournament/events/|games/services/|games/setup/test_games"
    r"|games/reporting/test_services|registration/(privacy/|test_categories_and_teams|test_lineups|test_seats|test_upgrading_wordings)"
    r"|registration/importing/matching/|standings/(copying|results)/|standings/seasons/test_(lifetime|people|privacy)"
    r"|test_every_address\.py::test_nonsense)"
)

# They start first, so that no worker is left alone with one at the end.
LONGEST = re.compile(r"test_accessibility\.py|test_phones_get_in|test_nonsense|test_any_evening\.py")


def is_slow(item):
    """It is one of the longest, opens a browser, or is in a module that starts real processes."""
    starts_processes = not {"serving", "turniej", "subprocess"}.isdisjoint(vars(item.module))
    return LONGEST.search(item.nodeid) or "chromium_path" in item.fixturenames or starts_processes


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the browser, real processes and the longest tests")
    parser.addoption("--database-tests", action="store_true", help="run only the tests that depend on the database")


def pytest_collection_modifyitems(config, items):
    def is_wanted(item):
        if item.get_closest_marker("postgres_only" if connection.vendor == "sqlite" else "sqlite_only"):
            return False
        if config.getoption("quick") and is_slow(item):
            return False
        depends = item.get_closest_marker("postgres_only") or DEPENDS_ON_THE_DATABASE.match(item.nodeid)
        return depends or not config.getoption("database_tests")

    config.hook.pytest_deselected(items=[item for item in items if not is_wanted(item)])
    items[:] = sorted(filter(is_wanted, items), key=lambda item: not LONGEST.search(item.nodeid))


def pytest_collection_finish():
    """What is loaded by now lives to the end, so the collector need not walk it."""
    gc.freeze()
    # Young garbage is cheapest to collect while the processor's cache still holds it, and little garbage is old.
    gc.set_threshold(2_000, 10, 200)
