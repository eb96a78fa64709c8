"""Where the pages about one match lead back to."""

from django.contrib import messages
from django.http import HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from tournament.web.access import StaffRequest
from tournament.web.forms import number_in


def way_back(request: StaffRequest) -> str:
    """The player's card that `?card=` names, the match that `?match=` names, or else the desk."""
    if "match" in request.GET:
        return reverse("match", args=[request.event.slug, number_in(request.GET, "match")])
    if "card" in request.GET:
        return reverse("person", args=[request.event.slug, number_in(request.GET, "card")])
    return reverse("desk", args=[request.event.slug])


def to_correction(request: StaffRequest, pk: int, **query: str) -> HttpResponseBase:
    """To the page that shows what another outcome of that match would change."""
    return redirect(reverse("correct", args=[request.event.slug, pk], query=request.GET.dict() | query))


def match_is_gone(request: StaffRequest) -> HttpResponseBase:
    """Leads back someone who only looks at a removed match, as with Back after a swap, and so has lost nothing."""
    if "X-Poll" not in request.headers:
        messages.info(request, _("That match is no longer in the draw. Here is how things stand now."))
    return redirect(way_back(request))
