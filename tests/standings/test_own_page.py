"""A player's page is made of kept parts, and must never show one that is out of date."""

import pytest
from django.test.signals import template_rendered
from django.utils import translation

from games.services.setup import edit_game
from registration.services.signup import edit_person
from standings import own_page as module
from standings.kept_parts import KeptParts
from standings.own_page import own_page
from standings.services.closing import reveal
from tests.factories import EventFactory, crowd
from tests.formats import mixed_event, step
from tests.playing import draw, open_matches, win
from tournament.models import Event
from tournament.services.events import edit_event


def page(event, number):
    return own_page(Event.objects.get(pk=event.pk), number, f"/e/{event.slug}/player/{number}/")


@pytest.mark.parametrize("general", [True, False])
def test_a_page_of_kept_parts_is_the_page_made_anew(db, monkeypatch, general):
    event = mixed_event(players=8, general=general)
    game = event.games.first()
    changes = [
        *[lambda: step(event)] * 3,
        lambda: edit_game(game=game, actor=None, name="Szachy szybkie"),
        lambda: edit_game(game=game, actor=None, kind="star"),
        lambda: edit_game(game=game, actor=None, time_limit=5, own_rules="Bez podpowiedzi."),
        lambda: edit_person(person=event.people.get(number=2), actor=None, hidden=True),
        lambda: edit_event(event=event, actor=None, name="Inny", announcement="<!-- parts -->"),
        lambda: translation.activate("pl"),
        *[lambda: step(event)] * 3,
        lambda: reveal(event=event, actor=None, count=0),
    ]
    for change in changes:
        change()
        kept = [page(event, number) for number in (1, 2, 99)]
        with monkeypatch.context() as patch:
            patch.setattr(module, "kept_parts", lambda *key: KeptParts())
            assert kept == [page(event, number) for number in (1, 2, 99)]
        assert kept[0].count('data-key="who"') == 1


def test_a_change_that_is_not_on_the_page_renders_none_of_its_own_parts(db):
    event = EventFactory(games=2)
    crowd(event, 4)
    draw(event.games.first())
    win(open_matches(event.games.first())[0])
    page(event, 1)
    edit_event(event=event, actor=None, place="Sala 2")
    rendered = []

    def note(template, **details):
        rendered.append(template.name)

    template_rendered.connect(note)
    page(event, 1)
    template_rendered.disconnect(note)
    assert "public/tabs.html" in rendered
    assert not [name for name in rendered if "player" in name]
