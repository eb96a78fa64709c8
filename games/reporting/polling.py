from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase

from games.reporting.models import Reporting
from tournament import live
from tournament.models import Event


def unless_unchanged(
    request: HttpRequest, event: Event, reporting: Reporting | None, page: Callable[[], HttpResponseBase]
) -> HttpResponseBase:
    return live.unless_unchanged(request, reporting.page_stamp if reporting else event.stamp, page)
