"""What a season's views share: they are handed the season of their slug, and show it alike."""

from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from standings.models import Season
from standings.seasons.rankings import shown_rankings
from standings.seasons.standings import SeasonStandings, stamp_of
from standings.seasons.words import rules_in_words
from tournament.web.access import View
from tournament.web.live import unless_unchanged


def of_season(view: View) -> View:
    @wraps(view)
    def opened(request: HttpRequest, season: str, **kwargs: Any) -> HttpResponseBase:
        return view(request, get_object_or_404(Season, slug=season), **kwargs)

    return opened


def live_season(view: View) -> View:
    """A polled page, whose ETag follows the season and all its events."""

    @wraps(view)
    def opened(request: HttpRequest, season: str, **kwargs: Any) -> HttpResponseBase:
        # The stamp is read first, so that a page is never older than its ETag.
        return unless_unchanged(request, stamp_of(season), lambda: of_season(view)(request, season, **kwargs))

    return require_safe(opened)


def context_of(standings: SeasonStandings, *, on_paper: bool = False) -> dict[str, Any]:
    rankings, rules = shown_rankings(standings, on_paper=on_paper), rules_in_words(standings)
    return {"season": standings.season, "standings": standings, "rankings": rankings, "rules": rules}
