import gc
import re
from datetime import timedelta
from importlib.util import find_spec
from logging import LogRecord
from pathlib import Path
from urllib.parse import urlsplit

import environ
import fontpkg
from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port

from tournament.limits import MAX_PEOPLE, MEGABYTE
from tournament.server.code_digest import code_digest
from tournament.storage.data_folder import DATABASE_FILE, data_folder, read_secret_key

env = environ.Env()
# Starting up, and each read of an event, make thousands of objects. At Python's 700 they are walked over and over.
gc.set_threshold(20_000)

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel holds templates/ and static/ inside the package; a checkout has them beside it.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = data_folder()

SECRET_KEY = read_secret_key(DATA_DIR)
DEBUG = env.bool("TURNIEJ_DEBUG", default=False)
DEMO = env.bool("TURNIEJ_DEMO", default=False)
ALLOWED_HOSTS = env.list("TURNIEJ_HOSTS", default=["localhost", "127.0.0.1", "[::1]"])
# Where phones reach this server, as in http://192.168.1.20:8000. Blank while it serves this machine only.
PUBLIC_URL = env.str("TURNIEJ_URL", default="").rstrip("/")
if PUBLIC_URL:
    if not re.fullmatch(r"https?://[^/?#\s]+", PUBLIC_URL):
        raise ImproperlyConfigured(f"TURNIEJ_URL must be like https://turniej.example.org, not {PUBLIC_URL}")
    ALLOWED_HOSTS.append(split_domain_port(urlsplit(PUBLIC_URL).netloc)[0])
# `serve` tells its workers here how they stand to the LAN: see lan/switch.py. Blank on a hosted server.
PHONES = env.str("TURNIEJ_PHONES", default="")

# HTTPS always means a proxy in front. Only those named here are believed about who the client is.
HTTPS = PUBLIC_URL.startswith("https://")
TRUSTED_PROXIES = env.list("TURNIEJ_PROXIES", default=["127.0.0.1", "::1"] if HTTPS else [])
if HTTPS:
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 180 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    # Joining the browsers' preload list binds a whole domain for years. That is for its owner to decide.
    SILENCED_SYSTEM_CHECKS = ["security.W021"]

INSTALLED_APPS = [
    "standings",
    "games",
    "registration",
    "tournament",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "bootstrap",
    "crispy_forms",
    "crispy_bootstrap5",
    "django_tables2",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "tournament.web.headers.protective_headers",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "tournament.lan.middleware.LanMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
    "tournament.storage.failures.StorageFailureMiddleware",
    "standings.decisions.form_guard.FormGuardMiddleware",
]
ROOT_URLCONF = "tournament.urls"
# Lets templates/django/forms/ replace a widget.
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.i18n", "django.templatetags.static", "tournament.web.templatetags"],
            "libraries": {
                "lifetime": "registration.privacy.lifetime",
                "seasons": "standings.seasons.templatetags",
                "phones": "tournament.lan.views",
            },
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.messages.context_processors.messages",
                "tournament.web.access.event_for_templates",
            ],
        },
    }
]

# Whatever a change does to the field, the matches and boards follow it in the same transaction.
AROUND_CHANGE = "games.services.settling.keep_play_going"

if database_url := env.str("DATABASE_URL", default=""):
    if not database_url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured("DATABASE_URL must be like postgres://user:password@host/database")
    if not find_spec("psycopg"):
        raise ImproperlyConfigured('DATABASE_URL needs the driver for PostgreSQL: install with the extra "postgres"')
    DATABASES = {"default": env.db("DATABASE_URL") | {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}}
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA_DIR / DATABASE_FILE,
            "CONN_MAX_AGE": 600,
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                # FULL makes a confirmed result survive a power cut, though on macOS only with fullfsync.
                "init_command": (
                    "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON; PRAGMA secure_delete=ON"
                ),
            },
        }
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "tournament.Staff"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "events"
LOGOUT_REDIRECT_URL = "login"
# The whole hall may share one address, so only the pair of name and address is locked, and not for long.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=5)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_LOCKOUT_TEMPLATE = "tournament/staff/locked_out.html"
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False
AXES_VERBOSE = False
if DEMO:
    # Cookies ignore the port, and the demo must not sign anyone out of the real app.
    SESSION_COOKIE_NAME = "demo_session"

# Messages name people, so they stay out of the database.
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
# So do uploads, which therefore never touch the disk. An import's preview carries the whole file in its form.
FILE_UPLOAD_HANDLERS = ["django.core.files.uploadhandler.MemoryFileUploadHandler"]
FILE_UPLOAD_MAX_MEMORY_SIZE = DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * MEGABYTE
# The longest form, for paper consents, has three boxes for each person.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 3 * MAX_PEOPLE + 1000

LANGUAGE_CODE = "pl"
LANGUAGES = [("pl", "Polski"), ("en", "English")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
TIME_ZONE = env.str("TURNIEJ_TIME_ZONE", default="Europe/Warsaw")

# An upgrade moves the files to a new address, so browsers may keep them for good.
CODE_DIGEST = code_digest(ASSETS_DIR)
STATIC_URL = f"/static/{CODE_DIGEST}/"
WHITENOISE_MAX_AGE = 0 if DEBUG else 365 * 24 * 3600
STATICFILES_DIRS = [ASSETS_DIR / "static", ("fonts", fontpkg.path("Nunito").parent)]
WHITENOISE_USE_FINDERS = True

CRISPY_ALLOWED_TEMPLATE_PACKS = CRISPY_TEMPLATE_PACK = "bootstrap5"
DJANGO_TABLES2_TEMPLATE = "django_tables2/bootstrap5.html"


def hide_private_links(record: LogRecord) -> bool:
    """Django names the path of a request that failed, and these paths are keys."""
    record.msg, record.args = re.sub(r"/(join|my|table)/\S+", r"/\1/...", record.getMessage()), None
    return True


LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # Refused and missing addresses would put private links and typed names into the log.
    "loggers": {
        "django": {"level": "ERROR", "handlers": []},
        "django.request": {"filters": [hide_private_links]},
        "django.security": {"level": "CRITICAL"},
        "axes": {"level": "ERROR"},
    },
}
