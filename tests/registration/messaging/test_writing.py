from urllib.parse import parse_qs, urlsplit

import pytest

from registration.messaging.links import LONGEST_LINK, Message
from registration.services.consents import withdraw_consent
from tests.factories import sign_up
from tests.pages import at


def fields(link):
    return {name: value for name, (value,) in parse_qs(urlsplit(link).query).items()}


@pytest.mark.parametrize("text", ["Żółć & bcc=x@example.org?\n100%", "ż" * 600])
def test_every_address_is_in_one_link_that_windows_can_open(text):
    addresses = [f"osoba+{number}&co@example.org" for number in range(300)]
    message = Message("Turniej #1", text)
    links = [link for link, _count in message.mails_in_bcc(addresses)]
    assert max(map(len, links)) <= LONGEST_LINK
    assert [address for link in links for address in fields(link)["bcc"].split(",")] == addresses
    assert fields(links[0]).get("body") == (text.replace("\n", "\r\n") if len(text) < 600 else None)


def test_a_shared_message_reaches_those_it_is_for_and_names_nobody(event, door, settings):
    settings.PUBLIC_URL = "https://turniej.example.org"
    event.games.update(seat_limit=3)
    seated, _sibling, gone, _waiting = (sign_up(event, email=f"{name}@example.org") for name in "aAcd")
    for kind, expected in (("waiting", "d@example.org"), ("confirmation", "a@example.org,c@example.org")):
        page = door.get(at("message_everyone", event, query=f"kind={kind}"))
        ((link, _count),) = page.context["mails"]
        assert fields(link)["bcc"] == expected
        assert seated.token not in page.text
        assert seated.last_name not in fields(link)["body"]
    withdraw_consent(person=gone, actor=None, kind="organising")
    assert "c@example.org" not in door.get(at("message_everyone", event)).text


@pytest.mark.parametrize(("phones", "has_link"), [("", True), ("open", False)])
def test_one_persons_message_has_their_link_only_if_it_works_from_home(event, door, settings, phones, has_link):
    settings.PUBLIC_URL, settings.PHONES, settings.ALLOWED_HOSTS = "https://turniej.example.org", phones, ["*"]
    person = sign_up(event, email="a@example.org", phone="+48500000001")
    page = door.get(at("message_person", event, person.number), HTTP_HOST="127.0.0.1:8000").context
    assert page["mail"].startswith("mailto:a@example.org?")
    assert page["sms"].startswith("sms:+48500000001?")
    assert person.name in fields(page["sms"])["body"]
    assert (person.token in fields(page["mail"])["body"]) == has_link
