import io
import re
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone, translation
from PIL import Image

from registration.models import Consent
from registration.services.signup import edit_person
from standings.prizes.services import edit_plan, save_award
from standings.publishing.article import article
from standings.publishing.publication import Publication
from standings.scoreboard import read_scoreboard
from tests.factories import EventFactory, arrive, crowd, loaded
from tests.formats import LEAGUE, event_of, mixed_event, play_on
from tests.standings.printouts.reading import fetch
from tournament.changes import change, update_fields
from tournament.models import Event

pytestmark = pytest.mark.django_db


def set_on(event, **values):
    with change(event, None):
        update_fields(event, values)


def written(event, language):
    with translation.override(language):
        return " ".join(article(Publication(read_scoreboard(Event.objects.get(pk=event.pk)))).paragraphs)


def everything(client, event):
    return fetch(client, event, "afterwards").text + fetch(client, event, "results_html").getvalue().decode()


@pytest.fixture
def finished():
    event = EventFactory(games=2, rounds=2, counted_games=1)
    arrive(event, first_name="Żaneta", last_name="Zgodna", consents=list(Consent.Kind))
    edit_person(person=arrive(event, first_name="Urszula", last_name="Ukryta"), actor=None, hidden=True)
    crowd(event, 3)
    play_on(event)
    return event


def test_the_polish_article_needs_no_gender_and_no_case():
    event = event_of({"Szachy": LEAGUE | {"draw": None}}, players=4, rules={"general": False}, teams=["Orły", "Sowy"])
    play_on(event)

    assert written(event, "pl").replace("\xa0", " ") == (
        "W zawodach wzięły udział 4 osoby. Rozegrano 6 partii. W turnieju zwycięża Anna N. (3 pkt). "
        "Drugie miejsce zajmuje Bartek L. (2 pkt), a trzecie Celina W. (1 pkt). "
        "W klasyfikacji drużynowej zwycięża drużyna „Orły” (4 pkt). Drugie miejsce zajmuje drużyna „Sowy” (2 pkt). "
        "Gratulujemy najlepszym i dziękujemy wszystkim za wspólną grę!"
    )


def test_a_list_of_games_stays_clear_where_one_has_an_and_in_its_name():
    event = EventFactory(rounds=1)
    crowd(event, 2)
    play_on(event)

    assert "Chińczyk, Warcaby, Młynek oraz Kółko i krzyżyk." in written(event, "pl")


def test_a_shared_place_is_said_to_be_shared():
    event = event_of({"Szachy": LEAGUE}, players=4, rules={"general": False}, teams=["Orły", "Sowy", "Lisy", "Kruki"])
    play_on(event)

    assert re.search(r"pierwsze miejsce zajmują ex aequo drużyna „\w+” \(2½\spkt\) i drużyna", written(event, "pl"))


def test_the_article_follows_the_prizes_and_calls_nobody_a_winner_who_only_moved_up():
    event = event_of({"Szachy": LEAGUE}, players=6, rules={"general": False}, categories={"Juniorzy": [1, 5]})
    play_on(event)
    edit_plan(event=event, actor=None, one_each=True)
    save_award(event=event, actor=None, pk=None, holder=event.people.get(number=6), title="Fair play")

    text = written(event, "en")
    assert "“Juniorzy”, with one prize for each player, the prizes are: 1.\xa0Ewa K." in text
    assert "The special award “Fair play” goes to Filip B. " in text


@pytest.mark.parametrize("general", [True, False])
def test_every_format_has_its_words_and_pictures(organiser, general):
    event = mixed_event(general=general)
    play_on(event)

    text = written(event, "en")
    assert all(word in text for word in ["Szachy", "Scrabble", "Osadnicy", "Skat", "Go", "Kobiety", "team “SP 1”"])
    assert ".." not in text
    for key in ["game-5", "teams"]:
        assert Image.open(io.BytesIO(fetch(organiser, event, "podium_png", of=key).getvalue())).size == (1200, 900)
    assert organiser.get(f"/staff/{event.slug}/afterwards/podium.png?of=nothing").status_code == 404


def test_names_go_by_consent(organiser, finished):
    text = everything(organiser, finished)

    assert "Żaneta Zgodna" in text
    assert "Anna N." in text
    assert "player number 2" in text
    assert not re.search("Nowak|Urszula|Ukryta", text)


def test_nobody_is_named_after_the_retention_date(organiser, finished):
    set_on(finished, keep_until=timezone.localdate() - timedelta(days=1))

    assert not re.search("Żaneta|Anna", everything(organiser, finished))


def test_nothing_is_published_while_the_rankings_are_held_back(organiser, finished):
    set_on(finished, revealed=0)

    assert "Żaneta" not in fetch(organiser, finished, "afterwards").text
    for path in ["afterwards/results.html", "afterwards/podium.png", "printouts/results.csv", "printouts/results.xlsx"]:
        assert organiser.get(f"/staff/{finished.slug}/{path}?for=publishing").status_code == 302
    with pytest.raises(CommandError, match=r"held back|wstrzymane"):
        call_command("publish", finished.slug)


def test_unfinished_results_say_so_and_name_no_winner(organiser):
    event, _game = loaded([[(1, 2, 1), (3, 4)]], players=4)

    text = everything(organiser, event)
    assert "The results are not final" in text
    assert "the winner is" not in text


def test_the_command_prints_a_page_that_stands_alone(finished):
    call_command("publish", finished.slug, stdout=(printed := io.StringIO()))

    assert printed.getvalue().lstrip().startswith("<!doctype html>")
    assert printed.getvalue().count("<table") == 3
    assert not re.search(r"href=|src=|url\(|<script", printed.getvalue())
