"""The copy of their data that a person may ask for (GDPR art. 15 and 20)."""

from typing import Any

from registration.models import Person, full_name
from standings.cards import card
from standings.evening import read_evening
from tournament.models.history import touching


def personal_data(person: Person) -> dict[str, Any]:
    """Opponents appear as start numbers, so the file says nothing of anyone else."""
    event, number = person.event, person.number
    evening = read_evening(event)
    own = ("number", "first_name", "last_name", "phone", "minor", "guardian", "signed_up_at", "checked_in")
    flags = ("at_door", "cancelled", "exempt", "disqualified", "hidden")
    document = {
        "event": event.name,
        "controller": event.organiser,
        "person": {name: getattr(person, name) for name in own + flags},
        "categories": [category.name for category in person.categories.all()],
        "team": person.team.name if person.team else None,
        "consents": list(person.consents.values("kind", "wording", "how", "given_at", "withdrawn_at")),
        "seats": [
            {"game": seat.game.name, "status": seat.status, "withdrawn": seat.withdrawn}
            for seat in person.seats.select_related("game")
        ],
        "history": list(event.history.filter(touching(number)).values("at", "action", "data")),
    }
    if number in evening.standings.general:
        results = card(evening, number, {other: full_name(other, "", "") for other in evening.play.people})
        document["general"] = {"place": results.row.place, "points": results.row.points}
        document["games"] = [
            {
                "game": own.game.name,
                "place": own.row.place,
                "score": own.row.score,
                "rounds": [
                    dict(zip(("round", "opponent", "result", "points"), line, strict=False)) for line in own.rounds
                ],
            }
            for own in results.games
        ]
    return document
