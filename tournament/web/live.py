"""Pages that are polled. Their ETag is the event's stamp, so an unchanged page costs one query and no rendering."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from zlib import crc32

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.cache import get_conditional_response
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from tournament.models import Event
from tournament.web.access import View


def live_etag(stamp: str, language: str) -> str:
    """The ETag of a live page. It also changes with an upgrade, and with the address in the page's QR codes.

    And with the day, since a retention date passes with no write.
    """
    day = timezone.localdate()
    return f'W/"{stamp}-{day}-{language}-{settings.CODE_DIGEST}-{crc32(settings.PUBLIC_URL.encode()):x}"'


def unless_unchanged(request: HttpRequest, stamp: str, page: Callable[[], HttpResponseBase]) -> HttpResponseBase:
    """The page, or 304 for a poll that has it already. The stamp must change whenever the page's data does."""
    etag = live_etag(stamp, get_language())
    # A POST has been saved by now, so its answer is the page whatever it asks.
    response = (request.method != "POST" and get_conditional_response(request, etag)) or page()
    response["ETag"], response["Cache-Control"] = etag, "no-cache"
    return response


def live(view: View) -> View:
    """Answers 304 until the event changes. So the page may depend on its data, address, language and day only."""

    @wraps(view)
    def conditional(request: HttpRequest, event: Event, **kwargs: Any) -> HttpResponseBase:
        return unless_unchanged(request, event.stamp, lambda: view(request, event, **kwargs))

    return require_safe(conditional)
