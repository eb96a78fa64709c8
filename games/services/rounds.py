"""Drawing a round, and taking a draw back."""

from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _

from games.actions import PlayAction
from games.engine import facts
from games.engine.cut import seeds
from games.engine.draw import next_draw, obstacle_to_draw, with_next_round
from games.engine.formats import format_of
from games.engine.formats.base import Amendment
from games.engine.ranking.tally import points_for_a_win
from games.engine.stages import stage_to_seed
from games.models import Entrant, Match, MatchPlayer, Outcome, RequestedBye, Round, Stage
from games.outcomes import to_outcome
from games.state import EventState, MatchRow, read_state
from games.words import obstacle_in_words
from registration.models import Seat
from tournament.changes import Change, change, update_fields
from tournament.models import Event, Game, Staff
from tournament.points import as_number
from tournament.refusals import Refused


def draw_round(*, game: Game, actor: Staff | None, number: int) -> None:
    """Draws the next round or an opening bracket. `number` is the round on the button, so a repeat draws nothing."""
    with change(game.event, actor) as this:
        this.reload(game)
        state = read_state(this.event)
        position = state.position(game)
        played = state.record.games[position]
        drawn, draw = len(played.rounds), next_draw(state.record, played)
        if number <= drawn:
            return
        if obstacle := obstacle_to_draw(state.record, played) if draw.follows_a_cut else draw.obstacle:
            raise Refused(f"{game.label}: {obstacle_in_words(state, position, obstacle)}")
        if number > drawn + 1:
            raise Refused(_("The previous round's draw has just been undone, so nothing was drawn."))
        draw_next(this, game, state.record, position)


def draw_first_rounds(*, event: Event, actor: Staff | None) -> None:
    """Makes the first draw of every game that has its players."""
    with change(event, actor) as this:
        state = read_state(event)
        record = state.record
        for position in not_started(state):
            record = draw_next(this, state.games[position], record, position)


def not_started(state: EventState) -> list[int]:
    """The positions of the games that are ready for their first draw."""
    return [
        position
        for position, game in enumerate(state.record.games)
        if not (game.begun or next_draw(state.record, game).obstacle)
    ]


def draw_next(
    this: Change, game: Game, record: facts.Record, position: int, *, automatic: bool = False
) -> facts.Record:
    """Draws and saves what comes next in the game, and returns the record with any new rounds."""
    if next_draw(record, record.games[position]).stage is not None:
        seed_stage(this, game, record, position)
        return record
    update_fields(game, {"auto_draw_paused": False})
    first = len(record.games[position].rounds) + 1
    asked = RequestedBye.objects.filter(seat__game=game, number=first)
    # A win may pay less now than when they asked.
    most = int(2 * points_for_a_win(record.games[position], game.rules))
    asked.filter(half_points__gt=most).update(half_points=most)
    halves = dict(asked.values_list("seat__person__number", "half_points"))
    record = with_next_round(record, position, {player: as_number(count / 2) for player, count in halves.items()})
    drawn = record.games[position].rounds[first - 1 :]
    if lapsed := halves.keys() - drawn[0].requested_byes.keys():
        asked.filter(seat__person__number__in=lapsed).delete()
    stage = stage_row(game, record.games[position].reached)
    for number, round_ in enumerate(drawn, first):
        add_to_round(stage.rounds.create(game=game, number=number, automatic=automatic), round_.matches, round_.bye)
    if len(drawn) > 1:
        this.log(PlayAction.ROUNDS_DRAWN, game=game, rounds=len(drawn))
    else:
        this.log(PlayAction.ROUND_DRAWN_AUTOMATICALLY if automatic else PlayAction.ROUND_DRAWN, game=game, round=first)
    return record


def seed_stage(this: Change, game: Game, record: facts.Record, position: int) -> None:
    """Records who enters the next stage. Its matches follow as the change settles."""
    index, entrants = stage_to_seed(record.games[position]), seeds(record, position)
    assert index is not None
    save_seeds(stage_row(game, index), entrants)
    this.log(PlayAction.FINALS_DRAWN, game=game, people=entrants)


