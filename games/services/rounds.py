"""Drawing rounds, drawing again those that were drawn ahead, and taking a draw back."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from django.db.models import Max
from django.utils.translation import gettext as _

from games.actions import PlayAction
from games.engine import facts
from games.engine.dealing import entered
from games.engine.draw import NextDraw, next_draw, obstacle_to_draw, with_draw
from games.engine.formats import format_of
from games.engine.formats.base import Amendment
from games.engine.groups import follow_field, largest_group
from games.engine.ranking.tally import points_for_a_win
from games.engine.stages import stage_is_over
from games.models import Bye, Match, MatchPlayer, RequestedBye, Round, has_results, stages_of
from games.outcomes import to_outcome
from games.services.entrants import forget_stage, place_latecomers, save_entrants, seats_by_number, stage_row
from games.services.results import forfeit
from games.state import EventState, MatchRow, read_game, read_state
from games.words import obstacle_in_words
from registration.models import Seat
from tournament.changes import Change, change, change_to, update_fields
from tournament.models import Event, Game, Staff
from tournament.points import as_number
from tournament.refusals import Refused


def draw_round(*, game: Game, actor: Staff | None, number: int) -> None:
    """Draws the next round or an opening bracket. `number` is the round on the button, so a repeat draws nothing."""
    with change_to(game, actor) as this:
        state, position, played = read_game(this.event, game)
        drawn, draw = played.rounds_drawn, next_draw(state.record, played)
        if number <= drawn:
            return
        if obstacle := obstacle_to_draw(state.record, played) if draw.follows_a_cut else draw.obstacle:
            raise Refused(f"{game.label}: {obstacle_in_words(state, position, obstacle)}")
        if number > drawn + 1:
            raise Refused(_("The previous round's draw has just been undone, so nothing was drawn."))
        draw_next(this, game, state.record, position)


def draw_first_rounds(*, event: Event, actor: Staff | None, but: Collection[Game] = ()) -> None:
    """Makes the first draw of every game that has its players, `but` those."""
    with change(event, actor) as this:
        state = read_state(event)
        record = state.record
        for position in not_started(state):
            if state.games[position] not in but:
                record = draw_next(this, state.games[position], record, position)


def not_started(state: EventState) -> dict[int, NextDraw]:
    """The first draws that can be made, by their games' positions."""
    draws = {at: next_draw(state.record, game) for at, game in enumerate(state.record.games) if not game.begun}
    return {position: draw for position, draw in draws.items() if not draw.obstacle}


def draw_next(
    this: Change, game: Game, record: facts.Record, position: int, *, automatic: bool = False
) -> facts.Record:
    """Draws and saves what comes next in the game, and returns the record with any new rounds."""
    played = record.games[position]
    draw, first = next_draw(record, played), played.rounds_drawn + 1
    early = played.stage.partial_round or facts.Round()
    index = played.reached if draw.stage is None else draw.stage
    stage = stage_row(game, index)
    if draw.follows_a_cut:
        # Someone may have come since the rounds were ended.
        place_latecomers(this, game)
        # The stage before may have stopped short of the round that someone was to sit out.
        RequestedBye.objects.filter(seat__game=game, number__gte=first).delete()
    if played.stages[index].rules.is_bracket:
        # Its matches follow as the change settles.
        bracket = entered(record, position)
        save_entrants(stage, bracket)
        this.log(PlayAction.FINALS_DRAWN, game=game, people=bracket.entrants)
        return record
    asked = RequestedBye.objects.filter(seat__game=game, number=first)
    # A win may pay less now than when they asked.
    most = int(2 * points_for_a_win(played, played.stages[index].rules))
    asked.filter(half_points__gt=most).update(half_points=most)
    halves = asked.values_list("seat__person__number", "half_points")
    record = with_draw(record, position, draw, {player: as_number(count / 2) for player, count in halves})
    played = record.games[position]
    if draw.stage is not None:
        save_entrants(stage, played.stage)
        update_fields(stage, {"follows_early_end": game.ended})
        this.log(PlayAction.STAGE_DRAWN, game=game, stage=stage.number, groups=stage.groups)
    update_fields(game, {"auto_draw_paused": False, "ended": False})
    drawn = played.rounds[first - 1 :]
    for number, round_ in enumerate(drawn, first):
        whole = {"automatic": automatic, "partial": False}
        row, _is_new = stage.rounds.update_or_create(game=game, number=number, defaults=whole)
        add_to_round(row, (match for match in round_.matches if match not in early.matches), round_.byes)
        _save_sitting_out(row, round_.requested_byes)
    if len(drawn) > 1:
        this.log(PlayAction.ROUNDS_DRAWN, game=game, rounds=len(drawn))
    elif drawn:
        this.log(PlayAction.ROUND_DRAWN_AUTOMATICALLY if automatic else PlayAction.ROUND_DRAWN, game=game, round=first)
    return record


