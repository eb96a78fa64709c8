"""A season's pages that need no login. They are the same for everyone."""

from functools import wraps
from http import HTTPStatus

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from standings.models import Season
from standings.seasons.standings import SeasonStandings, read_season
from standings.seasons.views.common import context_of, live_season
from standings.seasons.views.paging import in_pages
from tournament.web.access import View
from tournament.web.addresses import address_for_phones

# Nobody waits for more pages than these to turn. The rest are at the address in the footer.
_MOST_ON_THE_PROJECTOR = 500


def _for_public(view: View) -> View:
    @wraps(view)
    def opened(request: HttpRequest, season: Season) -> HttpResponseBase:
        if not season.public_pages:
            return render(request, "standings/screens/switched_off.html", status=HTTPStatus.NOT_FOUND)
        return view(request, read_season(season, for_public=True))

    return login_not_required(live_season(opened))


@_for_public
def page(request: HttpRequest, standings: SeasonStandings) -> HttpResponseBase:
    return render(request, "standings/seasons/public.html", in_pages(context_of(standings), request.GET))


@_for_public
def screen(request: HttpRequest, standings: SeasonStandings) -> HttpResponseBase:
    counts = {"counted": len(standings.counted), "all": len(standings.events)}
    state = _("Events counted: %(counted)d of %(all)d") % counts
    address = address_for_phones(reverse("season_public", args=[standings.season.slug]))
    context = context_of(standings) | {"state": state, "address": address, "most": _MOST_ON_THE_PROJECTOR}
    return render(request, "standings/seasons/screen.html", context)
