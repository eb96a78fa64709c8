"""Live pages that show reports. As `tournament.live`, but their ETag follows the reporting's stamp too."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase, HttpResponseNotModified
from django.utils.translation import get_language

from games.reporting.models import Reporting
from tournament.live import live_etag
from tournament.models import Event


def unless_unchanged(
    request: HttpRequest, event: Event, reporting: Reporting | None, page: Callable[[], HttpResponseBase]
) -> HttpResponseBase:
    """The page, or 304 for a poll that has it already."""
    etag = live_etag(event.stamp + (reporting.stamp if reporting else ""), get_language())
    unchanged = request.method != "POST" and etag.removeprefix("W/") in request.headers.get("If-None-Match", "")
    response = HttpResponseNotModified() if unchanged else page()
    response["ETag"], response["Cache-Control"] = etag, "no-cache"
    return response
