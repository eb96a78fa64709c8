"""The desk's columns: each game's boards, its queue, and what it is waiting for."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.engine.calling import open_boards
from games.engine.draw import NextDraw, next_draw, repeats
from games.engine.facts import GameRecord
from games.engine.formats import format_of
from games.engine.formats.base import Obstacle
from games.engine.groups import resting
from games.engine.stages import can_be_joined, is_finished, rounds_planned, undrawn_rounds
from games.outcomes import SIDES
from games.people import PersonRow
from games.round_names import game_state, leads_to_a_bracket, rounds_under_way
from games.services.pairs import bye_offers, seat_offers
from games.services.results import last_entered
from games.sheets import SheetLine, allows_a_draw, has_sheet, sheet_lines
from games.state import EventState, MatchRow
from games.words import group_of, match_note, match_result, missing_in_words, obstacle_in_words, round_of
from tournament.models import Game, Staff
from tournament.rules import Rules
from tournament.web.point_fields import points_text

QUEUE_SHOWN = 16
_TABLES_QUEUED = 6
_RESTING_NAMED = 3


class Pairing(NamedTuple):
    match: MatchRow
    # One for each player.
    lines: tuple[SheetLine, ...]
    rematch: bool
    time_limit: int | None
    # For whom it waits, if they have left or stepped out, or that it was interrupted.
    missing: str
    # For a table, or a duel with scores.
    has_sheet: bool
    scores: bool
    # How many win it, if the scores are sets or legs.
    sets: int | None
    has_legs: bool
    may_be_drawn: bool
    first_starts: bool
    # The round's name in a bracket, and otherwise its group's.
    stage: str
    # It is a round ahead of the game's other matches.
    is_early: bool

    @property
    def sides(self) -> list[tuple[str, PersonRow]]:
        """A duel's players, with what an outcome calls each."""
        return [(side, line.person) for side, line in zip(SIDES, self.lines, strict=False)]

    @property
    def note(self) -> str:
        return match_note(self.match)


class Offer(NamedTuple):
    game: Game
    round: int
    holder: PersonRow
    latecomer: PersonRow
    rematch: bool
    bye_points: float


class FreeSeat(NamedTuple):
    game: Game
    latecomer: PersonRow
    # The likeliest table with room, and who sits at it.
    table: MatchRow
    others: str


class DrawButton(NamedTuple):
    label: str
    # It leads to the page where the stage's draw is seen and confirmed.
    to_preview: bool = False


@dataclass
class Column:
    game: Game
    drawn: int
    in_play: int
    finished: bool
    # Why nothing can be drawn; blank if something can.
    obstacle: str
    boards: list[tuple[str, Pairing | None]]
    queue: list[Pairing]
    further: int
    byes: str
    offers: list[Offer]
    # Why its free boards stand empty.
    idle: str
    closed: list[str]
    rules: Rules
    # Such as "2/4". Blank in finals, which go by their names.
    progress: str
    begun: bool
    next_draw: DrawButton | None
    free_seats: list[FreeSeat]
    # Who is left out of the round being played, other than by a bye, or would be left out of the next.
    notes: list[str]
    # The queue is headed round by round.
    by_rounds: bool


def pairings(state: EventState, position: int, matches: list[MatchRow]) -> list[Pairing]:
    repeated = repeats(state.record.games[position])
    game, drawn = state.games[position], state.record.games[position].rounds_drawn
    return [
        Pairing(
            match,
            sheet_lines(state, match),
            (match.round, tuple(sorted(match.facts.players))) in repeated,
            game.time_limit,
            missing_in_words(state, match)
            or (_("Interrupted: first to the next free board.") if match.interrupted else ""),
            has_sheet=has_sheet(state, match),
            scores=state.rules_in(match).scores,
            sets=game.sets,
            has_legs=game.has_legs,
            may_be_drawn=allows_a_draw(state, match),
            first_starts=state.rules_in(match).says_who_starts,
            stage=round_of(state, match) if match.in_bracket else group_of(state, match),
            is_early=match.round > drawn,
        )
        for match in matches
        if match.game == position
    ]


def offers(state: EventState, position: int) -> list[Offer]:
    game, people, bye = state.games[position], state.people, state.record.games[position].stage.rules.bye
    return [Offer(game, n, people[a], people[b], rematch, bye) for n, a, b, rematch in bye_offers(state, position)]


