"""Where each player is to be now, and what they wait for, as phones and the projector say it."""

from collections.abc import Container
from datetime import datetime
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.people import as_subjects
from games.state import EventState, MatchRow
from games.waiting import Wait, Waits, whereabouts
from games.words import group_of, round_name_of, round_of, seat_in_words
from standings.scoreboard import Scoreboard
from standings.scored_game import Fate
from standings.words import Names
from tournament.models import Game


class _NextMatch(NamedTuple):
    """A player's next match in one game."""

    game: Game
    # Blank until it is drawn.
    opponent: str
    # Such as "when Olek N. finishes". Blank while something else holds the player up: a break, or a throw.
    when: str
    # Such as "group B", for a match that is drawn.
    group: str = ""


class _ScreenLine(NamedTuple):
    """A direction on the projector, as plain values, so that `shown_by` renders only those that a result changed."""

    number: int
    name: str
    # Some game of the event says who starts.
    with_sides: bool
    # The event has no other game, so the projector need not name it.
    only_game: bool
    state: str = ""
    must_throw: bool = False
    game: str = ""
    kind: str = ""
    limit: int | None = None
    board: int | None = None
    called_at: datetime | None = None
    opponent: str = ""
    at_a_table: bool = False
    seat: int = 0
    side: str = ""


class Direction(NamedTuple):
    """Where one player is to be. `state` is blank while they are at a board."""

    number: int
    name: str
    state: str
    match: MatchRow | None = None
    game: Game | None = None
    # At a table, all the others.
    opponent: str = ""
    must_throw: bool = False
    # The first seat starts. 0 where the draw does not say who does.
    seat: int = 0
    side: str = ""
    # At a table: everyone, in order of seats.
    seats: tuple[str, ...] = ()
    # The name of a round of the finals, or of their group.
    stage: str = ""
    # For someone who is not at a board: one for each game, the likeliest to be next first.
    coming: tuple[_NextMatch, ...] = ()

    @property
    def call(self) -> str:
        return _call_key(self.match) if self.match and self.match.board else ""

    @property
    def is_waiting(self) -> bool:
        return bool(self.coming and self.coming[0].when)


def _call_key(match: MatchRow) -> str:
    """Names a call to a board. It is new whenever the players must move."""
    return f"{match.pk}-{match.board}-{match.called_at.timestamp() if match.called_at else 0:.0f}"


class Directions:
    """Where everyone is to be. `throwers` are called to the desk, and `held_back` keeps the finals' round a secret."""

    def __init__(self, scoreboard: Scoreboard, names: Names, throwers: Container[int], *, held_back: bool) -> None:
        state = scoreboard.state
        self._fates = [{} if held_back else game.fates for game in scoreboard.games]
        self._state, self._names, self._throwers, self._held_back = state, names, throwers, held_back
        self._waits, self._subjects = Waits(state), as_subjects(names, state.event)
        self._with_sides = any(stage.rules.says_who_starts for game in state.record.games for stage in game.stages)
        self.only_game = len(state.games) == 1

    def of(self, number: int) -> Direction:
        state, names = self._state, self._names
        match, status = whereabouts(state, number)
        must_throw, coming = number in self._throwers, tuple[_NextMatch, ...]()
        if status:
            is_free = not (must_throw or state.event.hall_paused or state.people[number].away)
            waits = [wait for wait in self._waits.of(number) if self._fates[wait.game].get(number) is not Fate.OUT]
            coming = tuple(self._coming(wait, number, is_free) for wait in waits)
            match = next((wait.match for wait in waits if wait.match), None)
            # They may be sitting out all the rounds that are left.
            status = _("no more matches") if is_free and not waits else status
        # Someone at a board finishes the match first.
        if must_throw and status:
            status = _("to the desk for a throw")
        direction = Direction(number, names[number], status, must_throw=must_throw, coming=coming)
        if match is None:
            return direction
        rules, players = state.rules_in(match), state.present(match) if match.facts.is_table else match.facts.players
        opponent = ", ".join([names[player] for player in players if player != number])
        seat = players.index(number) + 1 if rules.says_who_starts else 0
        seats = tuple(names[player] for player in players) if match.facts.is_table else ()
        stage = self._group(match)
        if match.in_bracket and not self._held_back:
            stage = round_name_of(state, match)
        direction = direction._replace(match=match, game=state.games[match.game], opponent=opponent, stage=stage)
        return direction._replace(seat=seat, side=seat_in_words(state, match, seat), seats=seats)

    def on_the_projector(self, number: int) -> _ScreenLine:
        own = self.of(number)
        who = (number, own.name, self._with_sides, self.only_game)
        if own.is_waiting:
            game, _opponent, when, _group = own.coming[0]
            return _ScreenLine(*who, when, game=game.label, kind=game.kind)
        if own.state or not (own.game and own.match):
            return _ScreenLine(*who, own.state, own.must_throw)
        return _ScreenLine(
            *who,
            game=own.game.label,
            kind=own.game.kind,
            limit=own.game.time_limit,
            board=own.match.board,
            called_at=own.match.called_at,
            opponent=own.opponent,
            at_a_table=bool(own.seats),
            seat=own.seat,
            side=own.side,
        )

    def _coming(self, wait: Wait, number: int, is_free: bool) -> _NextMatch:
        state, names = self._state, self._names
        others = [names[player] for player in state.present(wait.match) if player != number] if wait.match else []
        match self._fates[wait.game].get(number):
            case Fate.THROUGH:
                when = _("through to the next stage, after its draw")
            case Fate.UNDECIDED:
                when = _("a throw will decide who goes through")
            case _:
                when = self._waits.in_words(wait, self._subjects)
        group = self._group(wait.match) if wait.match else ""
        return _NextMatch(state.games[wait.game], ", ".join(others), when if is_free else "", group)

    def _group(self, match: MatchRow) -> str:
        """The groups of a later stage are a result, and are held back too. An early pair is told its round."""
        if self._held_back and match.stage:
            return ""
        is_early = match.round > self._state.record.games[match.game].rounds_drawn
        return (round_of if is_early else group_of)(self._state, match)


def board_calls(state: EventState, names: Names) -> dict[str, str]:
    """What to read aloud for each match that is at a board, by the key of its call."""
    sentence, labels, calls = _("%(names)s: %(game)s, board %(board)d."), [game.label for game in state.games], {}
    for match in state.open_matches:
        if match.board:
            players = ", ".join([names[player] for player in state.present(match)])
            calls[_call_key(match)] = sentence % {"names": players, "game": labels[match.game], "board": match.board}
    return calls
