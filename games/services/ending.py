"""Ending a game early, and reopening it."""

from games.actions import PlayAction
from games.models import Outcome
from games.outcomes import PLAYED_OUTCOMES
from games.services.results import forfeit
from games.services.rounds import add_to_round, bye_holder
from registration.models import Seat
from registration.services.seats import fill_free_seats
from tournament import record as facts
from tournament.changes import change, update_fields
from tournament.models import Game, Staff


def end_game(*, game: Game, actor: Staff | None) -> None:
    """Removes the open matches, and every round in which nothing was played. With no round left it is cancelled."""
    with change(game.event, actor) as this:
        this.reload(game)
        if not update_fields(game, {"ended": True}):
            return
        game.rounds.exclude(matches__outcome__in=PLAYED_OUTCOMES).delete()
        rounds = list(game.rounds.all())
        for number, round_ in enumerate(rounds, 1):
            unplayed = round_.matches.filter(outcome=Outcome.OPEN)
            round_.set_aside = list(unplayed.values_list("first__person__number", "second__person__number"))
            round_.number = number
            round_.save()
            unplayed.delete()
        this.log(PlayAction.GAME_ENDED if rounds else PlayAction.GAME_CANCELLED, game=game, rounds=len(rounds))


def reopen_game(*, game: Game, actor: Staff | None) -> None:
    with change(game.event, actor) as this:
        this.reload(game)
        if not update_fields(game, {"ended": False}):
            return
        this.log(PlayAction.GAME_REOPENED, game=game)
        seats = Seat.objects.filter(game=game, status=Seat.Status.SEATED, person__checked_in=True)
        seated, in_play = (set(some.values_list("person__number", flat=True)) for some in (seats, seats.in_play()))
        for round_ in game.rounds.all():
            pairs = [facts.Match(a, b) for a, b in round_.set_aside if {a, b} <= seated]
            for pair, match in zip(pairs, add_to_round(round_, pairs, bye_holder(round_)), strict=True):
                if not in_play.issuperset(pair.pair):
                    forfeit(this, match, in_play)
            update_fields(round_, {"set_aside": []})
        fill_free_seats(this)
