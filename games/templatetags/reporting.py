"""Reporting's pieces on other pages. While it is off they show nothing."""

from typing import Any

from django import template
from django.conf import settings
from django.urls import reverse

from games.models import Code
from games.reporting.board_matches import reporting_of
from games.reporting.codes import codes_of, outdated_codes
from games.reporting.desk import DeskReports, Reported
from games.sheets import Pairing
from tournament.models import Game
from tournament.web.addresses import address_for_phones

register = template.Library()


@register.inclusion_tag("games/reporting/panel.html", takes_context=True)
def reporting_panel(context: template.Context) -> dict[str, Any]:
    event = context["request"].event
    reporting = reporting_of(event)
    return {
        "event": event,
        "reporting": reporting,
        "outdated": outdated_codes(reporting),
        "address": settings.PUBLIC_URL,
    }


@register.simple_tag(takes_context=True)
def board_code(context: template.Context, game: Game, board: int | None) -> Code | None:
    """The board's code, if reporting is on and phones can reach the server."""
    request = context["request"]
    if not hasattr(request, "board_codes"):
        reporting = reporting_of(request.event) if settings.PUBLIC_URL else None
        request.board_codes = codes_of(reporting) if reporting else {}
    found: Code | None = request.board_codes.get((game.pk, board))
    return found


@register.filter
def code_address(code: Code) -> str:
    return address_for_phones(reverse("table", args=[code.secret]))


@register.simple_tag
def hall_address() -> str:
    return str(settings.PUBLIC_URL)


@register.filter
def reported(reports: DeskReports, pairing: Pairing | None) -> Reported | None:
    return reports.by_match.get(pairing.match.pk) if pairing else None


@register.simple_tag(takes_context=True)
def reported_of(context: template.Context, pairing: Pairing) -> Reported | None:
    """For a page about one match."""
    reporting = reporting_of(context["request"].event)
    return reported(DeskReports(reporting), pairing) if reporting else None
