import io
import re
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from tests.factories import PASSWORD, StaffFactory
from tournament.models import Invitation, Role, Staff
from tournament.refusals import Refused
from tournament.staff.services import accept_invitation, change_role, find_invitation, invite, remove_volunteer

pytestmark = pytest.mark.django_db
NEW = "żółty pionek 77"


def sign_in(name, password=PASSWORD, **headers):
    return Client().post("/login/", {"username": name, "password": password}, **headers).status_code


def is_in(client):
    return client.get("/").status_code == 200


def link_in(response):
    return re.search(r"/join/[\w-]+/", response.text)[0]


def add(organiser, name="Kuba", role="desk"):
    return organiser.post(reverse("team"), {"username": name, "role": role}, follow=True)


def joined(link, password=""):
    client = Client()
    client.post(link, {"password": password})
    return client


class TestFirstAccount:
    def test_the_link_makes_an_organiser_and_signs_them_in(self, client):
        assert "There is no account yet" in client.get("/login/").text
        assert client.post(invite(staff=None), {"username": "Olga", "password": NEW}).url == reverse("new_event")
        assert Staff.objects.get().is_organiser
        assert is_in(client)
        assert sign_in("Olga", NEW) == 302

    @pytest.mark.parametrize(
        ("name", "password"), [("Olga", ""), ("Olga", "krótkie"), ("Olga", "password"), (" ", NEW), ("㎒" * 30, NEW)]
    )
    def test_a_bad_name_or_password_does_not_use_up_the_link(self, client, name, password):
        link = invite(staff=None)
        assert "is-invalid" in client.post(link, {"username": name, "password": password}).text
        assert not Staff.objects.exists()
        assert client.get(link).status_code == 200

    def test_the_link_dies_once_there_is_an_account(self, client):
        link = invite(staff=None)
        StaffFactory()
        assert client.post(link, {"username": "Intruz", "password": NEW}).status_code == 404


