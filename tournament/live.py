"""Pages that are polled. Their ETag is the event's stamp, so an unchanged page costs one query and no rendering."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from zlib import crc32

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase, HttpResponseNotModified
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from tournament.access import View
from tournament.models import Event


def live_etag(stamp: str, language: str) -> str:
    """Pages also change with an upgrade, and with the address in their QR codes."""
    return f'W/"{stamp}-{language}-{settings.RELEASE}-{crc32(settings.PUBLIC_URL.encode()):x}"'


def live(view: View) -> View:
    """The page must depend on nothing but the event's data, the address and the language: not on the clock."""

    @wraps(view)
    def conditional(request: HttpRequest, event: Event, **kwargs: Any) -> HttpResponseBase:
        etag = live_etag(event.stamp, get_language())
        unchanged = etag.removeprefix("W/") in request.headers.get("If-None-Match", "")
        response = HttpResponseNotModified() if unchanged else view(request, event, **kwargs)
        response["ETag"] = etag
        response["Cache-Control"] = "no-cache"
        return response

    return require_safe(conditional)


def body_from(make: Callable[..., str]) -> Callable[[View], View]:
    """Says that a public live view answers with `make(event, address=..., **its other arguments)` and nothing else.

    The server's shell then calls that directly, to renew a page that it keeps.
    """

    def mark(view: View) -> View:
        view.body_from = make  # type: ignore[attr-defined]
        return view

    return mark
