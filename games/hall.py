"""The hall at a glance, for the desk: each game's boards, its queue, and what it is waiting for."""

from dataclasses import dataclass
from typing import NamedTuple

from games.draw import obstacle_to_draw, repeats
from games.services.pairs import bye_offers
from games.snapshot import MatchRow, PersonRow, Play
from games.words import match_note, obstacle_in_words
from tournament.models import Game
from tournament.polish import fold

QUEUE_SHOWN = 16
MOST_FOUND = 8


class Pairing(NamedTuple):
    match: MatchRow
    first: PersonRow
    second: PersonRow
    rematch: bool

    @property
    def note(self) -> str:
        return match_note(self.match)


class Offer(NamedTuple):
    round: int
    holder: PersonRow
    latecomer: PersonRow


@dataclass
class Column:
    game: Game
    drawn: int
    finished: bool
    # Why the next round cannot be drawn; blank if it can.
    obstacle: str
    boards: list[tuple[int, Pairing | None]]
    queue: list[Pairing]
    further: int
    bye: PersonRow | None
    offers: list[Offer]


def pairings(play: Play, position: int, matches: list[MatchRow]) -> list[Pairing]:
    repeated = repeats(play.record.games[position])
    return [
        Pairing(
            match, play.people[match.facts.a], play.people[match.facts.b], (match.round, match.facts.pair) in repeated
        )
        for match in matches
        if match.game == position
    ]


def column(play: Play, position: int) -> Column:
    game, played = play.games[position], play.record.games[position]
    open_matches = pairings(play, position, play.open_matches)
    at_board = {pairing.match.board: pairing for pairing in open_matches if pairing.match.board}
    queue = [pairing for pairing in open_matches if not pairing.match.board]
    finished = played.is_finished(play.record.rules)
    useful_boards = min(game.boards, len(played.players) // 2) if played.rounds and not finished else 0
    obstacle = obstacle_to_draw(play.record, played)
    shown_round = played.rounds[open_matches[0].match.round - 1] if open_matches else None
    return Column(
        game=game,
        drawn=len(played.rounds),
        finished=finished,
        obstacle=obstacle_in_words(play, position, obstacle) if obstacle else "",
        boards=[(board, at_board.get(board)) for board in sorted({*range(1, useful_boards + 1), *at_board})],
        queue=queue[:QUEUE_SHOWN],
        further=max(0, len(queue) - QUEUE_SHOWN),
        bye=play.people[shown_round.bye] if shown_round and shown_round.bye else None,
        offers=[Offer(n, play.people[holder], play.people[late]) for n, holder, late in bye_offers(play, position)],
    )


class Candidate(NamedTuple):
    match: MatchRow
    game: Game
    winner: PersonRow
    loser: PersonRow
    outcome: str


@dataclass
class Found:
    people: list[PersonRow]
    candidates: list[Candidate]
    # One person, in one obvious match, so Enter may save it.
    sure: bool


def find(play: Play, query: str) -> Found:
    """The results that typing a winner's start number, or the start of their names, could mean."""
    words = fold(query).replace("-", " ").split()
    people = {number: person for number, person in play.people.items() if _answers_to(person, words)}
    candidates = [
        Candidate(match, play.games[match.game], people[winner], play.people[loser], f"{side}:played")
        for match in sorted(play.open_matches, key=lambda match: not match.board)
        for side, winner, loser in (("first", match.facts.a, match.facts.b), ("second", match.facts.b, match.facts.a))
        if winner in people
    ]
    likely = [candidate for candidate in candidates if candidate.match.board] or candidates
    sure = len(likely) == 1 and len({candidate.winner for candidate in candidates}) == 1
    return Found(list(people.values())[:MOST_FOUND], candidates[:MOST_FOUND], sure)


def _answers_to(person: PersonRow, words: list[str]) -> bool:
    names = fold(f"{person.first_name} {person.last_name}").replace("-", " ").split()
    return all(word == str(person.number) or any(name.startswith(word) for name in names) for word in words)
