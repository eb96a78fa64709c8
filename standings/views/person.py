"""A person's card at the desk, and the copy of their data that they may ask for."""

from django.http import HttpResponseBase, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.utils.http import content_disposition_header

from games.services.pairs import bye_offers
from registration.forms.fields import seats_in_words
from registration.models import Seat, full_name
from registration.services.seats import free_seats
from standings.cards import card
from standings.evening import read_evening
from standings.sentences import tell
from tournament.access import StaffRequest, for_door, for_staff
from tournament.models import Event

HISTORY_SHOWN = 40


@for_staff
def person_card(request: StaffRequest, event: Event, number: int) -> HttpResponseBase:
    person = get_object_or_404(event.people, number=number)
    evening = read_evening(event)
    names, seats = evening.play.names(), list(person.seats.all())
    chosen = {seat.game_id for seat in seats if seat.status != Seat.Status.RELEASED and not seat.withdrawn}
    waiting = {seat.game_id for seat in seats if seat.status == Seat.Status.WAITING}
    history = event.history.filter(people__contains=f",{number},").select_related("actor")
    context = {
        "person": person,
        "card": card(evening, number, names, link_matches=request.user.at_desk)
        if person.checked_in and number in names
        else None,
        "has_left": any(seat.withdrawn for seat in seats),
        "in_play": any(seat.status == Seat.Status.SEATED and not seat.withdrawn for seat in seats),
        "choices": [
            (game, game.pk in chosen, game.pk in waiting, "" if game.pk in chosen else seats_in_words(left))
            for game, left in free_seats(event).items()
        ],
        "offers": [
            (game, round_number, names[holder], rematch)
            for position, game in enumerate(evening.play.games)
            for round_number, holder, latecomer, rematch in bye_offers(evening.play, position)
            if latecomer == number
        ],
        "history": tell(event, history[:HISTORY_SHOWN]),
    }
    return render(request, "standings/person.html", context)


@for_door
def person_data(request: StaffRequest, event: Event, number: int) -> HttpResponseBase:
    """Opponents appear as start numbers, so the file says nothing of anyone else."""
    person = get_object_or_404(event.people, number=number)
    evening = read_evening(event)
    own = ("number", "first_name", "last_name", "phone", "minor", "guardian", "signed_up_at", "checked_in")
    flags = ("cancelled", "exempt", "disqualified", "hidden")
    document = {
        "event": event.name,
        "controller": event.organiser,
        "person": {name: getattr(person, name) for name in own + flags},
        "consents": list(person.consents.values("kind", "wording", "how", "given_at", "withdrawn_at")),
        "seats": [
            {"game": seat.game.name, "status": seat.status, "withdrawn": seat.withdrawn}
            for seat in person.seats.select_related("game")
        ],
        "history": list(event.history.filter(people__contains=f",{number},").values("at", "action", "data")),
    }
    if number in evening.standings.general:
        results = card(evening, number, {other: full_name(other, "", "") for other in evening.play.people})
        document["general"] = {"place": results.row.place, "points": results.row.points}
        document["games"] = [
            {
                "game": own.game.name,
                "place": own.row.place,
                "score": own.row.score,
                "rounds": [
                    dict(zip(("round", "opponent", "result", "points"), line, strict=False)) for line in own.rounds
                ],
            }
            for own in results.games
        ]
    response = JsonResponse(document, json_dumps_params={"ensure_ascii": False, "indent": 2})
    response["Content-Disposition"] = content_disposition_header(True, f"{event.slug}-{number}.json") or ""
    return response
