"""Tells a full disk, a read-only folder and the like from a bug, and says which it is."""

import errno
import logging
import os
import shutil
import sqlite3
from contextlib import suppress
from http import HTTPStatus

from django.conf import settings
from django.db import OperationalError, models
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from tournament.limits import MEGABYTE

logger = logging.getLogger(__name__)


class Cause(models.TextChoices):
    FULL = "full", _("The disk is full.")
    READ_ONLY = "read_only", _("The folder is read-only.")
    MISSING = "missing", _("The folder is not there.")
    DISK_ERROR = "disk_error", _("The disk cannot be read or written.")
    DAMAGED = "damaged", _("The database is damaged.")
    IN_USE = "in_use", _("Another program has one of the files open.")
    BUSY = "busy", _("The database is busy.")
    UNREACHABLE = "unreachable", _("The PostgreSQL server cannot be reached.")


REMEDIES = {
    Cause.FULL: _("Free some space on it, and try again."),
    Cause.READ_ONLY: _("Allow writing to turniej's data folder and its files, and start turniej again."),
    Cause.MISSING: _("Connect the disk that holds it, and try again."),
    Cause.DISK_ERROR: _("Check that it is connected and has free space, and try again."),
    Cause.DAMAGED: _("Stop turniej. Starting it again shows how to bring back the last backup."),
    Cause.IN_USE: _("Close that program, or wait for the antivirus to finish, and try again."),
    Cause.BUSY: _("Try again in a moment."),
    Cause.UNREACHABLE: _("Check that it is running and that DATABASE_URL is right."),
}
SYSTEM_CODES = {
    errno.ENOSPC: Cause.FULL,
    errno.EDQUOT: Cause.FULL,
    errno.EFBIG: Cause.FULL,
    errno.EROFS: Cause.READ_ONLY,
    errno.EACCES: Cause.READ_ONLY,
    errno.EPERM: Cause.READ_ONLY,
    errno.EIO: Cause.DISK_ERROR,
}
# ERROR_SHARING_VIOLATION and ERROR_LOCK_VIOLATION, both of which Python turns into EACCES.
_WINDOWS_IN_USE = (32, 33)
_FILE_ERRORS = {
    errno.ENOENT: _("No such file or directory"),
    errno.EISDIR: _("Is a directory"),
    errno.EACCES: _("Permission denied"),
    errno.ENOSPC: _("No space left on device"),
    errno.EROFS: _("Read-only file system"),
}
SQLITE_CODES = {
    sqlite3.SQLITE_FULL: Cause.FULL,
    sqlite3.SQLITE_READONLY: Cause.READ_ONLY,
    sqlite3.SQLITE_CORRUPT: Cause.DAMAGED,
    sqlite3.SQLITE_NOTADB: Cause.DAMAGED,
    sqlite3.SQLITE_BUSY: Cause.BUSY,
}
POSTGRESQL_CODES = {
    "53100": Cause.FULL,
    "25006": Cause.READ_ONLY,
    "58030": Cause.DISK_ERROR,
    "55P03": Cause.BUSY,
    "57P01": Cause.UNREACHABLE,
    "57P02": Cause.UNREACHABLE,
}


def cause_of(error: BaseException | None) -> Cause | None:
    """Looks behind the error too: after a full disk, Django's attempt to roll back fails with an error of its own."""
    while error:
        if cause := _own_cause(error):
            return cause
        error = error.__cause__ or error.__context__
    return None


def _own_cause(error: BaseException) -> Cause | None:
    if getattr(error, "winerror", None) in _WINDOWS_IN_USE:
        return Cause.IN_USE
    if isinstance(error, OSError):
        return Cause.BUSY if isinstance(error, TimeoutError) else SYSTEM_CODES.get(error.errno or 0)
    # Two kinds of damage come without SQLite's code for it.
    if isinstance(error, UnicodeDecodeError) and error.object.startswith(b"malformed database schema"):
        return Cause.DAMAGED
    if isinstance(error, sqlite3.Error) and str(error) == "unsupported file format":
        return Cause.DAMAGED
    if isinstance(error, sqlite3.Error):
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        return _look_at_disk() if code in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN) else SQLITE_CODES.get(code)
    # The server gives every error a code, so psycopg's error without one never reached it.
    if isinstance(error, OperationalError) and getattr(error.__cause__, "sqlstate", "") is None:
        return Cause.UNREACHABLE
    return POSTGRESQL_CODES.get(getattr(error, "sqlstate", ""))


def _look_at_disk() -> Cause:
    """SQLite often says no more than "disk I/O error"."""
    with suppress(OSError):
        if shutil.disk_usage(settings.DATA_DIR).free < MEGABYTE:
            return Cause.FULL
        return Cause.DISK_ERROR if os.access(settings.DATA_DIR, os.W_OK) else Cause.READ_ONLY
    return Cause.MISSING


def explain(cause: Cause) -> object:
    """The cause and its remedy, translated when shown."""
    return format_lazy("{} {}", cause.label, REMEDIES[cause])


def in_words(error: OSError) -> str:
    """Why a file could not be opened, in the reader's language where the reason is a common one."""
    if _own_cause(error) == Cause.IN_USE:
        return str(Cause.IN_USE.label)
    return str(_FILE_ERRORS.get(error.errno or 0) or error.strerror or error)


class StorageFailureMiddleware(MiddlewareMixin):
    """By now the request's transaction has been rolled back, so it only remains to say why."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        # The login check would read the session next, and errors there never reach process_exception.
        try:
            bool(request.user)
        except Exception as error:
            return self.process_exception(request, error)
        return None

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        return answer_failure(request, exception)


def answer_failure(request: HttpRequest, exception: Exception) -> HttpResponse | None:
    if (cause := cause_of(exception)) is None:
        return None
    logger.error("A request failed: %s", explain(cause))
    status = HTTPStatus.INSUFFICIENT_STORAGE if cause == Cause.FULL else HTTPStatus.SERVICE_UNAVAILABLE
    # A connection that breaks during a commit leaves it unknown whether the change was saved.
    context = {"explanation": explain(cause), "unsaved": request.method == "POST" and cause != Cause.UNREACHABLE}
    return render(request, "storage_failure.html", context, status=status)
