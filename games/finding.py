"""Finding a winner at the desk, from a few letters or a start number."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils import timezone

from games.models import Match
from games.services.results import SLIP
from games.sheets import allows_a_draw, has_sheet
from games.snapshot import MatchRow, PersonRow, Play
from games.words import match_result, players_in_words, round_of
from tournament.models import Game
from tournament.polish import fold

MOST_FOUND = 8
# No match is over this soon after its call: whoever reports a win then is speaking of their previous one.
_TOO_SOON = timedelta(seconds=30)


class Candidate(NamedTuple):
    match: MatchRow
    game: Game
    winner: PersonRow
    loser: PersonRow
    outcome: str
    # The result that it has just been given, in words.
    saved: str = ""
    # Not called yet, or only a moment ago.
    unplayed: bool = False
    # Naming a winner is not enough for a table or for scores, so it leads to the match's sheet. Then these play it.
    sheet_of: str = ""
    may_be_drawn: bool = False
    round: str = ""


@dataclass
class Found:
    people: list[PersonRow]
    candidates: list[Candidate]
    # One person, in one obvious match, so Enter may save it or open its sheet.
    sure: bool


def find(play: Play, query: str) -> Found:
    """The results that typing a winner's start number, or the start of their names, could mean; the likeliest first.

    A match that has just been decided is among them, so that a second report of it cannot score the next one.
    """
    words, now = fold(query).replace("-", " ").split(), timezone.now()
    people = {number: person for number, person in play.people.items() if _answers_to(person, words)}
    recent = _decided_since(play, now - SLIP)
    under_way = [match for match in play.open_matches if _is_under_way(match, now)]
    unplayed = sorted((m for m in play.open_matches if not _is_under_way(m, now)), key=lambda match: not match.board)
    candidates = [
        Candidate(
            match,
            play.games[match.game],
            people[winner],
            play.people[match.facts.opponents(winner)[0]],
            outcome=match.outcome if match.facts.winner == winner else f"{'second' if seat else 'first'}:played",
            saved=match_result(play, match) if match in recent else "",
            unplayed=match.facts.is_open and not _is_under_way(match, now),
            sheet_of=players_in_words(play, match) if has_sheet(play, match) else "",
            may_be_drawn=allows_a_draw(play, match),
            round=round_of(play, match),
        )
        for match in (*under_way, *recent, *unplayed)
        for seat, winner in enumerate(match.facts.players)
        # A table plays on without a leaver, who may be at a board of another game.
        if winner in people and (not match.facts.is_table or winner in play.in_play[match.game])
    ]
    obvious = {*under_way, *(match for match, at in recent.items() if now - at < _TOO_SOON)}
    sure = len({candidate.winner for candidate in candidates}) == 1 and candidates[0].match in obvious
    return Found(list(people.values())[:MOST_FOUND], candidates[:MOST_FOUND], sure)


def _decided_since(play: Play, since: datetime) -> dict[MatchRow, datetime]:
    """Those matches and when each was decided, the latest first."""
    rows = {match.pk: match for match in play.matches if not match.facts.is_open}
    decided = Match.objects.filter(game__in=play.games, decided_at__gt=since).order_by("-decided_at")
    return {rows[pk]: at for pk, at in decided.values_list("pk", "decided_at") if at and pk in rows}


def _is_under_way(match: MatchRow, now: datetime) -> bool:
    return match.called_at is not None and now - match.called_at >= _TOO_SOON


def _answers_to(person: PersonRow, words: list[str]) -> bool:
    names = fold(f"{person.first_name} {person.last_name}").replace("-", " ").split()
    return all(word == str(person.number) or any(name.startswith(word) for name in names) for word in words)
