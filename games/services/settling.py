"""The last step of every change: matches and boards are brought into line with who is in play.

The settings name `keep_play_going`, so the door, a withdrawn consent and the desk all get it without asking.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Max, Q

from games.draw import obstacle_to_draw, pair_up, with_rounds
from games.models import Match, Outcome, Round
from games.services.boards import call_to_boards
from games.services.pairs import current_round
from games.services.results import save_outcome, take_back_automatic_draw
from games.services.rounds import add_to_round, draw_next, has_results
from games.snapshot import read_play
from registration.models import Seat
from tournament import record as facts
from tournament.backups.automatic import back_up_soon
from tournament.changes import Change
from tournament.models import Event, Game

Fields = defaultdict[int, set[int]]


@contextmanager
def keep_play_going(this: Change) -> Iterator[None]:
    event = this.event
    before = _fields(event) if event.has_begun() else None
    yield
    if not this.entries or event.locked:
        return
    # Results are most of an evening's changes, and never change a field.
    only_results = all(entry.action == "result" for entry in this.entries)
    after = before if before is not None and only_results else _fields(event)
    if before is not None and before != after:
        for game in event.games.filter(ended=False):
            if before[game.pk] != after[game.pk]:
                _follow_field(this, game, before[game.pk], after[game.pk])
    if event.auto_draw:
        _draw_what_is_due(this)
    call_to_boards(event, after)
    # The last throw settles the evening as much as the last result does.
    if _closed_a_round(this) or any(entry.action == "throw" for entry in this.entries):
        transaction.on_commit(lambda: back_up_soon("round"))


def _closed_a_round(this: Change) -> bool:
    touched = {(entry.game_id, entry.data["round"]) for entry in this.entries if "match" in entry.data}
    still_open = Match.objects.filter(outcome=Outcome.OPEN)
    return any(not still_open.filter(game=game, round__number=number).exists() for game, number in touched)


def _fields(event: Event) -> Fields:
    fields: Fields = defaultdict(set)
    seats = Seat.objects.filter(game__event=event).in_play().order_by()
    for game_id, number in seats.values_list("game", "person__number"):
        fields[game_id].add(number)
    return fields


def _matches_of(game: Game, numbers: set[int]) -> list[Match]:
    involved = Q(first__person__number__in=numbers) | Q(second__person__number__in=numbers)
    return list(game.matches.filter(involved).select_related(*Match.PARTIES))


def _follow_field(this: Change, game: Game, before: set[int], after: set[int]) -> None:
    for match in _matches_of(game, after - before):
        if match.forfeited:
            _reconsider_forfeit(this, match, after)
    if this.event.pairing == "lots":
        _redraw_ahead(this, game)
    for match in _matches_of(game, before - after):
        if match.is_open:
            save_outcome(this, match, _forfeit(match, after), forfeited=True)


def _forfeit(match: Match, in_play: set[int]) -> Outcome:
    first, second = (number in in_play for number in match.numbers)
    if first == second:
        return Outcome.OPEN if first else Outcome.BOTH_ABSENT
    return Outcome.FIRST_WALKOVER if first else Outcome.SECOND_WALKOVER


def _reconsider_forfeit(this: Change, match: Match, in_play: set[int]) -> None:
    """Someone who returns gets their match back, unless the game has moved on to a later round."""
    if _forfeit(match, in_play) != Outcome.OPEN:
        return
    later = match.game.rounds.filter(number__gt=match.round.number)
    if this.event.pairing == "swiss":
        take_back_automatic_draw(this, match)
        moved_on = later.exists()
    else:
        moved_on = not match.round.matches.filter(outcome=Outcome.OPEN).exists() and any(map(has_results, later))
    if not moved_on:
        match.board = match.called_at = None
        save_outcome(this, match, Outcome.OPEN)


def _redraw_ahead(this: Change, game: Game) -> None:
    """In each round drawn ahead, what nobody has been called to is drawn again, bye included."""
    play = read_play(this.event)
    position = play.position(game)
    record, rounds = play.record, list(play.record.games[position].rounds)
    ahead = list(game.rounds.filter(number__gt=current_round(record.games[position])))
    if not ahead:
        return
    game.matches.filter(round__in=ahead, outcome=Outcome.OPEN, board=None).delete()
    for round_ in ahead:
        own = (m for m in play.matches if (m.game, m.round) == (position, round_.number))
        rounds[round_.number - 1] = facts.Round(tuple(m.facts for m in own if m.board or not m.facts.is_open))
    in_play = set(record.in_play(record.games[position]))
    for round_ in ahead:
        kept = rounds[round_.number - 1]
        # A lone player would collect a bye in every round.
        pool = in_play.difference(kept.players) if len(in_play) > 1 else set()
        fresh = pair_up(with_rounds(record, position, tuple(rounds)), position, round_.number, pool)
        add_to_round(round_, fresh.matches, fresh.bye)
        rounds[round_.number - 1] = facts.Round(kept.matches + fresh.matches, fresh.bye)
    last_used = game.matches.aggregate(last=Max("round__number", default=0))["last"]
    Round.objects.filter(game=game, number__gt=last_used).delete()
    this.log("redrawn_ahead", game=game, round=ahead[0].number)


def _draw_what_is_due(this: Change) -> None:
    event = this.event
    begun = event.games.filter(ended=False, auto_draw_paused=False).annotate(drawn=Max("rounds__number"))
    due = begun.filter(drawn__lt=event.rounds).order_by("pk")
    if event.pairing == "swiss":
        due = due.exclude(matches__outcome=Outcome.OPEN)
    if not due:
        return
    play = read_play(event)
    record = play.record
    for game in due:
        position = play.position(game)
        while not obstacle_to_draw(record, record.games[position]):
            record = draw_next(this, game, record, position, automatic=True)
