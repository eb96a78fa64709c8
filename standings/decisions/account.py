"""The account of an action: one comparison of the event before and after it.

It knows nothing of which action that was, so a new one needs no preview of its own. `consequences.py` words it.
"""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from games.actions import PlayAction
from games.engine.formats import format_of
from games.engine.stages import is_at_a_cut
from games.models import Match
from games.reporting.board_matches import BoardMatch, board_matches, reporting_of
from games.state import MatchRow
from registration.models import Seat
from standings.late_changes import overtaking
from standings.models import Throw
from standings.scoreboard import Scoreboard, read_scoreboard
from standings.scored_game import ScoredGame
from standings.scoring.rows import Classification
from tournament.models import Event, HistoryEntry
from tournament.prepared import Prepared

_BY_HAND = (PlayAction.SWAPPED, PlayAction.RESEATED, PlayAction.BYE_REPLACED, PlayAction.LATECOMERS_PAIRED)
_DRAWS = (PlayAction.ROUND_DRAWN, PlayAction.ROUND_DRAWN_AUTOMATICALLY, PlayAction.ROUNDS_DRAWN)


_seats = Prepared(
    lambda event: Seat.objects.filter(game__event=event).order_by().values_list("game", "person__number", "status")
)
_forfeited = Prepared(lambda event: Match.objects.filter(game__event=event, forfeited=True).values_list("pk"))


class Moment:
    """All that an account compares."""

    def __init__(self, event: Event) -> None:
        reporting = reporting_of(event)
        at_boards = board_matches(reporting) if reporting and reporting.reports.exists() else []
        self.reported = [board_match for board_match in at_boards if board_match.reports]
        self.scoreboard = read_scoreboard(event)
        # The history's draws, and changes to them by hand, the oldest first.
        self.pairings = list(event.history.filter(action__in=(*_BY_HAND, *_DRAWS)).order_by("pk"))
        # The seats in each status, as their game's position and their start number.
        self.seats: dict[str, set[tuple[int, int]]] = {status: set() for status in Seat.Status.values}
        positions = {game.pk: position for position, game in enumerate(self.scoreboard.state.games)}
        for game, number, status in _seats(event):
            self.seats[status].add((positions[game], number))
        # The keys of the matches that were settled by someone leaving.
        self.forfeited = {pk for (pk,) in _forfeited(event)}


class HandSwap(NamedTuple):
    game: int
    round: int
    players: tuple[int, ...]


class CutChange(NamedTuple):
    game: int
    now_through: list[int]
    no_longer: list[int]


