"""The copy of their data that a person may ask for (GDPR art. 15 and 20)."""

from typing import Any

from games.models import Adjustment
from registration.extras import EXTRA_NAMES
from registration.models import Person, full_name
from registration.naming import seems_to_name
from standings.rankings.cards import Card, RoundLine
from standings.scoreboard import read_scoreboard
from standings.scoring.rows import GENERAL
from standings.seasons.privacy import in_seasons
from tournament.models.history import touching
from tournament.points import as_number


def personal_data(person: Person) -> dict[str, Any]:
    """All that the event holds on a person. Opponents appear as start numbers, so it names nobody else.

    A member gets their lineup's seats and results, unless they were taken off it, and nothing of a partner.
    """
    event, player = person.event, person if person.removed else person.player
    number, scoreboard = player.number, read_scoreboard(event)
    partners = list(person.player.members.exclude(pk=person.pk))

    def without_partners(text: str) -> str | None:
        return None if any(seems_to_name(text, one.first_name, one.last_name) for one in partners) else text

    own = ("first_name", "last_name", "phone", "minor", "guardian", "signed_up_at", "checked_in", "cancelled", "hidden")
    extras = tuple(name for name in (*EXTRA_NAMES, "paid", "gone", "removed") if getattr(person, name))
    document: dict[str, Any] = {
        "event": event.name,
        "controller": event.organiser,
        "person": {"number": person.start_number}
        | {name: getattr(person, name) for name in own + extras}
        | {name: getattr(player, name) for name in ("at_door", "exempt", "disqualified")},
        "categories": [category.name for category in player.categories.all()],
        "team": player.team.name if player.team else None,
        "consents": list(person.consents.values("kind", "wording", "how", "given_at", "withdrawn_at")),
        "seats": [
            {"game": seat.game.name, "status": seat.status, "withdrawn": seat.withdrawn}
            for seat in player.seats.select_related("game")
        ],
        "history": list(
            event.history.filter(touching(person.number) | touching(number)).values("at", "action", "data")
        ),
    }
    if player.is_lineup:
        document["pair_or_team"] = {"name": without_partners(player.own_name) or None}
    if row := scoreboard.standings.general.get(number):
        document["general"] = {"place": scoreboard.place_shown(GENERAL, row), "points": as_number(row.points)}
    if row or any(number in ranking.rows for ranking in scoreboard.standings.games):
        numbers = {other: full_name(other, "", "") for other in scoreboard.state.people}
        results = Card(scoreboard, number, numbers, memberships=True)
        document["games"] = [
            {
                "game": own.game.name,
                "place": own.row.place,
                "score": as_number(own.row.score),
                "rounds": [_round(line) for line in own.rounds],
            }
            for own in results.games
        ]
        document["other_places"] = [{"table": title, "place": place} for title, place, _shared in results.other_places]
    if adjustments := Adjustment.objects.filter(seat__person=player).select_related("seat__game"):
        document["adjustments"] = [
            {
                "game": one.seat.game.name,
                "points": one.half_points / 2,
                "reason": without_partners(one.reason),
                "struck_out": one.struck_out,
            }
            for one in adjustments
        ]
    if awards := [without_partners(award.title) for award in player.awards.all()]:
        document["awards"] = awards
    if seasons := in_seasons(person):
        document["seasons"] = seasons
    return document


def _round(line: RoundLine) -> dict[str, Any]:
    points = None if line.points is None else as_number(line.points)
    return {"round": line.number, "opponent": line.opponent, "result": line.result, "points": points}
