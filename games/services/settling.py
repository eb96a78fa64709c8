"""The last step of every change: matches and boards are brought into line with who is in play.

The settings name `keep_play_going`, so the door, a withdrawn consent and the desk all get it without asking.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Max, Q

from games.actions import PlayAction
from games.draw import obstacle_to_draw
from games.models import Match, Outcome
from games.services.ahead import redraw_ahead
from games.services.boards import call_to_boards
from games.services.results import forfeit, is_recent, save_outcome, take_back_automatic_draw
from games.services.rounds import draw_next, has_results
from games.snapshot import read_play
from registration.models import Seat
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
    only_results = all(entry.action == PlayAction.RESULT for entry in this.entries)
    after = before if before is not None and only_results else _fields(event)
    if before is not None and before != after:
        for game in event.games.filter(ended=False):
            if before[game.pk] != after[game.pk]:
                _follow_field(this, game, before[game.pk], after[game.pk])
    for entry in list(this.entries):
        # The new pair may have been drawn together in a later round.
        if entry.action == PlayAction.BYE_REPLACED and entry.game and event.pairing == "lots":
            redraw_ahead(this, entry.game)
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
        redraw_ahead(this, game)
    for match in _matches_of(game, before - after):
        if match.is_open:
            forfeit(this, match, after)


def _reconsider_forfeit(this: Change, match: Match, in_play: set[int]) -> None:
    """Someone who returns gets their match back, unless the game has moved on to a later round."""
    if not in_play.issuperset(match.numbers):
        return
    later = match.game.rounds.filter(number__gt=match.round.number)
    if this.event.pairing == "swiss":
        if is_recent(match):
            take_back_automatic_draw(this, match)
        moved_on = later.exists()
    else:
        moved_on = not match.round.matches.filter(outcome=Outcome.OPEN).exists() and any(map(has_results, later))
    if not moved_on:
        match.board = match.called_at = None
        save_outcome(this, match, Outcome.OPEN)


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
