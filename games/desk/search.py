"""Finding a winner at the desk, from a few letters or a start number."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone

from games.models import Match, MatchPlayer
from games.people import PersonRow, as_subject
from games.services.results import SLIP, entered_at_desk
from games.sheets import allows_a_draw
from games.state import EventState, MatchRow
from games.words import match_result, players_in_words, round_of
from registration.identity import answers_to, name_words
from tournament.models import Staff

MOST_FOUND = 8
# No match is over this soon after its call: whoever reports a win then is speaking of their previous one.
_TOO_SOON = timedelta(seconds=30)


class Candidate:
    """A result that the search may mean."""

    def __init__(self, state: EventState, match: MatchRow, winner: int, *, doubtful: bool) -> None:
        self.match, self.game, self.winner = match, state.games[match.game], state.people[winner]
        # It takes an arrow or a click: nobody can have finished it, or the winner may mean another match.
        self.doubtful = doubtful
        self.others = state.listed(match.facts.opponents(winner))
        # The winner with their start number, and the other of a duel, for a sentence.
        self.subject = as_subject(self.winner.numbered_name, state.event.most_members)
        self.loser = as_subject(self.others, state.event.most_members)
        side = "first" if winner == match.facts.players[0] else "second"
        self.outcome = match.outcome if match.facts.winner == winner else f"{side}:played"
        # The result that it has been given, in words.
        self.saved = "" if match.facts.is_open else match_result(state, match)
        # Naming a winner is not enough for a table or for scores, so it leads to the match's sheet. Then these play it.
        self.sheet_of = players_in_words(state, match) if state.rules_in(match).has_long_results else ""
        self.may_be_drawn = allows_a_draw(self.game, state.rules_in(match))
        self.round = round_of(state, match)


@dataclass
class Found:
    people: list[PersonRow]
    candidates: list[Candidate]
    # One person, in one obvious match, so Enter may save it or open its sheet.
    sure: bool


def find(state: EventState, query: str, staff: Staff) -> Found:
    """The results that typing a winner's start number, or the start of their names, could mean; the likeliest first.

    A match that has just been decided is among them, so that a second report of it cannot score the next one.
    """
    words, now = name_words(query), timezone.now()
    people = {n: person for n, person in state.people.items() if answers_to(person.all_names, set(words) - {str(n)})}
    recent = _decided_since(state, now - SLIP)
    newly_called = {p for m in state.open_matches if _is_new(state, m, now) for p in state.present(m) if p in people}
    unseen = _last_unseen(state, newly_called, staff)
    under_way = [match for match in state.open_matches if _is_under_way(match, now)]
    unplayed = sorted((m for m in state.open_matches if not _is_under_way(m, now)), key=lambda match: not match.board)
    meant = [(match, player) for player, match in unseen.items()] + [
        (match, player)
        for match in (*under_way, *recent, *unplayed)
        for player in match.facts.players
        # A table plays on without a leaver, who may be at a board of another game.
        if player in people and (not match.facts.is_table or player in state.in_play[match.game])
    ]
    candidates = [
        Candidate(state, match, winner, doubtful=winner in unseen or match in unplayed)
        for match, winner in list(dict.fromkeys(meant))[:MOST_FOUND]
    ]
    obvious = {*under_way, *(match for match, at in recent.items() if now - at < _TOO_SOON)}
    sure = len({winner for _match, winner in meant}) == 1 and not unseen and candidates[0].match in obvious
    return Found(list(people.values())[:MOST_FOUND], candidates, sure)


def _last_unseen(state: EventState, players: set[int], staff: Staff) -> dict[int, MatchRow]:
    """The last decided match of each of these players, unless its result was entered at this desk.

    A report from the table is not, since a desk can accept many without reading one.
    """
    if not players:
        return {}
    decided = MatchPlayer.objects.filter(
        seat__person__in=[state.people[player].pk for player in players], match__decided_at__isnull=False
    )
    rows = {match.pk: match for match in state.matches if not match.facts.is_open}
    in_order = decided.order_by("match__decided_at").values_list("seat__person__number", "match")
    last = {player: rows[pk] for player, pk in in_order if pk in rows}
    entries = entered_at_desk(state.event, staff).filter(data__match__in=[match.pk for match in last.values()])
    seen = {(data["match"], data["after"]) for data in entries.values_list("data", flat=True) if "reported" not in data}
    return {player: match for player, match in last.items() if (match.pk, match.outcome) not in seen}


def _is_new(state: EventState, match: MatchRow, now: datetime) -> bool:
    """At a board for less than a third of the game's usual length."""
    a_third = timedelta(minutes=state.games[match.game].minutes) / 3
    return match.called_at is not None and now - match.called_at < max(a_third, _TOO_SOON)


def _decided_since(state: EventState, since: datetime) -> dict[MatchRow, datetime]:
    """Those matches and when each was decided, the latest first."""
    rows = {match.pk: match for match in state.matches if not match.facts.is_open}
    decided = Match.objects.filter(game__in=state.games, decided_at__gt=since).order_by("-decided_at")
    return {rows[pk]: at for pk, at in decided.values_list("pk", "decided_at") if at and pk in rows}


def _is_under_way(match: MatchRow, now: datetime) -> bool:
    return match.called_at is not None and now - match.called_at >= _TOO_SOON
