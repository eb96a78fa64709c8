"""Finding a winner at the desk, from a few letters or a start number."""

from dataclasses import dataclass
from typing import NamedTuple

from games.snapshot import MatchRow, PersonRow, Play
from tournament.models import Game
from tournament.polish import fold

MOST_FOUND = 8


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
