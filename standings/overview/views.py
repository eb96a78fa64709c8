"""An event's home page: where the evening stands, and what to do next."""

from django.db.models import Count, Q
from django.http import HttpResponseBase
from django.shortcuts import render
from django.utils import timezone

from games.engine.draw import next_draw
from games.engine.formats.base import Obstacle
from games.setup.cautions import (
    about_boards,
    about_field_sizes,
    about_points,
    about_rematches,
    about_shared_boards,
    rounds_to_suggest,
)
from games.words import game_state
from registration.models import Seat
from registration.privacy.lifetime import is_due_for_erasure
from registration.services.partners import loners
from registration.services.seats import seats_taken
from registration.terms.wording import about_controller
from standings.rankings.throws_needed import ties_to_throw
from standings.scoreboard import Scoreboard, read_scoreboard
from standings.words import main_podiums
from tournament.events.views import about_dates, signup_address
from tournament.models import Event
from tournament.web.access import StaffRequest, for_staff
from tournament.web.live import live

_PHASES = {"announce": "announce", "sign_ups": "sign_ups", "final": "afterwards", "locked": "afterwards"}


@for_staff
@live
def home(request: StaffRequest, event: Event) -> HttpResponseBase:
    scoreboard = read_scoreboard(event)
    state, names = scoreboard.state, scoreboard.state.names()
    games = event.games.order_by("pk").annotate(
        seated=Count("seats", filter=Q(seats__status=Seat.Status.SEATED)),
        waiting=Count("seats", filter=Q(seats__status=Seat.Status.WAITING)),
    )
    if event.members:
        taken = seats_taken(event)
        for game in games:
            game.seated = taken.get(game, 0)
    tiles = [
        {
            "game": game,
            "state": game_state(played),
            "begun": played.begun,
            "in_play": len(scoreboard.record.in_play(played)),
            "open": len(list(played.open_matches())),
            "too_few": next_draw(scoreboard.record, played).obstacle is Obstacle.TOO_FEW,
            "suggestion": None if played.begun or played.ended else rounds_to_suggest(game, game.seated),
            "few_boards": "" if played.begun or played.ended else about_boards(game, game.seated),
            "rounds": played.stage.rules.rounds,
            "finished": scored.finished,
            "winner": scored.winner and names[scored.winner],
        }
        for game, played, scored in zip(games, scoreboard.record.games, scoreboard.standings.games, strict=False)
    ]
    stage = _stage(scoreboard)
    context = {
        "stage": stage,
        "phase": _PHASES.get(stage, "evening"),
        "days_left": event.starts_at and (timezone.localdate(event.starts_at) - timezone.localdate()).days,
        "tiles": tiles,
        "only_brackets": not any(game.has_points for game in scoreboard.games),
        "signed_up": len(state.people),
        "present": sum(person.checked_in for person in state.people.values()),
        "needed": ties_to_throw(scoreboard, needed=True),
        "podium": "\n".join(main_podiums(scoreboard)),
        "to_phone": event.people.players().filter(seats__to_phone=True).distinct().count(),
        "waits_for_the_absent": stage == "draw" and _waits_for_the_absent(event),
        "short": 0 if scoreboard.standings.final else _playing_for_no_place(scoreboard),
        "alone": event.members and not scoreboard.standings.final and loners(event).count(),
        "erasure_due": is_due_for_erasure(event),
        **signup_address(event),
        "cautions": about_shared_boards(state)
        + ([] if scoreboard.record.begun else [*about_dates(event), *about_points(event)]),
        "no_controller": request.user.is_organiser and not event.is_past_keeping and about_controller(event),
        "rematches": about_rematches(state),
        "field_sizes": about_field_sizes(state),
    }
    return render(request, "standings/overview/home.html", context)


def _waits_for_the_absent(event: Event) -> bool:
    seats = Seat.objects.filter(game__event=event)
    wanted = seats.filter(status=Seat.Status.WAITING, person__checked_in=True).values("game")
    held = seats.filter(game__in=wanted, status=Seat.Status.SEATED)
    return held.filter(person__checked_in=False, person__at_door=False).exists()


def _playing_for_no_place(scoreboard: Scoreboard) -> int:
    """How many of those in play have too few seats for the general classification. Leaving a game is a choice."""
    leavers = (game.withdrawn for game in scoreboard.record.games)
    in_play = set[int]().union(*scoreboard.state.in_play).difference(*leavers)
    return sum(row.place is None for number, row in scoreboard.standings.general.items() if number in in_play)


def _stage(scoreboard: Scoreboard) -> str:
    if scoreboard.standings.final:
        return "locked" if scoreboard.state.event.locked else "final"
    if scoreboard.standings.dice_needed and all(ranking.finished for ranking in scoreboard.standings.games):
        return "dice"
    if scoreboard.record.begun:
        return "play"
    if scoreboard.state.event.is_ahead and not scoreboard.state.event.archived:
        return "sign_ups" if scoreboard.state.people else "announce"
    if sum(person.checked_in for person in scoreboard.state.people.values()) >= 2:
        return "draw"
    return "check_in" if scoreboard.state.people else "sign_up"
