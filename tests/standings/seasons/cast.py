"""Small events with known results, and a season of them."""

import json

from django.urls import reverse

from games.engine.record.reading import read_record
from registration.models import Consent
from standings.loading import load_record
from standings.models import Season
from standings.seasons.players import open_proposals, players_of
from standings.seasons.services import create_season, join_players
from standings.seasons.standings import read_season
from tests.pages import text
from tournament.models import Event

ANNA, BARTEK, CELINA, DAREK = "Anna Nowak", "Bartek Lis", "Celina Wrona", "Darek Sowa"


def played(name, *people, categories=None, teams=None, games=("Skat",), rules=None):
    """One table at which `people` score 40, 30, 20 and so on; in a second game the order is the reverse."""
    categories, teams, numbers = categories or {}, teams or {}, range(1, len(people) + 1)

    def game(name, order):
        places = {str(number): place for place, number in enumerate(order, 1)}
        match = {"players": [*order], "places": places, "scores": {n: 50 - 10 * place for n, place in places.items()}}
        own = {"rounds": 1, "table_size": 6, "scores": True}
        return {"name": name, "players": [*numbers], "rules": own, "rounds": [{"matches": [match]}]}

    record = {
        "format": 2,
        "event": name,
        "rules": rules or {"general": False},
        "categories": list(categories),
        "players": [
            dict(zip(("first_name", "last_name"), person.split(), strict=True))
            | {"number": number, "team": teams.get(person)}
            | {"categories": [category for category, members in categories.items() if person in members]}
            for number, person in enumerate(people, 1)
        ],
        "games": [game(name, numbers[:: -1 if index else 1]) for index, name in enumerate(games)],
    }
    event = load_record(record=read_record(json.dumps(record).encode()), slug=f"event-{Event.objects.count() + 1}")
    Consent.objects.bulk_create(Consent(person=one, kind="organising", how="paper") for one in event.people.all())
    return event


def season_of(*events, name="Liga", **settings):
    """With every proposal confirmed."""
    season = create_season(actor=None, name=name, events=events, **settings)
    join_players(season=season, groups=[proposal.keys for proposal in open_proposals(season, players_of(season))])
    return season


def entry(event, name):
    return event.people.get(first_name=name.split()[0])


def totals(season, ranking=0):
    standings = read_season(Season.objects.get(pk=season.pk), for_public=False)
    return [(standings.players[row.key].name, row.total) for row in standings.rankings[ranking].rows]


def at(route, season, *args):
    return reverse(route, args=[season.slug, *args])


def read(client, route, season, *args, **query):
    response = client.get(at(route, season, *args), query)
    assert response.status_code == 200
    return text(response)


def submit(client, route, season, *args, **data):
    address = at(route, season, *args)
    response = client.post(address, data, follow=True, headers={"Referer": address})
    assert response.status_code == 200
    return text(response)
