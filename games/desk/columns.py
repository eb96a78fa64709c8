"""The desk's columns: each game's boards, its queue, and what it is waiting for."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.engine.draw import next_draw
from games.engine.formats import format_of
from games.engine.formats.base import Obstacle
from games.engine.groups import resting
from games.engine.stages import can_be_joined, is_finished, leads_to_a_bracket, rounds_planned, undrawn_rounds
from games.services.pairs import opponent_offers, seat_offers
from games.services.results import last_entered
from games.sheets import pairings
from games.state import EventState, MatchRow
from games.words import game_state, match_result, missing_in_words, obstacle_in_words, rounds_under_way
from tournament.models import Game, Staff
from tournament.web.point_fields import points_text

QUEUE_SHOWN = 16
_TABLES_QUEUED = 6
_RESTING_NAMED = 3


class DrawButton(NamedTuple):
    label: str
    # It leads to the page where the stage's draw is seen and confirmed.
    to_preview: bool = False


class Column:
    """One game as the desk shows it."""

    def __init__(self, state: EventState, position: int) -> None:
        played = state.record.games[position]
        self.game, self.rules = state.games[position], played.stage.rules
        self.begun, self.finished = played.begun, is_finished(played)
        self.drawn, self.in_play = played.rounds_drawn, len(state.in_play[position])
        # Such as "2/4". Finals go by their names.
        is_counted = not (self.rules.is_bracket or played.cancelled)
        self.progress = f"{rounds_under_way(played)}/{rounds_planned(played)}" if is_counted else ""
        # The queue is headed round by round.
        self.by_rounds = format_of(self.rules).fixed_opponents
        button = _draw_button(state, position)
        self.next_draw = None if isinstance(button, str) else button
        self.obstacle = button if isinstance(button, str) else ""
        self.offers, self.free_seats = opponent_offers(state, position), seat_offers(state, position)

        open_matches = [match for match in state.open_matches if match.game == position]
        number = open_matches[0].round if open_matches else 0
        self.byes = state.listed(played.rounds[number - 1].byes) if number else ""
        # Who is left out of the round being played, other than by a bye, or would be left out of the next.
        self.notes = left_out_in_words(state, position, number) if number else []
        if state.event.members and can_be_joined(played):
            self.notes += _waiting_for_partners(state)
        self._lay_out(state, position, open_matches)

    def _lay_out(self, state: EventState, position: int, open_matches: list[MatchRow]) -> None:
        """Its boards and its queue."""
        called, waiting = [m for m in open_matches if m.board], [m for m in open_matches if not m.board]
        # What waits for a missing player needs the desk, so it must not fall off the end of the queue.
        here = {player for player in state.in_play[position] if not state.people[player].away}
        stuck = [m for m in waiting if not here.issuperset(m.facts.players) and missing_in_words(state, m)]
        ready = [match for match in waiting if match not in stuck] if stuck else waiting
        ready.sort(key=lambda match: not match.interrupted)
        most = _TABLES_QUEUED if self.rules.at_tables else QUEUE_SHOWN
        in_sight = pairings(state, position, [*called, *[*stuck, *ready][:most]])
        self.queue, self.further = in_sight[len(called) :], max(0, len(waiting) - most)

        at_board = {pairing.match.board: pairing for pairing in in_sight if pairing.match.board}
        at_once = 0 if self.finished else _boards_needed(state, position, len(open_matches))
        closed = [board for board in self.game.closed_boards if at_once and board in self.game.board_numbers]
        shown = {*self.game.open_boards[:at_once], *closed, *at_board}
        self.boards = [(str(board), at_board.get(board)) for board in sorted(shown)]
        self.closed = [str(board) for board in closed]
        is_free = shown.difference(closed, at_board)
        self.idle = why_idle(state, position, ready, is_stuck=bool(stuck), is_playing=bool(called)) if is_free else ""


def _boards_needed(state: EventState, position: int, open_matches: int) -> int:
    played = state.record.games[position]
    if played.stage.is_seeded or not played.rounds:
        return open_matches
    if not (open_matches or undrawn_rounds(played)):
        return 0
    groups = played.stage.groups or [played.players]
    return sum(played.stage.rules.matches_in_a_round(len(group)) for group in groups)


def _draw_button(state: EventState, position: int) -> DrawButton | str:
    """What can be drawn now, or else why nothing can."""
    played = state.record.games[position]
    format_, draw = format_of(played.stage.rules), next_draw(state.record, played)
    to_finals = leads_to_a_bracket(played)
    if draw.obstacle is Obstacle.THROW_NEEDED:
        return DrawButton(_("Finals: a throw first") if to_finals else _("Next stage: a throw first"), to_preview=True)
    if draw.obstacle and played.stage.is_seeded and not is_finished(played):
        return _("Now playing: %(round)s.") % {"round": game_state(played)}
    if draw.obstacle:
        return obstacle_in_words(state, position, draw.obstacle)
    if draw.follows_a_cut:
        return DrawButton(_("On to the finals") if to_finals else _("On to the next stage"), to_preview=True)
    if draw.needs_a_look:
        return DrawButton(format_.draw_button(played, _) if to_finals else _("Draw the groups"), to_preview=True)
    return DrawButton(format_.draw_button(played, _))


def left_out_in_words(state: EventState, position: int, number: int) -> list[str]:
    """Who sits that round out at their own request, and who rests in it where everyone meets everyone."""
    game = state.record.games[position]
    round_ = game.rounds[number - 1]
    notes = []
    if round_.requested_byes:
        paid = {p: _("%(points)s pts") % {"points": points_text(points)} for p, points in round_.requested_byes.items()}
        byes = (f"{state.people[player].distinct_name} ({points})" for player, points in paid.items())
        notes.append(_("Sitting out round %(round)d: %(names)s") % {"round": number, "names": ", ".join(byes)})
    idle = resting(state.record, game, number)
    if 0 < len(idle) <= _RESTING_NAMED + len(game.stage_of(number).groups or ()):
        notes.append(_("Resting in round %(round)d: %(names)s") % {"round": number, "names": state.listed(idle)})
    return notes


def _waiting_for_partners(state: EventState) -> list[str]:
    """The door has let them in, so nobody expects a draw to pass them over."""
    incomplete = (player for player in state.people.values() if not (player.checked_in or player.disqualified))
    names = [one.name for player in incomplete for one in player.humans if one.checked_in]
    text = _("Here, but not drawn until the door completes their pair or team: %(names)s")
    return [text % {"names": ", ".join(names)}] if names else []


class LatestResult(NamedTuple):
    match: MatchRow
    game: Game
    words: str
    # The outcome that undoing it brings back, or None if the result has just been taken back.
    before: str | None


def latest_result(state: EventState, staff: Staff) -> LatestResult | None:
    """The last result that this person entered, while it still stands."""
    entry = last_entered(state.event, staff)
    if not (entry and (match := state.find_row(entry["match"])) and match.outcome == entry["after"]):
        return None
    before = None if match.facts.is_open else entry["before"]
    return LatestResult(match, state.games[match.game], match_result(state, match), before)


def why_idle(state: EventState, position: int, ready: list[MatchRow], *, is_stuck: bool, is_playing: bool) -> str:
    """`ready` are the waiting matches that miss no player, and `is_stuck` says that another does."""
    if state.event.hall_paused:
        return _("the hall is paused")
    if state.games[position].paused:
        return _("the game is paused")
    delays = {match.pk: delay for match in ready if (delay := state.caller.delay(match.pk))}
    if any(delay.interrupted for delay in delays.values()):
        return _("players are waiting to finish an interrupted match")
    if awaited := next((delay.playing for key, delay in delays.items() if delay.table == key), None):
        return _("the next table holds its players, and waits for: %(names)s") % {"names": state.listed(awaited)}
    if table := next((delay.table for delay in delays.values() if delay.table and not delay.playing), None):
        return _("players are held for a table of %(game)s") % {"game": state.games[state.row_of(table).game].label}
    if ready:
        return _("the players are at other boards")
    if is_stuck:
        return _("a player is missing")
    return _("no match is left to call") if is_playing else _("waiting for the draw")
