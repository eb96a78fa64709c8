"""Renews a kept page without Django's handler, whose middleware and queries cost more than a player's page does."""

from functools import lru_cache

from django.db import Error, connection
from django.http import Http404
from django.urls import ResolverMatch, resolve
from django.utils import translation

from tournament.live import live_etag
from tournament.models import Event
from tournament.server.exchange import Request, Scope
from tournament.server.stamps import Stamps


class Shortcut:
    """Renews the page of a view marked `body_from`, once Django has answered that address. One thread uses it."""

    def __init__(self, stamps: Stamps) -> None:
        self._stamps = stamps
        self._event: Event | None = None

    def __call__(self, scope: Scope) -> tuple[bytes, bytes] | None:
        """The ETag and the body. None leaves the page to Django, which also explains whatever went wrong."""
        match = _resolved(scope["path"])
        body_of, arguments = getattr(match.func, "body_from", None), dict(match.kwargs)
        if body_of is None or scope["query_string"]:
            return None
        language = Request(scope).language
        try:
            event = self._current(arguments.pop("slug"))
            etag = live_etag(event.stamp, language)
            with translation.override(language):
                return etag.encode(), body_of(event, address=scope["path"], **arguments).encode()
        except (Event.DoesNotExist, Http404):
            return None
        except Error:
            connection.close()
            return None

    def _current(self, slug: str) -> Event:
        """The event, read again only if its stamp has changed. Each request has waited for a fresh read of those."""
        event = self._event
        if event is None or event.slug != slug or event.stamp != self._stamps.latest.get(slug):
            event = self._event = Event.objects.get(slug=slug, public_pages=True)
        return event


@lru_cache(maxsize=2048)
def _resolved(path: str) -> ResolverMatch:
    return resolve(path)
