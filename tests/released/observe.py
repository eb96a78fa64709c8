"""Prints, as JSON, what the database holds and shows, and how each of its events ends when it is played on.

The release ran this very file, so it is also a program written against the release: it keeps to the release's names.
"""

import json
import os
from io import StringIO

import django
from django.apps import apps
from django.core.management import call_command
from django.test import Client

APPS = ("tournament", "registration", "games", "standings")
PASSWORD = "stare-haslo-2026"
STAFF_PAGES = (
    *("", "desk/", "people/", "standings/", "history/", "screens/", "player/3/", "player/3/data/"),
    *("settings/", "settings/rules/", "settings/games/"),
    *("paper/protocol/", "paper/diplomas/", "paper/fallback/", "paper/pairings/", "paper/results.xlsx"),
)
PUBLIC_PAGES = ("", "game/1/", "player/3/", "screen/")


def win(match, actor=None):
    """A winner that depends on the pair alone, and is not always the lower number."""
    from games.services.results import enter_result

    winner = (min if sum(match.numbers) % 3 else max)(match.numbers)
    enter_result(match=match, actor=actor, outcome="first:played" if match.numbers[0] == winner else "second:played")


def play_on(event):
    from games.services.rounds import draw_round
    from standings.evening import read_evening
    from standings.services.throws import record_throw

    for game in event.games.filter(ended=False):
        for number in range(1, event.rounds + 1):
            draw_round(game=game, actor=None, number=number)
            for match in game.matches.filter(outcome="open", round__number=number).order_by("pk"):
                win(match)
    while ties := (evening := read_evening(type(event).objects.get(pk=event.pk))).standings.dice_needed:
        game = None if ties[0].game is None else evening.play.games[ties[0].game]
        scores = {player: max(1, 6 - index) for index, player in enumerate(sorted(ties[0].players))}
        seen = event.throws.filter(game=game).count()
        record_throw(event=event, actor=None, game=game, how="dice", scores=scores, seen=seen)


def observe():
    from standings.sentences import tell
    from tournament.models import Event, Staff

    def outcome(event):
        record = json.loads(call_command("export", event.slug, stdout=StringIO()))
        return {"record": record, "standings": client.get(f"/e/{event.slug}/standings.json").json()}

    # Like any command, this first brings the database up to date.
    call_command("export", "losy", stdout=StringIO())
    models = [model for app in APPS for model in apps.get_app_config(app).get_models()]
    found = {"rows": {model.__name__: list(model._base_manager.order_by("pk").values()) for model in models}}
    client = Client(headers={"host": "localhost"})
    organiser = Staff.objects.get(username="Olga")
    found["password works"] = organiser.check_password(PASSWORD)
    client.force_login(organiser, "django.contrib.auth.backends.ModelBackend")
    for event in Event.objects.all():
        pages = [f"/staff/{event.slug}/{page}" for page in STAFF_PAGES]
        pages += [f"/e/{event.slug}/{page}" for page in PUBLIC_PAGES]
        found[event.slug] = {
            "opened": outcome(event),
            "pages": {page: client.get(page).status_code for page in pages},
            "history told": [told.entry.action for told in tell(event, event.history.all()) if told.sentence],
        }
        if not event.locked:
            play_on(event)
            found[event.slug]["played on"] = outcome(event)
    return found


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tournament.settings"
    django.setup()
    print(json.dumps(observe(), default=str))