def stage_row(game: Game, index: int) -> Stage:
    return game.stages.get_or_create(number=index + 1)[0]


def save_seeds(stage: Stage, entrants: Sequence[int]) -> None:
    seats = seats_by_number(stage.game_id)
    Entrant.objects.bulk_create(Entrant(stage=stage, seat_id=seats[p], rank=rank) for rank, p in enumerate(entrants, 1))
    update_fields(stage, {"seeded": True})


def seats_by_number(game_id: int) -> dict[int, int]:
    return dict(Seat.objects.filter(game=game_id).order_by().values_list("person__number", "pk"))


def add_to_round(round_: Round, matches: Iterable[facts.Match], bye: int | None) -> list[Match]:
    """Saves the matches beside those the round has, and replaces its bye."""
    seats, matches = seats_by_number(round_.game_id), list(matches)
    round_.bye_id = bye and seats[bye]
    round_.save(update_fields=["bye"])
    stored = Match.objects.bulk_create(
        Match(
            round=round_,
            game_id=round_.game_id,
            is_table=match.is_table,
            third_place=match.third_place,
            bracket=match.bracket,
            outcome=to_outcome(match),
        )
        for match in matches
    )
    MatchPlayer.objects.bulk_create(
        MatchPlayer(
            match=row,
            round=round_,
            seat_id=seats[player],
            order=order,
            place=(match.places or {}).get(player),
            score=(match.scores or {}).get(player),
        )
        for row, match in zip(stored, matches, strict=True)
        for order, player in enumerate(match.players)
    )
    return stored


def amend(state: EventState, position: int, amendments: Sequence[Amendment]) -> list[Match]:
    """Stores the present stage's rounds as they should now be, and returns the matches that are new."""
    game, played = state.games[position], state.record.games[position]
    Match.objects.filter(pk__in=[match.pk for match in removed_by(state, position, amendments)]).delete()
    stage, added = stage_row(game, played.reached), []
    for number, _kept, matches, byes, _requested in amendments:
        round_, _is_new = stage.rounds.get_or_create(game=game, number=played.rounds_before + number)
        added += add_to_round(round_, matches, next(iter(byes), None))
    return added


def removed_by(state: EventState, position: int, amendments: Sequence[Amendment]) -> list[MatchRow]:
    """The stored matches that those amendments do not keep."""
    offset = state.record.games[position].rounds_before
    kept = {offset + amendment.number: set(amendment.kept) for amendment in amendments}
    return [m for m in state.matches if m.game == position and m.round in kept and m.facts not in kept[m.round]]


def bye_holder(round_: Round) -> int | None:
    return round_.bye.person.number if round_.bye else None


def has_results(round_: Round) -> bool:
    """Whether anyone has entered a result in it. A walkover that only follows from someone leaving does not count."""
    return round_.matches.exclude(outcome=Outcome.OPEN).filter(forfeited=False).exists()


def undo_draw(*, game: Game, actor: Staff | None, number: int) -> None:
    """Takes back the latest round, or all of them in a format that draws them at once."""
    with change(game.event, actor) as this:
        this.reload(game)
        latest = game.rounds.last()
        if latest is None or latest.number < number:
            return
        if game.has_seeds:
            raise Refused(_("The finals are drawn. Take their draw back first."))
        one_by_one = format_of(game.rules).has_set_rounds
        if one_by_one and latest.number > number:
            raise Refused(_("A later round has been drawn. Only the latest draw can be undone."))
        undone = game.rounds.filter(number=number) if one_by_one else game.rounds.all()
        if any(map(has_results, undone)):
            raise Refused(_("This round already has a result, so its draw cannot be undone."))
        undone.delete()
        update_fields(game, {"auto_draw_paused": True})
        this.log(PlayAction.DRAW_UNDONE if one_by_one else PlayAction.ROUNDS_UNDONE, game=game, round=number)
