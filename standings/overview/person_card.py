"""A person's card at the desk, and the copy of their data that they may ask for."""

import json
from collections.abc import Iterator
from io import BytesIO

from django.core.serializers.json import DjangoJSONEncoder
from django.http import FileResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render

from games.services.adjustments import stages_to_adjust
from games.services.pairs import opponent_offers, seat_offers
from games.services.sitting_out import requested_points, round_to_sit_out
from games.state import EventState
from registration.categories import open_to
from registration.forms.fields import seats_in_words
from registration.models import Seat, history_of
from registration.requirements import missing_for_check_in
from registration.services.seats import free_seats_for
from standings.history.sentences import tell
from standings.overview.personal_data import personal_data
from standings.rankings.cards import Card
from standings.scoreboard import read_scoreboard
from tournament.models import Event, Game
from tournament.web.access import StaffRequest, for_door, for_staff

HISTORY_SHOWN = 40


@for_staff
def person_card(request: StaffRequest, event: Event, number: int) -> HttpResponseBase:
    person = get_object_or_404(event.people.players(), number=number)
    scoreboard = read_scoreboard(event)
    names, seats = scoreboard.state.names(), list(person.seats.all())
    chosen = {seat.game_id for seat in seats if seat.status != Seat.Status.RELEASED and not seat.withdrawn}
    waiting = {seat.game_id for seat in seats if seat.status == Seat.Status.WAITING}
    history = event.history.filter(history_of(person)).select_related("actor")
    state, at_desk = scoreboard.state, request.user.at_desk
    games, is_shown = range(len(state.games)), person.checked_in and number in names
    on_offer = free_seats_for(person)
    context = {
        "person": person,
        "card": Card(scoreboard, number, names, memberships=True, link_matches=at_desk) if is_shown else None,
        "has_left": any(seat.withdrawn and not seat.stays_out for seat in seats),
        "in_play": any(seat.status == Seat.Status.SEATED and not seat.withdrawn for seat in seats),
        "choices": [
            (game, game.pk in chosen, game.pk in waiting, "" if game.pk in chosen else seats_in_words(left))
            for game, left in on_offer.items()
        ],
        "offers": [offer for game in games for offer in opponent_offers(state, game) if number in offer.pair],
        "free_seats": [seat for at in games for seat in seat_offers(state, at) if seat.latecomer.number == number],
        "sitting_out": list(_sitting_out(state, number)) if at_desk else [],
        "adjustments": [(state.games[one.game], one) for one in state.adjustments if one.player == number],
        "may_adjust": [state.games[at] for at in games if at_desk and stages_to_adjust(state, at, number)],
        "has_general": scoreboard.record.rules.general,
        "may_choose_games": bool(on_offer) and (len(open_to(state.games, person.categories.all())) > 1 or not chosen),
        "is_short": any(short.number == number for short in state.short_lineups),
        "lacks": missing_for_check_in(person),
        "history": tell(event, history[:HISTORY_SHOWN]),
    }
    return render(request, "standings/overview/person.html", context)


def _sitting_out(state: EventState, player: int) -> Iterator[tuple[Game, int, float | None]]:
    """Each game's round that the player can still sit out, with its points if they have asked to."""
    for position, game in enumerate(state.games):
        if number := round_to_sit_out(state, position, player):
            yield game, number, requested_points(state, position, number, player)


@for_door
def person_data(request: StaffRequest, event: Event, number: int) -> HttpResponseBase:
    person = get_object_or_404(event.people.humans(), number=number)
    document = personal_data(person)
    content = BytesIO(json.dumps(document, cls=DjangoJSONEncoder, ensure_ascii=False, indent=2).encode())
    return FileResponse(content, as_attachment=True, filename=f"{event.slug}-{person.start_number}.json")
