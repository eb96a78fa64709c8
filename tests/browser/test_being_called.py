"""Sound and clocks, on the projector and a phone."""

import re
from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from games.setup.services import edit_game
from registration.services.signup import edit_person
from tests.browser.conftest import PHONE, PROJECTOR
from tests.browser.waiting import skip_wait
from tests.factories import EventFactory, crowd
from tests.pages import at
from tests.playing import draw
from tournament.events.services import edit_event

# The real Web Audio is used, and its notes are counted. A test machine has no voices, no motor and no
# iPhone's audio session.
LISTEN = """
    window.heard = { notes: 0, buzzes: 0, said: [] };
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (when) { heard.notes += 1; start.call(this, when); };
    navigator.audioSession = { type: "auto" };
    navigator.vibrate = () => { heard.buzzes += 1; };
    window.voices = [
        { name: "network", lang: "en-GB", localService: false, default: true },
        { name: "German", lang: "de-DE", localService: true },
    ];
    speechSynthesis.getVoices = () => voices;
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
    speechSynthesis.speak = (sentence) => { heard.said.push([sentence.voice.name, sentence.text]); sentence.onend(); };
"""
ADD_A_LOCAL_VOICE = """
    voices.push({ name: "local", lang: "en_US", localService: true });
    speechSynthesis.dispatchEvent(new Event("voiceschanged"));
"""


def test_the_projector_chimes_and_reads_a_few_calls_in_a_local_voice(open_page, live_server):
    event = EventFactory(games=1)
    game = event.games.get()
    edit_game(game=game, actor=None, boards=6)
    for person in crowd(event, 12):
        edit_person(person=person, actor=None, hidden=True)
    page = open_page(live_server.url + at("screen", event), size=PROJECTOR, script=LISTEN)
    expect(page.locator(".wall-clock time")).to_have_text(re.compile(r"^\d\d:\d\d$"))
    expect(page.get_by_label("Read the calls aloud")).to_be_disabled()
    page.evaluate(ADD_A_LOCAL_VOICE)
    page.get_by_label("Read the calls aloud").check()
    page.get_by_label("Chime at each call").check()
    draw(game)
    skip_wait(page)
    page.wait_for_function("() => heard.notes >= 4")
    skip_wait(page)
    page.wait_for_function("() => heard.said.length === 6")
    edit_event(event=event, actor=None, announcement="Herbata")
    skip_wait(page)
    expect(page.locator("footer.loud")).to_have_text("Herbata")
    expect(page.locator(".legend")).to_contain_text("round 1 of 4")
    heard = page.evaluate("heard")
    voices, (_trial, *calls, last) = zip(*heard["said"], strict=True)
    assert (set(voices), heard["notes"], len(calls)) == ({"local"}, 4, 4)
    assert all(re.fullmatch(r"(No\. \d+(, |: )){2}Chińczyk, board \d\.", call) for call in calls), calls
    assert "look at the screen" in last


def test_a_phone_alerts_once_for_a_call_and_counts_the_time_down(open_page, live_server):
    event = EventFactory(games=1)
    game = event.games.get()
    edit_game(game=game, actor=None, time_limit=20)
    crowd(event, 2)
    page = open_page(live_server.url + at("player", event, 1), size=PHONE, script=LISTEN)
    page.get_by_role("button", name="Chime when I am called").click()
    draw(game)
    skip_wait(page)
    expect(page.get_by_role("timer")).to_contain_text(re.compile(r"1\d:\d\d"))
    edit_event(event=event, actor=None, announcement="Herbata")
    skip_wait(page)
    expect(page.get_by_role("status")).to_have_text("Herbata")
    expect(page.locator("#alert-me")).to_have_attribute("aria-pressed", "true")
    assert page.evaluate("navigator.audioSession.type") == "playback"
    # Once as a trial, and once for the call.
    assert page.evaluate("[heard.buzzes, heard.notes]") == [2, 4]
    expect(page.get_by_text("Time is up")).to_be_hidden()
    game.matches.update(called_at=timezone.now() - timedelta(minutes=21))
    edit_event(event=event, actor=None, announcement="")
    skip_wait(page)
    expect(page.get_by_text("Time is up")).to_be_visible()
    expect(page.get_by_role("timer")).to_contain_text("0:00")
