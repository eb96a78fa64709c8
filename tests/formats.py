"""Events of every format, and ways to play them on through the services."""

import json

from msgspec.structs import replace

from games.engine.dealing import entered
from games.engine.draw import obstacle_to_draw, obstacle_to_seeding
from games.engine.record.reading import read_record
from games.engine.stages import stage_to_seed
from games.outcomes import full_outcome, places_by
from games.services.results import enter_posted_result
from games.services.rounds import draw_round
from games.services.stages import draw_stage
from games.state import read_game
from standings.loading import load_record
from standings.results.services import record_throw
from tests.factories import FIRST_NAMES, LAST_NAMES
from tests.playing import evening
from tournament.changes import change

CHESS = {"win": 1, "draw": 0.5, "loss": 0, "bye": 1, "sides": True, "tie_breaks": ["buchholz_cut1", "direct"]}
LEAGUE = CHESS | {"pairing": "all_play_all", "tie_breaks": ["direct", "sonneborn_berger"]}
WORDS = {"scores": True, "draw": 2, "tie_breaks": ["score_difference"]}
TABLES = {"table_size": 4, "place_points": {"4": [5, 3, 2, 1], "3": [5, 2.5, 1]}}
SCORED_TABLES = {"table_size": 4, "scores": True, "pairing": "lots", "tie_breaks": ["score_share"]}
KNOCK_OUT = {"pairing": "knock_out", "third_place": True}
DOUBLE_KNOCK_OUT = {"pairing": "double_knock_out"}


def event_of(games, *, players, rules=None, categories=None, teams=(), slug="formats", word=""):
    """`games` are settings by name, and everyone plays all. `categories` are members by name; `teams` are dealt out."""
    numbers, categories = list(range(1, players + 1)), categories or {}
    record = {
        "format": 3 if "double_knock_out" in json.dumps(games) else 2,
        "event": f"{word}Puchar",
        "rules": rules or {},
        "categories": list(categories),
        "players": [
            {
                "number": n,
                "first_name": word + FIRST_NAMES[(n - 1) % len(FIRST_NAMES)],
                "last_name": LAST_NAMES[(n - 1) % len(LAST_NAMES)],
                "categories": [name for name, members in categories.items() if n in members],
                "team": teams[(n - 1) % len(teams)] if teams else None,
            }
            for n in numbers
        ],
        "games": [{"name": name, "players": numbers, "rules": settings} for name, settings in games.items()],
    }
    event = load_record(record=read_record(json.dumps(record).encode()), slug=slug)
    event.games.update(name_edited=True)
    return event


def mixed_event(*, players=9, slug="mixed", word="", **rules):
    """Not begun: a Swiss with draws and finals, an all-play-all, tables with a final table, and a knock-out."""
    games = {
        "Szachy": CHESS | {"rounds": 2, "finalists": 4, "third_place": True},
        "Scrabble": WORDS | {"pairing": "all_play_all"},
        "Osadnicy": TABLES | {"rounds": 2, "finalists": 8},
        "Skat": SCORED_TABLES | {"rounds": 2},
        "Go": KNOCK_OUT,
    }
    return event_of(
        {word + name: settings for name, settings in games.items()},
        players=players,
        rules=rules,
        categories={f"{word}Do 12 lat": range(2, players + 1, 2), f"{word}Kobiety": range(1, players + 1, 3)},
        teams=[f"{word}SP 1", f"{word}SP 2", f"{word}SP 3"],
        slug=slug,
        word=word,
    )


def usual_result(row, rules, present=None):
    """The outcome by which lower start numbers do better, but 1 and 2 draw where they may."""
    match = row.facts
    merits = {player: 100 - player for player in present or match.players}
    scores = merits if rules.scores else None
    if match.is_table:
        return full_outcome(replace(match, places=places_by(merits), scores=scores))
    if match.pair == (1, 2) and rules.draw is not None and not row.in_bracket:
        return full_outcome(replace(match, how="draw"))
    return full_outcome(replace(match, winner=min(merits), how="played", scores=scores))


def enter(event, row, outcome):
    return enter_posted_result(event=event, pk=row.pk, actor=None, outcome=outcome, seen=row.outcome)


def step(event):
    """Does whatever comes next, in every game: results, or else draws, or else a throw. False once nothing does."""
    now = evening(event)
    play = now.state
    if play.open_matches:
        with change(event, None):
            for row in play.open_matches:
                enter(event, row, usual_result(row, play.rules_in(row), play.present(row)))
        return True
    drew = False
    for game, played in zip(play.games, play.record.games, strict=True):
        if not obstacle_to_draw(play.record, played):
            draw_round(game=game, actor=None, number=played.rounds_drawn + 1)
        elif not obstacle_to_seeding(play.record, played):
            draw_next_stage(game)
        else:
            continue
        drew = True
    if drew or not now.standings.dice_needed:
        return drew
    tie = now.standings.dice_needed[0]
    game = None if tie.game is None else play.games[tie.game]
    record_throw(
        event=event,
        actor=None,
        game=game,
        category=tie.category and event.categories.get(name=tie.category),
        how="play_off",
        scores={player: len(tie.players) - index for index, player in enumerate(tie.players)},
        seen=event.throws.filter(game=game).count(),
    )
    return True


def play_on(event, steps=500):
    """Takes that many steps, or plays to the end."""
    while steps and step(event):
        steps -= 1
    return evening(event)


def draw_next_stage(game):
    """Confirms the draw as its page would show it."""
    game.event.refresh_from_db()
    state, position, played = read_game(game.event, game)
    draw_stage(game=game, actor=None, seen=entered(state.record, position).entrants, index=stage_to_seed(played))
