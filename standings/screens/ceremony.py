"""How far the ceremony has got.

Each step is logged with the honours announced so far. If the results then change, the ceremony falls back to the last
step that is still true, so nobody reaches a screen without the organiser's click. A prize added meanwhile waits
its turn after those announced.
"""

from dataclasses import dataclass
from itertools import takewhile

from games.engine.facts import GameRecord
from games.engine.stages import bracket_of, rounds_planned, stage_to_seed
from standings.actions import StandingsAction
from standings.scoreboard import Scoreboard
from standings.scoring.honours import Honour


@dataclass(frozen=True)
class Ceremony:
    # Everyone to be revealed, in order. Empty until the results are final.
    honours: list[Honour]
    # How many steps stand. None when no ceremony is on.
    step: int | None
    # The results have changed under steps that were taken.
    disturbed: bool = False

    @property
    def complete(self) -> bool:
        return bool(self.honours) and self.step == len(self.honours)

    @property
    def holds_back(self) -> bool:
        """Whether the public rankings are a secret: from the holding back until the last winner is revealed."""
        return self.step is not None and not self.complete


def ceremony_of(scoreboard: Scoreboard) -> Ceremony:
    final, step = scoreboard.standings.final, scoreboard.state.event.revealed
    due = scoreboard.prizes.to_reveal if final else []
    if not step or not final:
        return Ceremony(due, step, disturbed=bool(step))
    now = _as_logged(scoreboard, due)
    before = _announced(scoreboard)
    still_true = takewhile(now.__contains__, (now if before is None else before)[:step])
    standing = [due[now.index(logged)] for logged in still_true]
    to_come = [honour for honour in due if honour not in standing]
    if standing:
        # A podium that has been begun is finished first.
        to_come.sort(key=lambda honour: honour.classification != standing[-1].classification)
    return Ceremony(standing + to_come, len(standing), disturbed=len(standing) < step)


def announced_by(scoreboard: Scoreboard, step: int) -> list[list[int | None]] | None:
    """What the history keeps of going to that step. Until the results are final, only earlier words can stand."""
    if scoreboard.standings.final:
        return _as_logged(scoreboard, ceremony_of(scoreboard).honours[:step])
    before = _announced(scoreboard)
    return before and before[:step]


def time_to_hold_back(scoreboard: Scoreboard) -> bool:
    """Whether the winners are about to show on the public pages: every game is in its last round, or past it."""
    event, record = scoreboard.state.event, scoreboard.record
    last_rounds = record.begun and all(map(_is_near_its_end, record.games))
    return last_rounds and event.public_pages and event.revealed is None and not scoreboard.standings.final


def _is_near_its_end(game: GameRecord) -> bool:
    if bracket := bracket_of(game):
        return all(slot.order for slot in bracket.slots if slot.round < bracket.rounds - 1)
    if stage_to_seed(game) is not None:
        return False
    # Rounds may be drawn ahead and played out of step, so what counts is how much is left to play.
    in_one_round = max((len(round_.matches) for round_ in game.rounds), default=0)
    return len(game.rounds) == rounds_planned(game) and len(list(game.open_matches())) <= in_one_round


def _announced(scoreboard: Scoreboard) -> list[list[int | None]] | None:
    """The honours logged with the latest step. None if an older version logged it, with only the count."""
    entry = scoreboard.state.event.history.filter(action=StandingsAction.REVEALED).first()
    return entry.data.get("announced") if entry else None


def _as_logged(scoreboard: Scoreboard, announced: list[Honour]) -> list[list[int | None]]:
    """Each honour as its game, place and player. That of a category or a team adds those two, and an award its key."""
    games = scoreboard.state.games
    event = scoreboard.state.event
    categories = dict(event.categories.values_list("name", "pk")) if any(one.category for one in announced) else {}
    teams = dict(event.teams.values_list("name", "pk")) if any(one.team for one in announced) else {}
    return [
        [None if one.game is None else games[one.game].pk, one.place, one.player]
        + ([categories.get(one.category or ""), teams.get(one.team or "")] if one.category or one.team else [])
        + ([one.award.key] if one.award else [])
        for one in announced
    ]
