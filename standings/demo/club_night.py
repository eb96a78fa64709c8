"""A club night half played, with a table game, finals and a knock-out, for `turniej demo`."""

import random
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from msgspec.structs import replace

from games.engine.facts import FORMAT_OF_SETTINGS, GameRecord, Player, Record, stages_for
from games.outcomes import full_outcome, places_by
from games.services.results import enter_result, match_in
from games.services.rounds import draw_first_rounds
from games.state import read_state
from standings.loading import load_record
from tournament.changes import change, update_fields
from tournament.models import Event
from tournament.rules import GameSettings, Rules

_JUNIORS = "Juniorzy"
_ADULTS = (
    "Beata Sowa, Cezary Jeż, Danuta Kruk, Edward Gil, Grażyna Czajka, Henryk Sum, Iwona Kos, Jerzy Szpak, Lucyna Ryś"
)
_CHILDREN = "Kacper Sowa, Julka Kruk, Miłosz Gil, Nela Czajka, Oskar Kos"
_CATAN = GameSettings(
    table_size=4,
    rounds=3,
    scores=True,
    place_points={4: (5, 3, 2, 1), 3: (5, 2.5, 1), 2: (5, 1)},
    tie_breaks=("score", "score_share"),
    finalists=4,
)
_RESULTS_ENTERED = 17


@transaction.atomic
def build_club_night() -> Event:
    event = load_record(record=_record(), slug="wieczor-klubowy")
    with change(event, None):
        update_fields(
            event, {"auto_draw": True, "place": "Świetlica", "starts_at": timezone.now() - timedelta(hours=2)}
        )
        event.games.filter(name="Osadnicy").update(boards=4, minutes=45)
    draw_first_rounds(event=event, actor=None)
    chance = random.Random(2026)
    for _result in range(_RESULTS_ENTERED):
        row = next(match for match in read_state(event).open_matches if match.board)
        if row.facts.is_table:
            scores = dict(zip(row.facts.players, chance.sample(range(4, 11), len(row.facts.players)), strict=True))
            result = replace(row.facts, places=places_by(scores), scores=scores)
        else:
            result = replace(row.facts, winner=chance.choice(row.facts.pair), how="played")
        enter_result(match=match_in(event, row.pk), actor=None, outcome=full_outcome(result))
    return event


def _record() -> Record:
    members = [(name, ()) for name in _ADULTS.split(", ")], [(name, (_JUNIORS,)) for name in _CHILDREN.split(", ")]
    players = tuple(
        Player(number, name.split()[0], name.split()[1], categories=categories)
        for number, (name, categories) in enumerate([*members[0], *members[1]], 1)
    )
    everyone = tuple(player.number for player in players)
    rules = Rules(general=False)
    games = {"Osadnicy": _CATAN, "Warcaby": GameSettings(pairing="knock_out", third_place=True)}
    return Record(
        format=FORMAT_OF_SETTINGS,
        event="Wieczór klubowy",
        seed="demo",
        rules=rules,
        categories=(_JUNIORS,),
        players=players,
        games=tuple(
            GameRecord(name, everyone, stages_for(rules.with_settings(own)), settings=own)
            for name, own in games.items()
        ),
    )
