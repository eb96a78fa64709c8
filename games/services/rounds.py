"""Drawing a round, and taking a draw back."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from games.actions import PlayAction
from games.draw import obstacle_to_draw, with_next_round
from games.models import Match, Outcome, Round
from games.outcomes import to_outcome
from games.snapshot import Play, read_play
from games.words import obstacle_in_words
from registration.models import Seat
from tournament import record as facts
from tournament.changes import Change, change, update_fields
from tournament.models import Event, Game, Staff
from tournament.refusals import Refused


def draw_round(*, game: Game, actor: Staff | None, number: int) -> None:
    """`number` is the round that the button offered, so a repeat draws nothing."""
    with change(game.event, actor) as this:
        this.reload(game)
        play = read_play(this.event)
        position = play.position(game)
        drawn = len(play.record.games[position].rounds)
        if number <= drawn:
            return
        if obstacle := obstacle_to_draw(play.record, play.record.games[position]):
            raise Refused(f"{game.label}: {obstacle_in_words(play, position, obstacle)}")
        if number > drawn + 1:
            raise Refused(_("The previous round's draw has just been undone, so nothing was drawn."))
        draw_next(this, game, play.record, position)


def draw_first_rounds(*, event: Event, actor: Staff | None) -> None:
    """Round 1 of every game that has its players."""
    with change(event, actor) as this:
        play = read_play(event)
        record = play.record
        for position in not_started(play):
            record = draw_next(this, play.games[position], record, position)


def not_started(play: Play) -> list[int]:
    games = enumerate(play.record.games)
    return [position for position, game in games if not game.rounds and not obstacle_to_draw(play.record, game)]


def draw_next(
    this: Change, game: Game, record: facts.Record, position: int, *, automatic: bool = False
) -> facts.Record:
    update_fields(game, {"auto_draw_paused": False})
    record = with_next_round(record, position)
    rounds = record.games[position].rounds
    round_ = Round.objects.create(game=game, number=len(rounds), automatic=automatic)
    add_to_round(round_, rounds[-1].matches, rounds[-1].bye)
    this.log(
        PlayAction.ROUND_DRAWN_AUTOMATICALLY if automatic else PlayAction.ROUND_DRAWN, game=game, round=round_.number
    )
    return record


def add_to_round(round_: Round, matches: Iterable[facts.Match], bye: int | None) -> list[Match]:
    """Saves the matches beside those the round has, and replaces its bye."""
    seats = dict(Seat.objects.filter(game=round_.game_id).order_by().values_list("person__number", "pk"))
    round_.bye_id = bye and seats[bye]
    round_.save(update_fields=["bye"])
    return Match.objects.bulk_create(
        Match(round=round_, game_id=round_.game_id, first_id=seats[m.a], second_id=seats[m.b], outcome=to_outcome(m))
        for m in matches
    )


def bye_holder(round_: Round) -> int | None:
    return round_.bye.person.number if round_.bye else None


def has_results(round_: Round) -> bool:
    """A walkover that only follows from someone leaving is no obstacle to taking the round back."""
    return round_.matches.exclude(outcome=Outcome.OPEN).filter(forfeited=False).exists()


def undo_draw(*, game: Game, actor: Staff | None, number: int) -> None:
    with change(game.event, actor) as this:
        this.reload(game)
        latest = game.rounds.last()
        if latest is None or latest.number < number:
            return
        if latest.number > number:
            raise Refused(_("A later round has been drawn. Only the latest draw can be undone."))
        if has_results(latest):
            raise Refused(_("This round already has a result, so its draw cannot be undone."))
        latest.delete()
        update_fields(game, {"auto_draw_paused": True})
        this.log(PlayAction.DRAW_UNDONE, game=game, round=number)
