"""What stands between a player and their next match in each game. For a drawn match, the board caller says."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import auto
from functools import cached_property
from typing import NamedTuple

from django.db.models import IntegerChoices
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.engine.facts import Round
from games.engine.formats import format_of
from games.engine.stages import stage_to_seed, undrawn_rounds
from games.state import EventState, MatchRow, read_state
from tournament.models import Event


class Hindrance(IntegerChoices):
    """What a player waits for. Those that are usually over soonest come first."""

    # Their board was closed, and the next free one is theirs.
    NEXT_BOARD = auto(), gettext_lazy("goes on at the next free board")
    # Everyone is free, and the next free board is theirs or another match's.
    BOARD = auto(), gettext_lazy("when a board is free")
    PLAYING = auto(), gettext_lazy("when %(name)s finishes")
    # The board or a player is kept for a table that is not complete yet, or for an interrupted match.
    HELD = auto(), gettext_lazy("after a match that goes first")
    # The opponent takes their matches in order, and is a round behind.
    BEHIND = auto(), gettext_lazy("when %(name)s catches up")
    DRAW = auto(), gettext_lazy("after the draw")
    ROUND = auto(), gettext_lazy("when round %(round)d ends")
    # In the finals, the match that sends the opponent.
    OPPONENT = auto(), gettext_lazy("when the opponent is known")
    AWAY = auto(), gettext_lazy("when %(name)s is back")
    PAUSED = auto(), gettext_lazy("when this game resumes")
    SITTING_OUT = auto(), gettext_lazy("after sitting out round %(round)d")
    # The opponent is out of play, and the match still needs a result.
    DESK = auto(), gettext_lazy("once the desk has decided")
    FINALS = auto(), gettext_lazy("the finals, for those who go through")
    STAGE = auto(), gettext_lazy("the next stage, for those who go through")


_AT_TABLES = {
    Hindrance.BOARD: gettext_lazy("when a table is free"),
    Hindrance.OPPONENT: gettext_lazy("when the other tables finish"),
}


class Wait(NamedTuple):
    # The game's position.
    game: int
    hindrance: Hindrance
    # None while it is not drawn.
    match: MatchRow | None = None
    # For whom the player waits.
    players: tuple[int, ...] = ()
    # The round that must end first, or that they sit out.
    round: int = 0


@dataclass
class Waits:
    state: EventState

    def of(self, player: int) -> list[Wait]:
        """The player's wait in each game that they may still play, the likeliest to come next first."""
        state, found = self.state, dict[int, Wait]()
        waits = [wait for m in state.open_matches_of(player) if not m.board and (wait := self._drawn(m, player))]
        for wait in sorted(waits, key=self._soonest_first):
            found.setdefault(wait.game, wait)
        for position, in_play in enumerate(state.in_stage):
            if position not in found and player in in_play and (undrawn := self._undrawn(position, player)):
                found[position] = undrawn
        return sorted(found.values(), key=self._soonest_first)

    def in_words(self, wait: Wait, names: Mapping[int, str]) -> str:
        """The wait, to follow the game's name: "draughts, when Olek finishes". No name needs inflecting."""
        if wait.players[1:]:
            is_away = wait.hindrance is Hindrance.AWAY
            return _("when the rest of the table is back") if is_away else _("when the rest of the table is free")
        at_tables = self.state.record.games[wait.game].stage.rules.at_tables
        words = str((at_tables and _AT_TABLES.get(wait.hindrance)) or wait.hindrance.label)
        return words % {"name": names[wait.players[0]] if wait.players else "", "round": wait.round}

    def _soonest_first(self, wait: Wait) -> tuple[Hindrance, int, float, int]:
        ends = max((self._busy_until.get(player, 0) for player in wait.players), default=0)
        return wait.hindrance, len(wait.players), ends, wait.match.round if wait.match else 0

    def _drawn(self, match: MatchRow, player: int) -> Wait | None:
        """None if they have an earlier match of that game to play first."""
        delay = self.state.caller.delay(match.pk)
        if delay is None:
            return Wait(match.game, Hindrance.DESK, match)
        if player in delay.behind:
            return None
        if delay.paused:
            return Wait(match.game, Hindrance.PAUSED, match)
        if away := tuple(other for other in delay.away if other != player):
            return Wait(match.game, Hindrance.AWAY, match, away)
        if player in delay.interrupted and not match.interrupted:
            return Wait(match.game, Hindrance.HELD, match)
        if delay.behind:
            return Wait(match.game, Hindrance.BEHIND, match, tuple(delay.behind))
        if playing := tuple(other for other in delay.playing if other != player):
            return Wait(match.game, Hindrance.PLAYING, match, playing)
        if match.interrupted:
            return Wait(match.game, Hindrance.NEXT_BOARD, match)
        return Wait(match.game, Hindrance.HELD if delay.board_is_free or delay.interrupted else Hindrance.BOARD, match)

    def _undrawn(self, position: int, player: int) -> Wait | None:
        state = self.state
        game = state.record.games[position]
        if player in state.awaited[position]:
            return Wait(position, Hindrance.OPPONENT)
        early, first = game.stage.partial_round or Round(), game.rounds_drawn + 1
        coming = range(first + (player in early.players), first + undrawn_rounds(game))
        sitting_out = {(position, first): early.requested_byes} | state.sitting_out
        own = next((number for number in coming if player not in sitting_out.get((position, number), ())), None)
        if own is None:
            if (stage := stage_to_seed(game)) is None:
                return None
            later = Hindrance.STAGE if game.in_stages else Hindrance.FINALS
            return Wait(position, later if stage else Hindrance.DRAW)
        if own > coming[0]:
            return Wait(position, Hindrance.SITTING_OUT, round=own - 1)
        if format_of(game.stage.rules).waits_for_results and position in self._with_open_matches:
            return Wait(position, Hindrance.ROUND, round=own - 1)
        return Wait(position, Hindrance.DRAW)

    @cached_property
    def _busy_until(self) -> dict[int, float]:
        """Those at a board, and when a match of the usual length would end."""
        return {
            player: match.called_at.timestamp() + 60 * self.state.games[match.game].minutes if match.called_at else 0
            for match in self.state.open_matches
            if match.board
            for player in self.state.present(match)
        }

    @cached_property
    def _with_open_matches(self) -> set[int]:
        return {match.game for match in self.state.open_matches}


class Whereabouts(NamedTuple):
    # The match they have been called to, or else the first that waits for them.
    match: MatchRow | None
    # Blank while they are at a board.
    state: str


def whereabouts(state: EventState, number: int) -> Whereabouts:
    own = state.open_matches_of(number)
    if called := next((match for match in own if match.board), None):
        return Whereabouts(called, "")
    if state.people[number].away:
        status = _("paused: tell the desk when back")
    elif own or number in state.still_to_be_drawn:
        status = _("break") if state.event.hall_paused else _("waiting for a match")
    else:
        status = _("no more matches")
    return Whereabouts(own[0] if own else None, status)


def may_still_play(event: Event, player: int) -> bool:
    state = read_state(event)
    return bool(state.open_matches_of(player)) or player in state.still_to_be_drawn
