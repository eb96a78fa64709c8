import io
import subprocess
import sys
from datetime import datetime

import docx
import pytest
from django.utils import timezone
from PIL import Image

from games.templatetags.game_rules import rules_in_words
from standings.models import PrizePlan, category_key
from standings.seasons.services import create_season
from tests.factories import EventFactory
from tests.formats import CHESS, KNOCK_OUT, LEAGUE, SCORED_TABLES, TABLES, event_of
from tests.pages import at
from tournament.branding.pictures import encode_picture
from tournament.branding.services import set_crest
from tournament.models import Event

EVENING = {
    "1": ["is recreational", "free of charge", "children and adults, who play together"],
    "2.1": ["Chińczyk;", "Warcaby;", "Młynek;", "Kółko i krzyżyk.", "One against one"],
    "2.2": ["at least 3 games"],
    "2.3, 3.3": ["Its one winner gets a bonus of 5"],
    "2.4": ["places up to 3 in the general classification"],
    "2.5, 2.6": ["adds up each player's best games, at most 3"],
    "2.7": ["ordered by games won, then round wins, then a throw"],
    "3.1, 3.2": ["A win pays 3", "A loss pays 1, a bye 2, and not coming 0"],
    "4.4": ["under 18 needs the consent of a parent or legal guardian"],
    "4.5": ["may limit the number of seats. The order of sign-up then decides"],
    "5": ["by e-mail or in person. The deadline", "first name and surname", "contact phone", "chosen games"],
    "6.1": ["Rounds: 4", "Swiss system"],
    "6.2": ["odd, one of them gets a bye"],
    "6.3": ["sets the schedule on the day"],
    "7.2": ["A drawn match is decided by dice"],
    "7.3, 7.4": ["may set a time limit for a match, or decide one", "referee's word is final"],
    "8": ["The higher roll of a die starts", "Equal rolls are repeated"],
    "9": ["fair play", "may disqualify"],
    "10.1": ["decides whatever this rulebook leaves open"],
    "10.3": ["Taking part means accepting"],
    "GDPR": ["art. 6(1)(a)", "media patrons, partners and sponsors", "art. 81(1)"],
    "cards": ["one pawn", "8×8", "nine men", "five duels"],
}


@pytest.fixture
def event(db):
    return EventFactory()


def draft(client, event):
    return docx.Document(io.BytesIO(client.get(at("draft_rulebook", event)).getvalue()))


def words(client, event):
    return "\n".join(paragraph.text for paragraph in draft(client, event).paragraphs)


def gaps(document):
    return {run.text for paragraph in document.paragraphs for run in paragraph.runs if run.font.highlight_color}


def test_the_evenings_draft_covers_every_paragraph_of_its_rules(event, organiser):
    assert at("draft_rulebook", event) in organiser.get(at("rulebook_settings", event)).text
    said = words(organiser, event)
    assert [(number, phrase) for number, phrases in EVENING.items() for phrase in phrases if phrase not in said] == []
    assert [word for word in ("categor", "team", "season", "fee", "online") if word in said] == []


@pytest.mark.parametrize(
    "settings",
    [CHESS, LEAGUE, TABLES, SCORED_TABLES, KNOCK_OUT, CHESS | {"finalists": 4}, TABLES | {"finalists": 4}],
)
def test_another_format_gets_its_own_rules_and_none_of_the_evenings(db, organiser, settings):
    event = event_of({"Gra": settings}, players=8, rules={"general": False})
    said = words(organiser, event)
    assert all(line in said for line in rules_in_words(event.games.get()))
    assert [word for word in ("general class", "bonus", "at least", "A win pays", "chosen games") if word in said] == []
    assert ("gets a bye" in said) == (settings.get("sides", False) and settings is not LEAGUE)