class TestVolunteers:
    def test_a_link_signs_one_device_in_with_its_role(self, organiser):
        link = link_in(add(organiser))
        # A chat program opens a link to preview it.
        assert Client().get(link).status_code == 200
        phone = joined(link)
        assert is_in(phone)
        assert phone.get(reverse("team")).status_code == 403
        assert not is_in(joined(link))
        assert link.split("/")[2] not in str(list(Invitation.objects.values()))

    def test_two_who_open_one_link_together_do_not_both_get_in(self, desk):
        token = invite(staff=desk.staff).split("/")[2]
        first, second = find_invitation(token), find_invitation(token)
        accept_invitation(invitation=first, password="")
        with pytest.raises(Refused, match="already been used"):
            accept_invitation(invitation=second, password=NEW)

    def test_without_a_password_nobody_can_sign_in_by_name(self, organiser):
        joined(link_in(add(organiser)))
        assert [sign_in("Kuba", password) for password in ("", "!", PASSWORD)] == [200, 200, 200]

    def test_another_organiser_must_choose_a_password(self, organiser):
        link = link_in(add(organiser, role="organiser"))
        assert not is_in(joined(link))
        assert is_in(joined(link, NEW))

    def test_a_link_expires(self, organiser):
        link = link_in(add(organiser))
        Invitation.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
        assert not is_in(joined(link))

    def test_a_new_link_ends_the_old_one_and_then_the_lost_phones_session(self, organiser):
        lost_phone = joined(link_in(add(organiser)))
        address = reverse("new_link", args=[Staff.objects.get(username="Kuba").pk])
        old, new = (link_in(organiser.post(address, follow=True)) for _ in range(2))
        assert not is_in(joined(old))
        assert is_in(joined(new))
        assert not is_in(lost_phone)

    def test_reloading_shows_the_same_code_until_it_is_used(self, organiser, settings):
        settings.PUBLIC_URL = "http://hall.test:8000"
        shown = add(organiser)
        page = shown.request["PATH_INFO"]
        assert link_in(organiser.get(page)) == link_in(shown)
        assert 'class="qr"' in organiser.get(page).text
        assert page in organiser.get(reverse("team")).text
        assert is_in(joined(link_in(shown)))
        assert "no link to show" in organiser.get(page).text

    def test_opening_a_link_while_signed_in_neither_signs_out_nor_uses_it(self, organiser):
        link = link_in(add(organiser))
        for response in (organiser.get(link), organiser.post(link, {"password": ""})):
            assert "This link is for someone else" in response.text
        assert organiser.get(reverse("team")).status_code == 200
        assert "Welcome, Kuba" in organiser.post(reverse("logout"), {"next": link}, follow=True).text

    @pytest.mark.parametrize("role", Role.values)
    def test_a_blank_password_keeps_the_old_one_and_a_new_one_replaces_it(self, role):
        staff = StaffFactory(username="Kuba", role=role)
        assert is_in(joined(invite(staff=staff)))
        assert sign_in("Kuba") == 302
        joined(invite(staff=staff), NEW)
        assert (sign_in("Kuba"), sign_in("Kuba", NEW)) == (200, 302)

    def test_signing_out_with_no_password_offers_one_first(self, organiser):
        phone = joined(link_in(add(organiser)))
        assert "You have no password" in phone.post(reverse("logout")).text
        assert "too short" in phone.post(reverse("logout"), {"password": "abc"}).text
        assert is_in(phone)
        phone.post(reverse("logout"), {"password": NEW})
        assert (is_in(phone), sign_in("Kuba", NEW)) == (False, 302)

    def test_signing_out_with_no_password_can_be_insisted_on(self, organiser):
        phone = joined(link_in(add(organiser)))
        assert phone.post(reverse("logout"), {"password": "", "anyway": 1, "next": "//example.org/"}).url == "/"
        assert not is_in(phone)

    def test_a_new_role_applies_at_once(self, organiser, desk, event):
        people = reverse("people", args=[event.slug])
        assert desk.get(people).status_code == 403
        organiser.post(reverse("member", args=[desk.staff.pk]), {"role": "door"})
        assert desk.get(people).status_code == 200

    def test_nobody_becomes_an_organiser_without_a_password(self, organiser):
        joined(link_in(add(organiser)))
        page = reverse("member", args=[Staff.objects.get(username="Kuba").pk])
        assert "needs a password" in organiser.post(page, {"role": "organiser"}).text
        assert Staff.objects.get(username="Kuba").role == Role.DESK

    def test_two_organisers_cannot_demote_each_other_nor_one_themselves(self, organiser):
        olga, other = organiser.staff, StaffFactory()
        change_role(staff=Staff.objects.get(pk=other.pk), actor=olga, role=Role.DESK)
        for actor in (olga, other):
            with pytest.raises(Refused):
                change_role(staff=olga, actor=actor, role=Role.DESK)

    def test_removal_works_at_once_and_for_good(self, organiser, desk):
        link = invite(staff=desk.staff)
        organiser.post(reverse("remove_volunteer", args=[desk.staff.pk]))
        assert sign_in("Dorota") == 200
        assert not is_in(joined(link))
        add(organiser, "dorota", "door")
        assert not is_in(desk)
        assert Staff.objects.get(pk=desk.staff.pk, is_active=True).role == Role.DOOR

    def test_the_team_always_keeps_an_organiser(self, organiser):
        olga, other = organiser.staff, StaffFactory()
        remove_volunteer(staff=other, actor=olga)
        for actor in (olga, other):
            with pytest.raises(Refused):
                remove_volunteer(staff=olga, actor=actor)
        assert is_in(organiser)

    def test_a_name_is_taken_in_any_case(self, organiser):
        add(organiser, "Łucja")
        assert "already has that name" in add(organiser, " łUCJA ", "organiser").text
        assert Staff.objects.count() == 2