def _save_sitting_out(round_: Round, sitting_out: Mapping[int, float]) -> None:
    """Drops the requests that the draw did not honour, and adds those for whom it found no seat."""
    stored = RequestedBye.objects.filter(seat__game=round_.game_id, number=round_.number)
    stored.exclude(seat__person__number__in=list(sitting_out)).delete()
    if sitting_out:
        seats, asked = seats_by_number(round_.game_id), set(stored.values_list("seat", flat=True))
        RequestedBye.objects.bulk_create(
            RequestedBye(seat_id=seats[player], number=round_.number, half_points=int(2 * points), drawn_in=round_)
            for player, points in sitting_out.items()
            if seats[player] not in asked
        )


def add_to_round(
    round_: Round, matches: Iterable[facts.Match], byes: Iterable[int] | None = None, *, provisional: bool = False
) -> list[Match]:
    """Saves the matches beside those the round has. Any `byes` replace its own."""
    seats, matches = seats_by_number(round_.game_id), list(matches)
    # From here on the screens call whoever came off the waiting list, so staff need not tell them.
    Seat.objects.filter(game=round_.game_id, to_phone=True).in_play().update(to_phone=False)
    if byes is not None:
        round_.byes.all().delete()
        Bye.objects.bulk_create(Bye(round=round_, seat_id=seats[player]) for player in byes)
    stored = Match.objects.bulk_create(
        Match(
            round=round_,
            game_id=round_.game_id,
            is_table=match.is_table,
            third_place=match.third_place,
            bracket=match.bracket,
            outcome=to_outcome(match),
            early=round_.partial,
            provisional=provisional,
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


def amend(this: Change, state: EventState, position: int, amendments: Sequence[Amendment]) -> None:
    """Stores the present stage's rounds as they should now be. A leaver forfeits the matches that are new."""
    game, played = state.games[position], state.record.games[position]
    Match.objects.filter(pk__in=[match.pk for match in removed_by(state, position, amendments)]).delete()
    stage, added = stage_row(game, played.reached), []
    for number, _kept, matches, byes, sitting_out in amendments:
        round_, _is_new = stage.rounds.get_or_create(game=game, number=played.rounds_before + number)
        added += add_to_round(round_, matches, byes)
        if sitting_out is not None:
            _save_sitting_out(round_, sitting_out)
    for match in added:
        forfeit(this, match, state.in_play[position])


def removed_by(state: EventState, position: int, amendments: Sequence[Amendment]) -> list[MatchRow]:
    """The stored matches that those amendments do not keep."""
    offset = state.record.games[position].rounds_before
    kept = {offset + amendment.number: set(amendment.kept) for amendment in amendments}
    return [m for m in state.matches if m.game == position and m.round in kept and m.facts not in kept[m.round]]


def undo_draw(*, game: Game, actor: Staff | None, number: int) -> None:
    """Takes back the latest round, or all of them in a format that draws them at once."""
    with change_to(game, actor) as this:
        latest = game.rounds.last()
        if latest is None or latest.number < number:
            return
        if game.has_seeds:
            raise Refused(_("The finals are drawn. Take their draw back first."))
        one_by_one = format_of(stages_of(game)[latest.stage.number - 1].rules).has_set_rounds
        if latest.stage.is_followed() or not (one_by_one or latest.stage.rounds.filter(number=max(number, 1))):
            raise Refused(_("A later stage is drawn. Take its draw back first."))
        if one_by_one and latest.number > number:
            raise Refused(_("A later round has been drawn. Only the latest draw can be undone."))
        undone = latest.stage.rounds.filter(number=number) if one_by_one else latest.stage.rounds.all()
        if any(map(has_results, undone)):
            raise Refused(_("This round already has a result, so its draw cannot be undone."))
        undone.delete()
        update_fields(game, {"auto_draw_paused": True})
        this.log(PlayAction.DRAW_UNDONE if one_by_one else PlayAction.ROUNDS_UNDONE, game=game, round=number)
        if not latest.stage.rounds.exists():
            forget_stage(this, game, latest.stage)


def redraw_ahead(this: Change, game: Game, *, even_if_over: bool = False) -> None:
    """Brings the game's drawn rounds into line with its field. Nothing happens once they are over, unless asked."""
    state, position, played = read_game(this.event, game)
    format_ = format_of(played.stage.rules)
    if not played.stage.rounds or (stage_is_over(played) and not even_if_over):
        return
    if largest_group(state.record, played) > format_.most_players:
        message = _("%(game)s: everyone meets everyone, which is possible for at most %(limit)d players.")
        raise Refused(message % {"game": game.label, "limit": format_.most_players})
    own = (match for match in state.matches if (match.game, match.stage) == (position, played.reached))
    begun = [(match.round - played.rounds_before, match.facts) for match in own if match.begun]
    amendments = follow_field(state.record, position, begun)
    if not amendments:
        return
    amend(this, state, position, amendments)
    last = game.matches.aggregate(last=Max("round__number", default=0))["last"]
    game.rounds.filter(number__gt=max(last, played.rounds_before)).delete()
    action = PlayAction.MATCHES_ADDED if format_.fixed_opponents else PlayAction.REDRAWN_AHEAD
    this.log(action, game=game, round=played.rounds_before + amendments[0].number)
