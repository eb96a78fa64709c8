"""The hall at a glance, for the desk: each game's boards, its queue, and what it is waiting for."""

from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.calling import open_boards
from games.draw import obstacle_to_draw, repeats
from games.services.pairs import bye_offers
from games.services.results import last_entered
from games.snapshot import MatchRow, PersonRow, Play
from games.words import match_note, match_result, missing_in_words, obstacle_in_words
from tournament.models import Game, Staff

QUEUE_SHOWN = 16


class Pairing(NamedTuple):
    match: MatchRow
    first: PersonRow
    second: PersonRow
    rematch: bool
    time_limit: int | None
    # For whom it waits, if they have left or stepped out.
    missing: str = ""

    @property
    def sides(self) -> list[tuple[str, PersonRow]]:
        return [("first", self.first), ("second", self.second)]

    @property
    def note(self) -> str:
        return match_note(self.match)


class Offer(NamedTuple):
    game: Game
    round: int
    holder: PersonRow
    latecomer: PersonRow
    rematch: bool


@dataclass
class Column:
    game: Game
    drawn: int
    in_play: int
    finished: bool
    # Why the next round cannot be drawn; blank if it can.
    obstacle: str
    boards: list[tuple[str, Pairing | None]]
    queue: list[Pairing]
    further: int
    bye: PersonRow | None
    offers: list[Offer]
    # Why its free boards stand empty.
    idle: str = ""
    closed: list[str] = field(default_factory=list)


def pairings(play: Play, position: int, matches: list[MatchRow]) -> list[Pairing]:
    repeated = repeats(play.record.games[position])
    people, limit = play.people, play.games[position].time_limit
    return [
        Pairing(
            match,
            people[match.facts.a],
            people[match.facts.b],
            (match.round, match.facts.pair) in repeated,
            limit,
            missing_in_words(play, match),
        )
        for match in matches
        if match.game == position
    ]


def offers(play: Play, position: int) -> list[Offer]:
    game, people = play.games[position], play.people
    return [Offer(game, n, people[a], people[b], rematch) for n, a, b, rematch in bye_offers(play, position)]


def column(play: Play, position: int) -> Column:
    game, played = play.games[position], play.record.games[position]
    open_matches = pairings(play, position, play.open_matches)
    at_board = {pairing.match.board: pairing for pairing in open_matches if pairing.match.board}
    # What waits for a missing player needs the desk, so it must not fall off the end of the queue.
    queue = sorted((pairing for pairing in open_matches if not pairing.match.board), key=lambda one: not one.missing)
    finished = played.is_finished(play.record.rules)
    at_once = len(played.players) // 2 if played.rounds and not finished else 0
    closed = [board for board in game.closed_boards if at_once and board <= game.boards]
    shown = {*open_boards(game.boards, closed)[:at_once], *closed, *at_board}
    obstacle = obstacle_to_draw(play.record, played)
    shown_round = played.rounds[open_matches[0].match.round - 1] if open_matches else None
    return Column(
        game=game,
        drawn=len(played.rounds),
        in_play=len(play.record.in_play(played)),
        finished=finished,
        obstacle=obstacle_in_words(play, position, obstacle) if obstacle else "",
        boards=[(str(board), at_board.get(board)) for board in sorted(shown)],
        queue=queue[:QUEUE_SHOWN],
        further=max(0, len(queue) - QUEUE_SHOWN),
        bye=play.people[shown_round.bye] if shown_round and shown_round.bye else None,
        offers=offers(play, position),
        idle=_why_idle(play, position, queue, is_playing=bool(at_board)),
        closed=[str(board) for board in closed],
    )


def _why_idle(play: Play, position: int, queue: list[Pairing], *, is_playing: bool) -> str:
    if play.event.hall_paused:
        return _("the hall is paused")
    if play.games[position].paused:
        return _("the game is paused")
    if queue:
        return _("a player is missing") if all(one.missing for one in queue) else _("the players are at other boards")
    return _("no match is left to call") if is_playing else _("waiting for the draw")


class LatestResult(NamedTuple):
    match: MatchRow
    game: Game
    words: str
    # The outcome that undoing it brings back, or None if the result has just been taken back.
    before: str | None


def latest_result(play: Play, staff: Staff) -> LatestResult | None:
    """The last result that this person entered, while it still stands."""
    entry = last_entered(play.event, staff)
    if entry is None:
        return None
    key = (entry.data["match"], entry.data["after"])
    match = next((match for match in play.matches if (match.pk, match.outcome) == key), None)
    if match is None:
        return None
    before = None if match.facts.is_open else entry.data["before"]
    return LatestResult(match, play.games[match.game], match_result(play, match), before)
