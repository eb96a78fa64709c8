"""An event's home page: where the evening stands, and what to do next."""

from django.conf import settings
from django.db.models import Count, Q
from django.http import HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone

from games.cautions import about_rematches
from registration.models import Seat
from standings.evening import Evening, read_evening
from standings.tables import podium_in_words, state_of
from standings.views.results import ties_to_throw
from tournament.access import StaffRequest, for_staff
from tournament.addresses import address_for_phones
from tournament.cautions import about_dates, about_points
from tournament.live import live
from tournament.models import Event


@for_staff
@live
def home(request: StaffRequest, event: Event) -> HttpResponseBase:
    evening = read_evening(event)
    play, names = evening.play, evening.play.names()
    games = event.games.order_by("pk").annotate(
        seated=Count("seats", filter=Q(seats__status=Seat.Status.SEATED)),
        waiting=Count("seats", filter=Q(seats__status=Seat.Status.WAITING)),
    )
    tiles = [
        {
            "game": game,
            "state": state_of(evening, position),
            "in_play": len(evening.record.in_play(played)),
            "open": sum(1 for _match in played.open_matches()),
            "finished": scored.finished,
            "winner": scored.winner and names[scored.winner],
        }
        for position, (game, played, scored) in enumerate(
            zip(games, evening.record.games, evening.standings.games, strict=False)
        )
    ]
    past_retention = event.keep_until and event.keep_until < timezone.localdate()
    context = {
        "event": event,
        "stage": _stage(evening),
        "tiles": tiles,
        "signed_up": len(play.people),
        "present": sum(person.checked_in for person in play.people.values()),
        "needed": ties_to_throw(evening, needed=True),
        "podium": podium_in_words(evening),
        "to_phone": event.people.filter(seats__to_phone=True).distinct().count(),
        "erasure_due": past_retention and event.people.filter(erased=False).exists(),
        "signup_link": address_for_phones(reverse("sign_up", args=[event.slug])),
        "on_the_internet": settings.HTTPS,
        "cautions": [] if evening.record.begun else [*about_dates(event), *about_points(event)],
        "rematches": about_rematches(play),
    }
    return render(request, "standings/home.html", context)


def _stage(evening: Evening) -> str:
    if evening.standings.final:
        return "locked" if evening.play.event.locked else "final"
    if evening.standings.dice_needed and all(table.finished for table in evening.standings.games):
        return "dice"
    if evening.record.begun:
        return "play"
    if sum(person.checked_in for person in evening.play.people.values()) >= 2:
        return "draw"
    return "check_in" if evening.play.people else "sign_up"