@dataclass(frozen=True)
class Account:
    earlier: Moment
    later: Moment
    # What the action wrote in the history.
    entries: list[HistoryEntry]

    @property
    def before(self) -> Scoreboard:
        return self.earlier.scoreboard

    @property
    def after(self) -> Scoreboard:
        return self.later.scoreboard

    @property
    def games(self) -> list[tuple[ScoredGame, ScoredGame]]:
        """Each before and after."""
        return list(zip(self.before.games, self.after.games, strict=True))

    def goes_beyond(self, named: Collection[int]) -> bool:
        """Whether it does more than a button says that is about the matches of these players."""
        disturbed = [*self.stopped, *self.removed, *self.brought_back]
        return bool(
            any(set(match.facts.players).isdisjoint(named) for match in disturbed)
            or self.dropped_reports
            or self.lost_swaps
            or self.annulments
            or self.built_on
            or any(Classification(change.game) not in self._thrown_for for change in self.cuts)
            or self.overtaken_stages
            or self.lapsed_throws
            or any(of not in self._thrown_for for of in self.settled_podiums)
        )

    @cached_property
    def _thrown_for(self) -> set[Classification]:
        """Those in which the action recorded a throw, and so meant to change the order."""
        return {self.after.classification_of(throw) for throw in self.after.throws if throw not in self.before.throws}

    @cached_property
    def _entered(self) -> set[int]:
        """The keys of the matches whose result the action itself gave or took back. A forfeit only follows."""
        return {entry.data["match"] for entry in self.entries if entry.action == PlayAction.RESULT}

    @cached_property
    def _boards(self) -> list[tuple[MatchRow, int | None]]:
        """Each match that was under way, with the board at which it goes on. A table may have gained a player."""
        at_boards = {
            (match.game, match.round, player): match
            for match in self.after.state.open_matches
            if match.board
            for player in match.facts.players
        }
        found = []
        for match in self.before.state.open_matches:
            if match.board and match.pk not in self._entered:
                now = at_boards.get((match.game, match.round, match.facts.players[0]))
                found.append((match, now.board if now and set(now.facts.players) >= set(match.facts.players) else None))
        return sorted(found, key=lambda pair: (pair[0].game, pair[0].board))

    @property
    def stopped(self) -> list[MatchRow]:
        return [match for match, board in self._boards if board is None]

    @property
    def moved(self) -> list[tuple[MatchRow, int]]:
        return [(match, board) for match, board in self._boards if board and board != match.board]

    @cached_property
    def out_of_play(self) -> list[tuple[int, int]]:
        """Each unfinished game's position, with each player who leaves its field."""
        unfinished = ((old, new) for old, new in self.games if not old.ranking.finished)
        return [(old.position, player) for old, new in unfinished for player in sorted(old.in_play - new.in_play)]

    @cached_property
    def annulments(self) -> list[tuple[int, int, bool]]:
        """Each game's position, with each player whose played matches stop counting (True) or count again."""
        found = []
        for old, new in self.games:
            now = new.played.stages[old.played.reached]
            played = {player for round_ in now.rounds for m in round_.matches if m.is_played for player in m.players}
            changed = played & (set(old.played.stage.annulled) ^ set(now.annulled))
            found += [(old.position, player, player in now.annulled) for player in sorted(changed)]
        return found

    @cached_property
    def forfeited(self) -> list[MatchRow]:
        keys = self.later.forfeited - self.earlier.forfeited
        return [match for match in self.after.state.matches if match.pk in keys]

    @cached_property
    def gone(self) -> list[MatchRow]:
        """The open matches that are no longer in the draw, whether or not others take their place."""
        staying = {match.pk for match in self.after.state.matches}
        return [match for match in self.before.state.open_matches if match.pk not in staying]

    @cached_property
    def removed(self) -> list[MatchRow]:
        """Those that go with a game's end or an undone draw, as opposed to being drawn again."""
        # A swap between groups, or in a bracket, deals the matches again.
        dealt_again = {entry.game_id for entry in self.entries if entry.action == PlayAction.ENTRANTS_SWAPPED}
        shortened = {
            old.position
            for old, new in self.games
            if (new.played.ended and not old.played.ended)
            or old.played.stage.is_drawn > new.played.stages[old.played.reached].is_drawn
            or (new.played.scored_rounds_drawn < old.played.scored_rounds_drawn and new.stored.pk not in dealt_again)
        }
        return [match for match in self.gone if match.game in shortened]

    @cached_property
    def brought_back(self) -> list[MatchRow]:
        """The matches that are to be played after all: a walkover is taken back, or their game reopened."""
        return [m for m in self.after.state.open_matches if m.pk in self.earlier.forfeited or self._is_reopened(m)]

    def _is_reopened(self, match: MatchRow) -> bool:
        game = self.before.record.games[match.game]
        return game.ended and not self.after.record.games[match.game].ended and match.round <= len(game.scored_rounds)

    @cached_property
    def corrected(self) -> list[MatchRow]:
        """The matches that had a result and now have another, or none."""
        decided = {match.pk: match.outcome for match in self.before.state.matches if not match.facts.is_open}
        return [match for match in self.after.state.matches if decided.get(match.pk, match.outcome) != match.outcome]

    @cached_property
    def built_on(self) -> list[MatchRow]:
        """Those corrected whose earlier result went into a draw that stays."""

        def has_later_draw(match: MatchRow) -> bool:
            game = self.after.record.games[match.game]
            waits = format_of(game.stage.rules).waits_for_results
            return game.reached > match.stage or (waits and game.rounds_drawn > match.round)

        return [match for match in self.corrected if has_later_draw(match)]

    @cached_property
    def dropped_reports(self) -> list[BoardMatch]:
        standing = {board_match.state for board_match in self.later.reported}
        return [s for s in self.earlier.reported if s.state not in standing and s.match.pk not in self._entered]

    @cached_property
    def lost_swaps(self) -> list[HandSwap]:
        """Changes by hand whose matches go, other than through another change by hand in that round."""
        made: dict[tuple[int | None, int], list[HistoryEntry]] = {}
        for entry in self.earlier.pairings:
            key = entry.game_id, entry.data.get("round", 0)
            if entry.action in _BY_HAND:
                made.setdefault(key, []).append(entry)
            elif entry.action == PlayAction.ROUNDS_DRAWN:
                made = {(game, number): own for (game, number), own in made.items() if game != entry.game_id}
            else:
                made.pop(key, None)
        for entry in self.entries:
            if entry.action in _BY_HAND:
                made.pop((entry.game_id, entry.data["round"]), None)
        lost = (
            HandSwap(match.game, match.round, tuple(entry.numbers))
            for match in self.gone
            for entry in made.get((self.before.state.games[match.game].pk, match.round), ())
            if set(entry.numbers).intersection(match.facts.players)
        )
        return list(dict.fromkeys(lost))

    @cached_property
    def cuts(self) -> list[CutChange]:
        """Who would go through, in games where one stage is over and the next is not drawn yet."""
        found = []
        for old, new in self.games:
            was, now = (set().union(*one.ranking.cut.through) for one in (old, new))
            if is_at_a_cut(new.played) and now != was:
                found.append(CutChange(new.position, sorted(now - was), sorted(was - now)))
        return found

    @cached_property
    def lapsed_throws(self) -> list[Throw]:
        """Those that counted and now do not."""
        lapsed = self.before.counted_throws - self.after.counted_throws
        return [throw for throw in self.before.throws if throw in lapsed]

    @property
    def suspended_throws(self) -> list[Throw]:
        """Those that counted, and now wait."""
        return [throw for throw in self.lapsed_throws if throw in self.after.waiting_throws]

    @property
    def voided_throws(self) -> list[Throw]:
        """Those that counted or waited, and now do neither, though nobody struck them out."""
        was, now = (scoreboard.counted_throws | scoreboard.waiting_throws for scoreboard in (self.before, self.after))
        return [throw for throw in self.after.throws if throw in was - now and not throw.struck_out]

    @property
    def revived_throws(self) -> list[Throw]:
        revived = self.after.counted_throws - self.before.counted_throws
        return [throw for throw in self.before.throws if throw in revived]

    @cached_property
    def overtaken_stages(self) -> list[tuple[int, int]]:
        """Those that stay, by game and index, though the action has changed who would go through to them."""
        return [
            (new.position, index)
            for old, new in self.games
            for index in range(1, min(old.played.reached, new.played.reached) + 1)
            if overtaking(new, index) not in (None, overtaking(old, index))
        ]

    @cached_property
    def podiums(self) -> list[Classification]:
        """Those whose honours change."""
        before, after = self.before, self.after
        # A ranking that comes or goes changes no prize, unless the organiser's own rules hang on it.
        is_set = before.prize_rules.is_set or after.prize_rules.is_set
        rankings = [of for of in after.prizes.podiums if is_set or of in before.prizes.podiums]
        return [of for of in rankings if _podium(before, of) != _podium(after, of)]

    @property
    def settled_podiums(self) -> list[Classification]:
        before = self.before
        # One more special award takes nothing from anyone.
        changed = (of for of in self.podiums if not of.awards or _podium(before, of) - _podium(self.after, of))
        return [of for of in changed if of in before.prizes.podiums and before.prizes.is_settled(of)]


def _podium(scoreboard: Scoreboard, of: Classification) -> set[tuple[int | None, int | str]]:
    return {(one.award.key if one.award else one.place, one.team or one.player) for one in scoreboard.prizes.of(of)}
