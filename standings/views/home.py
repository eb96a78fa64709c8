"""An event's home page: where the evening stands, and what to do next."""

from django.conf import settings
from django.db.models import Count, Q
from django.http import HttpResponseBase
from django.shortcuts import render
from django.urls import reverse

from games.cautions import about_boards, about_field_sizes, about_rematches, rounds_to_suggest
from games.draw import obstacle_to_draw
from games.formats import format_of
from games.formats.base import Obstacle
from games.formats.finals import obstacle_to_finals
from games.round_names import game_state
from registration.lifetime import is_due_for_erasure
from registration.models import Seat
from registration.wording import about_controller
from standings.evening import Evening, read_evening
from standings.views.results import ties_to_throw
from standings.words import main_podiums
from tournament.access import StaffRequest, for_staff
from tournament.addresses import address_for_phones
from tournament.cautions import about_dates, about_points
from tournament.live import live
from tournament.models import Event
from tournament.record import GameRecord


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
            "state": game_state(played, rules),
            "in_play": len(evening.record.in_play(played)),
            "open": sum(match.is_open for round_ in played.all_rounds for match in round_.matches),
            "too_few": _is_stuck(evening, played),
            "suggestion": None if played.begun or played.ended else rounds_to_suggest(game, game.seated),
            "few_boards": "" if played.begun or played.ended else about_boards(game, game.seated),
            "rounds": rules.rounds,
            "finished": scored.finished,
            "winner": scored.winner and names[scored.winner],
        }
        for game, played, rules, scored in zip(
            games, evening.record.games, play.rules, evening.standings.games, strict=False
        )
    ]
    context = {
        "event": event,
        "stage": _stage(evening),
        "tiles": tiles,
        "only_brackets": all(format_of(rules).finals_only for rules in play.rules),
        "signed_up": len(play.people),
        "present": sum(person.checked_in for person in play.people.values()),
        "needed": ties_to_throw(evening, needed=True),
        "podium": "\n".join(main_podiums(evening)),
        "to_phone": event.people.filter(seats__to_phone=True).distinct().count(),
        "erasure_due": is_due_for_erasure(event),
        "signup_link": address_for_phones(reverse("sign_up", args=[event.slug])),
        "on_the_internet": settings.HTTPS,
        "cautions": [] if evening.record.begun else [*about_dates(event), *about_points(event)],
        "no_controller": request.user.is_organiser and not event.is_past_keeping and about_controller(event),
        "rematches": about_rematches(play),
        "field_sizes": about_field_sizes(play),
    }
    return render(request, "standings/home.html", context)


def _is_stuck(evening: Evening, game: GameRecord) -> bool:
    """Whether too few are in play for whatever is to be drawn next."""
    return Obstacle.TOO_FEW in (obstacle_to_draw(evening.record, game), obstacle_to_finals(evening.record, game))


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
