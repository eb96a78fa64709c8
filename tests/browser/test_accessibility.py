import pytest

from standings.rankings.throws_needed import throw_address
from tests.browser.axe import violations
from tests.browser.conftest import DESK, PHONE, PROJECTOR, viewport
from tests.playing import evening
from tests.site import addresses, full_event

# After the last result these pages show other things.
CHANGED_AT_THE_END = ["home", "rankings", "screens", "screen", "public", "player", "protocol", "diplomas"]
CHANGED_AT_THE_END += ["throw", "strike_out"]
MAIN_PAGES = [
    "events",
    "home",
    "details",
    "people",
    "new_person",
    "desk",
    "search",
    "screen",
    "public",
    "sign_up",
    "404",
]
# Addresses that answer with no whole page are passed over, and this keeps that from hiding the rest.
FEWEST_PAGES = 60


def faults_at_this_size(page):
    if page.viewport_size == viewport(DESK):
        return violations(page)
    return ["wider than a phone"] if page.evaluate("document.documentElement.scrollWidth") > PHONE[0] else []


@pytest.mark.parametrize("finished", [False, True])
def test_no_page_has_an_axe_violation_or_is_wider_than_a_phone(open_page, live_server, organiser, client, finished):
    faults, checked = [], set()
    # Two rounds leave two of eight unbeaten, so there are throws to look at.
    event = full_event(finished=finished, people=8 if finished else 5, word="Konstantynopolitańczykowianeczka")
    found = addresses(event)
    if finished:
        found["throw"] = throw_address(evening(event), evening(event).standings.ties[0])
    found |= {"404": "/e/none/", "search": found["desk"] + "?q=ola1"}
    page = open_page(live_server.url + "/healthz", client=organiser)
    for route in CHANGED_AT_THE_END if finished else found:
        probe = organiser.get(found[route])
        if probe.status_code != (404 if route == "404" else 200) or b"<!doctype html>" not in getattr(
            probe, "content", b""
        ):
            continue
        checked.add(route)
        page.goto(live_server.url + found[route])
        faults += [(route, fault) for fault in faults_at_this_size(page)]
        # The next page opens at the size at which this one ends.
        page.set_viewport_size(viewport(PHONE if page.viewport_size == viewport(DESK) else DESK))
        faults += [(route, fault) for fault in faults_at_this_size(page)]
    assert not faults, "\n".join(map(str, faults))
    assert checked >= set(CHANGED_AT_THE_END if finished else MAIN_PAGES)
    assert finished or len(checked) >= FEWEST_PAGES


def test_motion_respects_the_wish_for_less(open_page, live_server, organiser):
    found = addresses(full_event(finished=True))
    organiser.post(found["ceremony"], {"step": 1})
    page = open_page(live_server.url + found["screen"], size=PROJECTOR)
    animation = "getComputedStyle(document.querySelector('.revealed > b')).animationName"
    page.emulate_media(reduced_motion="no-preference")
    assert page.evaluate(animation) == "reveal"
    page.emulate_media(reduced_motion="reduce")
    assert page.evaluate(animation) == "none"
