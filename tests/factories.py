"""The cast. Everything goes through the services, which keep the event's stamp and history right."""

import itertools
import json
from dataclasses import fields

import factory

from games.engine.record.reading import read_record
from registration.models import Consent
from registration.services.attendance import check_in, check_in_many
from registration.services.seats import release_no_shows
from registration.services.signup import Details, SignUp, register, register_all
from standings.loading import load_record
from tournament.events.services import create_event
from tournament.models import Event, Game, Role, Staff

PASSWORD = "wolny los 2026"
GAME_NAMES = ["Chińczyk", "Warcaby", "Młynek", "Kółko i krzyżyk"]
FIRST_NAMES = ["Anna", "Bartek", "Celina", "Darek", "Ewa", "Filip", "Gosia", "Henryk", "Iga", "Jurek", "Kasia"]
LAST_NAMES = ["Nowak", "Lis", "Wrona", "Sowa", "Kruk", "Bąk", "Duda", "Mazur", "Król", "Żak", "Ćwik", "Sikora", "Paw"]


class StaffFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Staff

    username = factory.Sequence(lambda n: f"volunteer{n}")
    role = Role.ORGANISER
    password = factory.django.Password(PASSWORD)


class EventFactory(factory.django.DjangoModelFactory):
    """The four games under their Polish names, or the first `games` of them."""

    class Meta:
        model = Event

    name = "Zimowy turniej"
    seed = "a fixed seed"
    auto_draw = False

    @classmethod
    def _create(cls, model_class, games=4, **details):
        event = create_event(actor=None, **details)
        keys = list(event.games.values_list("pk", flat=True))
        for pk, name in zip(keys[:games], GAME_NAMES, strict=False):
            Game.objects.filter(pk=pk).update(name=name, name_edited=True)
        Game.objects.filter(pk__in=keys[games:]).delete()
        return event


def _details(**details):
    """Anna Nowak, an adult who has consented, unless it says otherwise."""
    consents = (Consent.Kind.RULES, Consent.Kind.ORGANISING)
    return Details(**{"first_name": "Anna", "last_name": "Nowak", "minor": False, "consents": consents} | details)


def _alone(**values):
    """One person's sign-up, from their details and choices together."""
    choices = {field.name: values.pop(field.name) for field in fields(SignUp) if field.name in values}
    return SignUp(members=[_details(**values)], **choices)


def sign_up(event, **details):
    """The human, who in an event of lineups gets a lineup of one."""
    details.setdefault("games", list(event.games_to_join()))
    return register(event=event, actor=None, signup=_alone(**details), how=Consent.How.IN_PERSON).humans[0]


def arrive(event, **details):
    """Signed up and checked in."""
    person = sign_up(event, **details)
    check_in(person=person, actor=None)
    return person


def crowd(event, count, **details):
    """Anna Nowak, Bartek Lis, Celina Wrona, Darek Sowa and so on, checked in, in every game."""
    details.setdefault("games", list(event.games_to_join()))
    names = [{"first_name": FIRST_NAMES[n % 11], "last_name": LAST_NAMES[n % 13]} for n in range(count)]
    signups = [_alone(**name, **details) for name in names]
    players = register_all(event=event, actor=None, signups=signups, how=Consent.How.IN_PERSON)
    people = [player.humans[0] for player in players]
    assert check_in_many(event=event, actor=None, people=people) == []
    return people


def release_everyone_absent(event):
    return release_no_shows(event=event, actor=None, start_numbers=event.people.values_list("number", flat=True))


def member(name, **details):
    """An adult who has consented, from "Ola Żak"."""
    first_name, _, last_name = name.partition(" ")
    return _details(first_name=first_name, last_name=last_name, **details)


def lineup_of(event, *members, here=True, **choices):
    """A pair or team in every game, checked in if it can be. Each member is a name, or `member(...)`."""
    choices.setdefault("games", list(event.games_to_join()))
    signup = SignUp(members=[member(one) if isinstance(one, str) else one for one in members], **choices)
    lineup = register(event=event, actor=None, signup=signup, how=Consent.How.IN_PERSON)
    check_in_many(event=event, actor=None, people=[lineup] if here else [])
    return event.people.get(pk=lineup.pk)


def event_of_lineups(lineups=0, *, alone=0, members=(2, 2), games=1, **details):
    """That many lineups of the least size, checked in, and then those who came `alone`, at the door."""
    event = EventFactory(members=list(members), games=games, **details)
    names = (member(f"{FIRST_NAMES[n % 11]} {LAST_NAMES[n % 13]}") for n in itertools.count())
    on_offer, sizes = list(event.games.all()), [members[0]] * lineups + [1] * alone
    signups = [SignUp(members=list(itertools.islice(names, size)), games=on_offer) for size in sizes]
    entered = register_all(event=event, actor=None, signups=signups, how=Consent.How.IN_PERSON)
    check_in_many(event=event, actor=None, people=entered)
    return event


def loaded(rounds, *, players, rules=None, throws=()):
    """An event of one game with those rounds. A match is (a, b) or (a, b, winner); a lone number has the bye."""
    played = [
        {
            "matches": [dict(zip(("a", "b", "winner"), m, strict=False)) for m in round_ if isinstance(m, tuple)],
            "bye": next((m for m in round_ if isinstance(m, int)), None),
        }
        for round_ in rounds
    ]
    numbers = list(range(1, players + 1))
    record = {
        "format": 1,
        "event": "Zimowy turniej",
        "rules": rules or {},
        "players": [{"number": n, "first_name": FIRST_NAMES[n - 1], "last_name": LAST_NAMES[n - 1]} for n in numbers],
        "games": [{"name": "Warcaby", "players": numbers, "rounds": played, "throws": list(throws)}],
    }
    event = load_record(record=read_record(json.dumps(record).encode()), slug="loaded")
    event.games.update(name_edited=True)
    return event, event.games.get()