def test_it_states_limits_fees_categories_teams_and_seasons(event, organiser):
    Event.objects.filter(pk=event.pk).update(fee=20, team_counted=2, asks_town=True)
    juniors = event.categories.create(name="Juniors", max_age=12, fee=5)
    event.teams.create(name="Owls")
    event.games.filter(name="Warcaby").update(seat_limit=16, time_limit=25, category=juniors)
    event.games.filter(name="Młynek").update(ended=True)
    create_season(actor=None, name="Winter league", events=[event], place_points=[10, 8])
    said = words(organiser, event)
    expected = [
        *("PLN 20 (Juniors: PLN 5)", "Juniors (age 0–12)", "Warcaby (only in the category: Juniors)", "home town"),
        *("Warcaby: 16", "Warcaby: 25 min", "best members, at most 2", "season “Winter league”", "10 – 8"),
    ]
    assert [phrase for phrase in expected if phrase not in said] == []
    assert [phrase for phrase in ("part is free", "together, ", "Młynek") if phrase in said] == []


def test_it_states_the_prizes_in_the_organisers_order(event, organiser):
    juniors, seniors = (category_key(event.categories.create(name=name).pk) for name in ("Juniors", "Seniors"))
    event.awards.create(title="The youngest", is_extra=True)
    PrizePlan.objects.create(event=event, one_each=True, places={juniors: 5, seniors: 0}, priority=[juniors, "main"])
    said = words(organiser, event)
    assert "this many places:\nJuniors: 5.\n" in said
    assert "The youngest (beside any other prize)." in said
    assert "in this order:\nJuniors;\nGeneral classification.\n" in said


def test_what_is_not_known_is_a_marked_gap(event, organiser):
    before = gaps(draft(organiser, event))
    day = timezone.make_aware(datetime.fromisoformat("2031-02-08 16:00"))
    details = {"organiser": "GOK Lipowo", "place": "The hall", "contact": "gok@example.org"}
    Event.objects.filter(pk=event.pk).update(starts_at=day, signup_deadline=day, **details)
    assert before - gaps(draft(organiser, event)) == {
        "[… the organiser's name and address]",
        "[… date and time]",
        "[… venue]",
        "[… e-mail address and phone]",
    }
    assert "starts on 8 February 2031, 16:00. Venue: The hall." in words(organiser, event)


def test_word_numbers_it_and_knows_its_language_and_crest(event, organiser):
    picture = io.BytesIO()
    Image.new("RGB", (40, 50), "red").save(picture, "png")
    set_crest(event=event, actor=None, picture=encode_picture(io.BytesIO(picture.getvalue())))
    organiser.cookies["django_language"] = "pl"
    document = draft(organiser, event)
    assert len(document.inline_shapes) == 1
    assert document.styles.element.xpath("w:docDefaults//w:lang/@w:val") == ["pl-PL"]
    heading = next(paragraph for paragraph in document.paragraphs if paragraph.style.name == "Heading 1")
    assert heading.text == "Postanowienia ogólne"
    numbering = document.part.numbering_part.element
    for level, (style, number) in enumerate({"Heading 1": "§ %1.", "List Number": "%2."}.items()):
        numbered = document.styles[style].element.pPr.numPr
        outline = numbering.num_having_numId(numbered.numId.val).abstractNumId.val
        found = numbering.xpath(f"w:abstractNum[@w:abstractNumId={outline}]/w:lvl[@w:ilvl={level}]/w:lvlText/@w:val")
        assert (numbered.ilvl.val, found) == (level, [number])


def test_a_users_text_stays_text(event, organiser):
    typed = "<b>A</b> & %(x)s {{ y }}\x0b\x01\uffff]]>"
    Event.objects.filter(pk=event.pk).update(name=typed, organiser=typed, place=typed)
    event.games.filter(name="Warcaby").update(name=typed, own_rules=typed)
    event.categories.create(name=typed)
    document = draft(organiser, event)
    assert document.paragraphs[1].text == "<b>A</b> & %(x)s {{ y }} ]]>"
    said = words(organiser, event)
    assert said.count("<b>A</b> & %(x)s {{ y }}") == said.count("{{ y }}") >= 9


def test_the_library_is_not_loaded_with_the_pages():
    code = "import django, sys; django.setup(); import tournament.urls; sys.exit('docx' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
