"""Every address of the app, who may open it, and an event full enough to fill them all."""

import re
from importlib import import_module
from pkgutil import iter_modules

from django.urls import URLResolver, get_resolver

from games.models import Match
from games.services.boards import set_away
from games.setup.services import edit_game
from registration.models import Consent
from registration.terms.services import edit_wordings
from standings.models import Throw
from tests import access
from tests.factories import EventFactory, StaffFactory, arrive, sign_up
from tests.playing import draw, play_round, play_to_the_end, win
from tournament.events.services import edit_event
from tournament.models import Role
from tournament.staff.services import invite

PARTS = [import_module(f"{access.__name__}.{module.name}") for module in iter_modules(access.__path__)]
WHO_MAY = {route: roles for part in PARTS for roles, routes in part.RULES for route in routes.split()}


def routes(patterns=None, prefix=""):
    """Each route's name and its whole pattern."""
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(entry, URLResolver):
            yield from routes(entry.url_patterns, prefix + str(entry.pattern))
        else:
            yield entry.name, prefix + str(entry.pattern).strip("^$")


def addresses(event):
    """An address that works, by route."""
    match = Match.objects.filter(game__event=event).order_by("-pk")[0]
    volunteer = StaffFactory(role=Role.DESK)
    throw = Throw.objects.filter(event=event).first()
    player = match.numbers[0]
    known = {"slug": event.slug, "number": player, "player": player, "game": 1, "code": "pl", "view": "hall"}
    found = {}
    special = {name: path for part in PARTS for name, path in getattr(part, "addresses", lambda _: {})(event).items()}
    for name, pattern in routes():
        if name in special:
            found[name] = special[name]
            continue
        values = known | {"pk": match.pk if "match/" in pattern else match.game_id}
        if "round/" in pattern or "backups/" in pattern:
            values["number"] = match.round.number
        if "team/" in pattern or "throw/" in pattern:
            values["pk"] = volunteer.pk if "team/" in pattern else throw.pk if throw else 1
        values["token"] = invite(staff=volunteer).split("/")[-2] if name == "join" else event.people.first().token
        path = re.sub(r"\(\?P<(\w+)>[^)]*\)|<\w+:(\w+)>", lambda m, v=values: str(v[m[1] or m[2]]), pattern)
        found[name] = f"/{path}" + ("?outcome=second:dice" if name == "correct" else "")
    return found


def full_event(*, finished, people=5, word=None):
    """Mid-evening or over. With `word`, every text that a user can type begins with it."""

    def typed(usual):
        return usual if word is None else f"{word} {usual}"

    texts = {name: typed(name) for name in ("name", "organiser", "place", "contact", "announcement")}
    event = EventFactory(rounds=2, signup_open=True, full_names=True, **texts)
    edit_wordings(event=event, actor=None, texts={kind: typed(kind) for kind in [*Consent.Kind.values, "notice"]})
    for game in event.games.all():
        edit_game(game=game, actor=None, name=typed(game.name), own_rules=typed("Zasady"))
    child = {"phone": "+48500123456", "minor": True, "guardian": typed("Halina"), "consents": Consent.Kind.values}
    cast = [arrive(event, first_name=typed(f"Ola{n}"), last_name=typed("Żak"), **child) for n in range(people)]
    sign_up(event, first_name=typed("Jan"), last_name=typed("Lis"), minor=None)
    actor = StaffFactory(username=typed(f"Ewa{event.pk}"))
    if finished:
        play_to_the_end(event)
    else:
        for game in event.games.all():
            play_round(game), draw(game)
        win(Match.objects.filter(game__event=event, outcome="open").first())
        set_away(person=cast[-1], actor=actor, away=True)
        arrive(event, first_name=typed("Iga"), last_name=typed("Paw"))
    edit_event(event=event, actor=actor, auto_draw=True)
    return event