def free_seats(state: EventState, position: int) -> list[FreeSeat]:
    return [
        FreeSeat(state.games[position], state.people[player], best, state.listed(state.present(best)))
        for player, (best, *_others) in seat_offers(state, position)
    ]


def column(state: EventState, position: int) -> Column:
    """One game as the desk shows it."""
    game, played = state.games[position], state.record.games[position]
    rules = played.stage.rules
    open_matches = [match for match in state.open_matches if match.game == position]
    format_, most = format_of(rules), _TABLES_QUEUED if rules.at_tables else QUEUE_SHOWN
    called, waiting = (
        [match for match in open_matches if bool(match.board) == is_called] for is_called in (True, False)
    )
    # What waits for a missing player needs the desk, so it must not fall off the end of the queue.
    absent = {player for player in played.players if state.people[player].away or player not in state.in_play[position]}
    stuck = [
        match for match in waiting if not absent.isdisjoint(match.facts.players) and missing_in_words(state, match)
    ]
    ready = [match for match in waiting if match not in stuck] if stuck else waiting
    ready.sort(key=lambda match: not match.interrupted)
    in_sight = pairings(state, position, [*called, *[*stuck, *ready][:most]])
    at_board = {pairing.match.board: pairing for pairing in in_sight if pairing.match.board}
    finished = is_finished(played)
    at_once = 0 if finished else _boards_needed(state, position, len(open_matches))
    closed = [board for board in game.closed_boards if at_once and board <= game.boards]
    shown = {*open_boards(game.boards, closed)[:at_once], *closed, *at_board}
    has_free_board = bool(shown.difference(closed, at_board))
    number = open_matches[0].round if open_matches else 0
    button = _draw_button(state, position)
    notes = left_out_in_words(state, position, number) if number else []
    if state.event.members and can_be_joined(played):
        notes += _waiting_for_partners(state)
    return Column(
        game=game,
        drawn=played.rounds_drawn,
        in_play=len(state.in_play[position]),
        finished=finished,
        obstacle=button if isinstance(button, str) else "",
        boards=[(str(board), at_board.get(board)) for board in sorted(shown)],
        queue=in_sight[len(called) :],
        further=max(0, len(waiting) - most),
        byes=state.listed(played.rounds[number - 1].byes) if number else "",
        offers=offers(state, position),
        idle=why_idle(state, position, ready, is_stuck=bool(stuck), is_playing=bool(called)) if has_free_board else "",
        closed=[str(board) for board in closed],
        rules=rules,
        progress="" if rules.is_bracket or played.cancelled else f"{rounds_under_way(played)}/{rounds_planned(played)}",
        begun=played.begun,
        next_draw=None if isinstance(button, str) else button,
        free_seats=free_seats(state, position),
        notes=notes,
        by_rounds=format_.fixed_opponents,
    )


def _boards_needed(state: EventState, position: int, open_matches: int) -> int:
    played = state.record.games[position]
    if played.stage.is_seeded or not played.rounds:
        return open_matches
    if not (open_matches or undrawn_rounds(played)):
        return 0
    groups = played.stage.groups or [played.players]
    return sum(played.stage.rules.matches_in_a_round(len(group)) for group in groups)


def needs_a_look(played: GameRecord, draw: NextDraw) -> bool:
    """Whether the desk sees that draw before confirming it: a cut, a bracket or groups."""
    if draw.stage is None:
        return False
    rules = played.stages[draw.stage].rules
    return draw.follows_a_cut or rules.is_bracket or rules.groups > 1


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
    if needs_a_look(played, draw):
        return DrawButton(format_.draw_button(played, _) if to_finals else _("Draw the groups"), to_preview=True)
    return DrawButton(format_.draw_button(played, _))


def left_out_in_words(state: EventState, position: int, number: int) -> list[str]:
    """Who sits that round out at their own request, and who rests in it where everyone meets everyone."""
    game = state.record.games[position]
    round_ = game.rounds[number - 1]
    notes = []
    if round_.requested_byes:
        byes = (f"{state.people[p].name} ({points_text(points)})" for p, points in round_.requested_byes.items())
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
    if entry is None:
        return None
    pk = entry["match"]
    match = next((match for match in reversed(state.matches) if match.pk == pk), None)
    if match is None or match.outcome != entry["after"]:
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
