"""Paper for the hall: the walls, the boards and the desk."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _

from games.calling import open_boards
from standings.evening import read_evening
from standings.paper.fallback import fallback_sheets
from standings.paper.pairings import current_sheets, round_sheet
from standings.public import PublicView
from standings.tables import all_tables, tie_in_words
from tournament.access import StaffRequest, for_desk, for_staff
from tournament.addresses import address_for_phones
from tournament.forms.base import number_in
from tournament.models import Event
from tournament.refusals import Refused


@for_desk
def pairings(request: StaffRequest, event: Event) -> HttpResponse:
    evening = read_evening(event)
    public, games = PublicView(evening), zip(evening.play.games, evening.record.games, strict=True)
    drawn = {game: range(1, len(played.rounds) + 1) for game, played in games}
    if one_round := "game" in request.GET:
        game = get_object_or_404(event.games, pk=number_in(request.GET, "game"))
        if (number := number_in(request.GET, "round")) not in drawn.get(game, ()):
            raise Refused(_("That round is not drawn, so it has no pairings to print."))
        sheets = [round_sheet(public, evening.play.position(game), number)]
    else:
        sheets = current_sheets(public)
    context = {"event": event, "sheets": sheets, "drawn": drawn.items(), "chosen": sheets[0] if one_round else None}
    return render(request, "paper/pairings.html", context)


@for_desk
def fallback_sheet(request: StaffRequest, event: Event) -> HttpResponse:
    evening = read_evening(event)
    names = evening.play.names()
    sheets, general = fallback_sheets(evening)
    context = {
        "event": event,
        "games": [sheet.game for sheet in sheets],
        "sheets": sheets,
        "general": general,
        "any_open": bool(evening.play.open_matches),
        "needed": [tie_in_words(evening, tie, names) for tie in evening.standings.dice_needed],
        "throws": [(table.title, line) for table in all_tables(evening, names) for line in table.throws if line.counts],
    }
    return render(request, "paper/fallback_sheet.html", context)


@for_staff
def rules_cards(request: StaffRequest, event: Event) -> HttpResponse:
    games = list(event.games.filter(ended=False))
    chosen = get_object_or_404(event.games, pk=number_in(request.GET, "game")) if "game" in request.GET else None
    one_each = request.GET.get("for") == "games"
    cards = [
        (game, board)
        for game in ([chosen] if chosen else games)
        for board in ([None] if one_each else open_boards(game.boards, game.closed_boards))
    ]
    context = {"event": event, "games": games, "chosen": chosen, "one_each": one_each, "cards": cards}
    return render(request, "paper/rules_cards.html", context)


@for_staff
def poster(request: StaffRequest, event: Event) -> HttpResponse:
    for_signup = request.GET.get("for") == "signup"
    context = {
        "event": event,
        "for_signup": for_signup,
        "page_is_open": event.takes_signups if for_signup else event.public_pages,
        "address": address_for_phones(reverse("sign_up" if for_signup else "players", args=[event.slug])),
    }
    return render(request, "paper/poster.html", context)
