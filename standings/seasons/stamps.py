"""The stamps of seasons' pages, which change with the season itself and with each of its events."""

from collections import defaultdict
from hashlib import blake2s

from django.db.models import QuerySet

from standings.models import Season
from tournament.web.addresses import SEASON_PREFIX


def stamp_of(slug: str) -> str:
    return _stamps(Season.objects.filter(slug=slug)).get(slug, "")


def public_stamps() -> dict[str, str]:
    """The stamp of each public season, by the part of its address that follows /e/."""
    return {SEASON_PREFIX + slug: stamp for slug, stamp in _stamps(Season.objects.filter(public_pages=True)).items()}


def _stamps(seasons: QuerySet[Season]) -> dict[str, str]:
    parts: dict[str, set[str]] = defaultdict(set)
    for slug, own, of_event in seasons.order_by().values_list("slug", "stamp", "meetings__event__stamp"):
        parts[slug] |= {own, of_event or ""}
    return {slug: blake2s(" ".join(sorted(own)).encode(), digest_size=16).hexdigest() for slug, own in parts.items()}
