"""A season's pages that need no login. They are the same for everyone."""

from functools import wraps
from http import HTTPStatus

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from standings.models import Season
from standings.seasons.display import ShownRanking, rules_in_words, shown_tables
from standings.seasons.names import names_for_public
from standings.seasons.reading import Reading, read_season
from standings.seasons.views.access import live_season
from tournament.web.access import View
from tournament.web.addresses import address_for_phones


def _for_public(view: View) -> View:
    @wraps(view)
    def opened(request: HttpRequest, season: Season) -> HttpResponseBase:
        if not season.public_pages:
            return render(request, "standings/screens/switched_off.html", status=HTTPStatus.NOT_FOUND)
        reading = read_season(season, for_public=True)
        return view(request, reading, shown_tables(reading, names_for_public(reading)))

    return login_not_required(live_season(opened))


@_for_public
def standings(request: HttpRequest, reading: Reading, tables: list[ShownRanking]) -> HttpResponseBase:
    context = {"season": reading.season, "reading": reading, "tables": tables, "rules": rules_in_words(reading)}
    return render(request, "standings/seasons/public.html", context)


@_for_public
def screen(request: HttpRequest, reading: Reading, tables: list[ShownRanking]) -> HttpResponseBase:
    state = _("Events counted: %(counted)d of %(all)d") % {"counted": len(reading.counted), "all": len(reading.events)}
    context = {
        "season": reading.season,
        "reading": reading,
        "tables": tables,
        "state": state,
        "address": address_for_phones(reverse("season_public", args=[reading.season.slug])),
    }
    return render(request, "standings/seasons/screen.html", context)