class TestSigningIn:
    @pytest.mark.parametrize("typed", ["żaneta Łoś", "ŻANETA ŁOŚ", " Żaneta  łos\u0301 "])
    def test_the_case_and_spacing_of_a_name_are_forgiven(self, typed):
        StaffFactory(username="żaneta Łoś")
        assert sign_in(typed) == 302
        assert sign_in(typed, PASSWORD.upper()) == 200

    @pytest.mark.parametrize("exists", [True, False])
    def test_all_spellings_share_five_attempts_whether_or_not_the_name_exists(self, exists):
        StaffFactory(username="Olga" if exists else "Ewa")
        statuses = [sign_in(n, "wrong", HTTP_USER_AGENT=n.strip()) for n in ("olga", "OLGA", "Olga ", "oLga", "olgA")]
        assert statuses == [200, 200, 200, 200, 429]
        assert sign_in("OlGa") == 429

    def test_a_lockout_spares_the_rest_of_the_hall_and_whoever_is_signed_in(self, organiser, desk):
        for _ in range(5):
            sign_in("Olga", "wrong")
        assert "Too many attempts" in Client().post("/login/", {"username": "Olga", "password": PASSWORD}).text
        assert sign_in("Dorota") == 302
        assert sign_in("Olga", REMOTE_ADDR="127.0.0.2") == 302
        assert is_in(organiser)

    def test_a_lockout_ends_after_five_minutes(self, organiser):
        for _ in range(5):
            sign_in("Olga", "wrong")
        AccessAttempt.objects.update(attempt_time=timezone.now() - timedelta(minutes=5, seconds=1))
        assert sign_in("Olga") == 302

    def test_signing_in_starts_the_count_again(self, organiser):
        for _ in range(2):
            assert [sign_in("olga", "wrong") for _ in range(4)] == [200] * 4
            assert sign_in("olga") == 302

    def test_a_wrong_password_is_not_stored(self, organiser):
        sign_in("Olga", "almost-the-password")
        assert "almost-the-password" not in str(AccessAttempt.objects.values().get())

    def test_it_never_leads_to_another_site(self, organiser, client):
        assert client.post("/login/?next=//example.org/", {"username": "Olga", "password": PASSWORD}).url == "/"

    @pytest.mark.parametrize("name", ["a\0b", "x" * 5000, "ß" * 60, "\u200b"])
    def test_a_strange_name_is_only_wrong(self, organiser, name):
        assert sign_in(name) == 200

    def test_signing_out(self, organiser):
        organiser.post(reverse("logout"))
        assert not is_in(organiser)


class TestResetPassword:
    @pytest.fixture
    def reset(self, monkeypatch):
        def run(*name, piped=b"", typed=None):
            stdin = io.TextIOWrapper(io.BytesIO(piped if typed is None else "\n".join(typed).encode()), "utf-8")
            stdin.isatty = lambda: typed is not None
            monkeypatch.setattr("sys.stdin", stdin)
            monkeypatch.setattr("getpass.getpass", input)
            monkeypatch.setenv("TURNIEJ_LANGUAGE", "en")
            call_command("resetpassword", *name)

        return run

    def test_it_ends_the_lockout_the_sessions_and_the_unused_link(self, reset, organiser):
        link = invite(staff=organiser.staff)
        for _ in range(5):
            sign_in("olga", "wrong")
        reset(piped=f"{NEW}\r\n".encode())
        assert (sign_in("Olga", NEW), sign_in("Olga")) == (302, 200)
        assert not is_in(organiser)
        assert Client().get(link).status_code == 404

    def test_a_name_with_a_space_needs_no_quotes(self, reset, organiser):
        StaffFactory(username="Pani Łucja")
        reset("pani", "łucja", piped=NEW.encode())
        assert (sign_in("Pani Łucja", NEW), sign_in("Olga")) == (302, 302)

    def test_at_a_terminal_it_lists_the_names_and_asks_until_all_is_right(self, reset, organiser, desk, capsys):
        reset(typed=["Ola", "olga", "short", NEW, "a slip", NEW, NEW])
        said = capsys.readouterr().err
        assert all(text in said for text in ("Dorota", "no account called “Ola”", "too short", "differ", "Done"))
        assert sign_in("Olga", NEW) == 302

    def test_from_a_double_click_a_number_picks_the_account(self, reset, organiser, desk):
        reset(typed=["2", NEW, NEW])
        assert (sign_in("Dorota", NEW), sign_in("Olga")) == (302, 302)

    @pytest.mark.parametrize(
        ("name", "given", "message"),
        [
            ([], {}, "Give one of these names"),
            (["Gone"], {"piped": NEW.encode()}, "Give one of these names"),
            (["Olga"], {}, "in a terminal window"),
            (["Olga"], {"piped": b"short"}, "too short"),
            (["Olga"], {"piped": b"\xff" * 9}, "Nothing was changed"),
            (["Olga"], {"typed": [NEW]}, "Nothing was changed"),
        ],
    )
    def test_what_cannot_be_done_is_said_plainly(self, reset, organiser, desk, name, given, message):
        StaffFactory(username="Gone", is_active=False)
        with pytest.raises(CommandError, match=message):
            reset(*name, **given)
        assert sign_in("Olga") == 302

    def test_with_no_account_it_says_how_to_make_one(self, reset):
        with pytest.raises(CommandError, match="no account yet"):
            reset()
