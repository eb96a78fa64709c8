"""The evening as it stands, laid out so that it can be finished with a pen."""

from dataclasses import dataclass
from typing import NamedTuple

from games.hall import Pairing, pairings
from games.snapshot import PersonRow
from standings.evening import Evening
from standings.paper.rounds import Turn, turns
from standings.scoring import GameRow, GeneralRow
from standings.tables import state_of
from tournament.models import Game


class GameLine(NamedTuple):
    person: PersonRow
    row: GameRow
    turns: list[Turn]
    in_play: bool


@dataclass
class GameSheet:
    game: Game
    state: str
    # Finished, with no title waiting for a throw: nothing in it will change.
    settled: bool
    open_matches: list[Pairing]
    lines: list[GameLine]


class GeneralLine(NamedTuple):
    person: PersonRow
    row: GeneralRow
    # Each game, with the person's row in it if they have one.
    games: list[tuple[GameSheet, GameRow | None]]


def fallback_sheets(evening: Evening) -> tuple[list[GameSheet], list[GeneralLine]]:
    """Without the games that were cancelled or have nobody in them."""
    people, standings = evening.play.people, evening.standings
    sheets = {
        position: _game_sheet(evening, position)
        for position, table in enumerate(standings.games)
        if table.rows and not table.cancelled
    }
    general = [
        GeneralLine(people[number], row, [(sheets[at], standings.games[at].rows.get(number)) for at in sheets])
        for number, row in standings.general.items()
        if people[number].checked_in
    ]
    return list(sheets.values()), general


def _game_sheet(evening: Evening, position: int) -> GameSheet:
    play, table = evening.play, evening.standings.games[position]
    played = play.record.games[position]
    rounds, in_play = turns(played, play.record.rules), set(play.record.in_play(played))
    at_boards_first = sorted(play.open_matches, key=lambda match: (not match.board, match.board))
    return GameSheet(
        game=play.games[position],
        state=state_of(evening, position),
        settled=table.finished and all(tie.game != position for tie in evening.standings.dice_needed),
        open_matches=pairings(play, position, at_boards_first),
        lines=[GameLine(play.people[n], row, rounds[n], n in in_play) for n, row in table.rows.items()],
    )
