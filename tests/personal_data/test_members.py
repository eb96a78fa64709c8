"""Seasons, copies, erasure, fees and a person's download follow each member of a pair or team."""

import json
from decimal import Decimal

import pytest
from django.utils.translation import override

from games.models import Match
from games.services.results import enter_result
from games.state import read_state
from registration.messaging.texts import Kind, compose
from registration.privacy.erasure import erase_person
from registration.roster import row_of
from registration.services.categories_and_teams import add_category, add_teams
from registration.services.consents import withdraw_consent
from registration.services.lineups import add_member
from registration.services.partners import confirm_partners, loners, propose_partners
from registration.services.signup import edit_person
from registration.terms.wording import wordings
from standings.announcing.invitation import Invitation
from standings.copying.services import copy_event
from standings.seasons.diplomas import for_taking_part
from standings.seasons.names import names_for_public
from standings.seasons.returning import details_for, find_returning
from standings.seasons.standings import read_season
from tests.factories import EventFactory, event_of_lineups, lineup_of, member
from tests.filling import save
from tests.pages import at, read
from tests.playing import draw
from tests.standings.seasons import cast
from tests.standings.seasons.cast import ANNA, BARTEK, CELINA, DAREK, entry, played, season_of, totals

pytestmark = pytest.mark.django_db
EWA = "Ewa Kos"


@pytest.fixture(autouse=True)
def in_english():
    with override("en"):
        yield


def doubles(winners, losers, *, name="Debel", category="", team="", **details):
    """One match of two lineups, both in that category and the winners in that team."""
    event = EventFactory(name=name, members=[2, 3], games=1, rounds=1, **details)
    categories = [add_category(event=event, actor=None, name=category)] if category else []
    teams = add_teams(event=event, actor=None, names=[team]) if team else [None]
    lineup_of(event, *winners, categories=categories, team=teams[0], own_name="Orły")
    lineup_of(event, *losers, categories=categories)
    draw(event.games.get())
    match = Match.objects.get(round__game__event=event)
    side = "first" if read_state(event).matches[0].facts.players[0] == 1 else "second"
    enter_result(match=match, actor=None, outcome=f"{side}:played", seen="open")
    return event


def public(season):
    return sorted(names_for_public(read_season(season, for_public=True), on_paper=False).values())


def copied(event):
    return copy_event(event=event, actor=None, name="Kopia", key="k", with_people=True, in_seasons=True)


def test_each_member_earns_the_result_with_any_partner_or_none(organiser):
    first = doubles([ANNA, BARTEK, member(EWA, consents=())], [CELINA, DAREK])
    second = doubles([ANNA, CELINA], [BARTEK, DAREK])
    season = season_of(first, second, played("Skat", BARTEK, ANNA), place_points=[10, 4, 1])
    assert dict(totals(season)) == {ANNA: 24, BARTEK: 24, CELINA: 14, DAREK: 8}
    assert public(season) == ["Anna N.", "Bartek L.", "Celina W.", "Darek S."]
    diplomas = for_taking_part(read_season(season, for_public=False))
    assert [one.person.name for one in diplomas] == [BARTEK, ANNA, DAREK, CELINA]
    page = cast.read(organiser, "season_player", season, entry(first, DAREK).pk)
    assert "No. 2" in page
    assert "00000" not in page.replace("\xa0", "")


def test_partners_take_one_place_in_a_category_and_count_once_for_a_team():
    pairs = [ANNA, BARTEK], [CELINA, DAREK]
    first, second = doubles(*pairs, category="Mikst", team="SP 1"), doubles(*pairs, team="SP 1")
    season = season_of(first, second, place_points=[10, 4, 1])
    assert dict(totals(season, 1)) == {ANNA: 20, BARTEK: 20, CELINA: 8, DAREK: 8}
    by_event = season_of(first, second, teams_by="events")
    assert read_season(by_event, for_public=False).rankings[-1].rows[0].total == totals(by_event)[0][1]


def test_one_members_wish_leaves_the_others_named_and_moves_no_place():
    event = doubles([ANNA, BARTEK], [CELINA, DAREK])
    season = season_of(event, place_points=[10, 4])
    withdraw_consent(person=entry(event, ANNA), actor=None, kind="organising")
    erase_person(person=entry(event, CELINA), actor=None)
    assert totals(season) == [(ANNA, 10), (BARTEK, 10), ("Data erased", 4), (DAREK, 4)]
    assert public(season) == ["Bartek L.", "Darek S.", "name hidden", "name hidden"]


def test_a_father_and_son_of_one_name_are_told_apart():
    season = season_of(doubles([EWA, EWA], [CELINA, DAREK]))
    assert public(season)[2:] == ["Ewa K. (I/1a)", "Ewa K. (I/1b)"]


def test_a_member_returns_with_their_own_details_and_their_lineups_team():
    first = doubles([ANNA, BARTEK], [CELINA, DAREK], team="SP 1")
    second = EventFactory(games=1)
    (team,) = add_teams(event=second, actor=None, names=["SP 1"])
    season_of(first, second)
    (found,) = find_returning(second, "Bartek")
    details = details_for(second, found.entry)
    assert (details["last_name"], details["team"]) == ("Lis", team.pk)


def test_a_lineup_is_seeded_by_its_members_totals(organiser):
    event = EventFactory(members=[2, 3], games=1)
    for names in ((ANNA, "Jan Kot"), (BARTEK, CELINA), ("Ola Żak", "Filip Żak")):
        lineup_of(event, *names)
    season, game = season_of(played("Skat", ANNA, BARTEK, CELINA), event), event.games.get()
    organiser.post(at("seeded", event, game.pk), {"season": season.pk})
    assert event.games.get().seeded == [2, 1]


def test_a_copy_keeps_lineups_together_without_those_left_behind(organiser):
    event = EventFactory(members=[2, 3], games=1)
    event.games.update(seat_limit=4)
    lineup_of(event, ANNA, BARTEK, member(EWA, consents=()), own_name="Orły")
    lineup_of(event, CELINA, member(DAREK, consents=()), own_name="Sokoły")
    lineup_of(event, "Filip Żak", "Gosia Żak", member("Hela Mróz", consents=()), own_name="Żakowie i Hela")
    lineup_of(event, "Igor Bąk")
    edit_person(person=entry(event, BARTEK), actor=None, hidden=True)
    assert f"No consent for organising in this event (3) {EWA}, {DAREK}, Hela Mróz" in read(
        organiser, "copy_event", event
    )
    copy = copied(event)
    assert [(one.number, one.name, one.shares_seat) for one in copy.people.lineups()] == [
        (1, "Orły", False),
        (2, CELINA, True),
        (3, "Filip Żak and Gosia Żak", False),
        (4, "Igor Bąk", True),
    ]
    assert [one.name for one in copy.people.filter(hidden=True)] == [BARTEK]
    assert not copy.people.filter(consents__isnull=False).exists()
    assert lineup_of(copy, "Jan Kot", "Kasia Kot").seats.get().status == "seated"


def test_partners_drawn_by_lot_come_to_the_copy_alone():
    event = event_of_lineups(1, alone=4)
    numbers = {one.name: one.start_number for one in event.people.humans()}
    confirm_partners(event=event, actor=None, mark=propose_partners(event).mark)
    copy = copied(event)
    assert {one.name: one.start_number for one in copy.people.humans()} == numbers
    assert len(propose_partners(copy, absent_too=True).parties) * 2 == len(loners(copy)) == 4


def test_a_download_holds_the_lineups_results_and_nothing_of_a_partner(door):
    event = doubles([ANNA, member(BARTEK, phone="+48600100200")], [CELINA, DAREK], category="Mikst")
    event.people.filter(number=1).update(own_name="Anna i Bartek")
    text = door.get(at("person_data", event, entry(event, ANNA).number)).getvalue().decode()
    data = json.loads(text)
    assert (data["person"]["number"], data["categories"], data["seats"][0]["status"]) == (1, ["Mikst"], "seated")
    assert (data["games"][0]["place"], data["games"][0]["rounds"][0]["opponent"]) == (1, "No. 2")
    assert not any(word in text for word in ("Bartek", "Lis", "600100200", "Celina"))


def test_someone_replaced_downloads_nothing_of_the_lineup(door):
    event = event_of_lineups(2)
    anna = entry(event, ANNA)
    add_member(lineup=anna.player, actor=None, details=member(EWA), how="paper", replaced=anna)
    draw(event.games.get())
    data = json.loads(door.get(at("person_data", event, entry(event, ANNA).number)).getvalue())
    assert (data["person"]["removed"], data["seats"], "games" in data) == (True, [], False)


def test_erasing_a_member_offers_their_partners_and_other_lineups_names(door):
    event = EventFactory(members=[2, 3], games=1)
    lineup_of(event, ANNA, BARTEK, EWA, own_name="Orły")
    lineup_of(event, CELINA, DAREK, own_name="Wnuki Nowaka")
    lineup_of(event, "Filip Żak", "Gosia Żak", own_name="Fani Bartka")
    number = entry(event, ANNA).number
    assert "The name “Orły” is removed too" in read(door, "erase_person", event, number)
    answer = save(door, at("erase_person", event, number), also=["lineups"], partners=[entry(event, BARTEK).number])
    assert "may name them stays: Fani Bartka (3)" in answer.text
    assert [one.name for one in event.people.lineups()] == [EWA, f"{CELINA} and {DAREK}", "Fani Bartka"]


def test_a_fee_for_adults_is_paid_by_each_adult_whoever_their_partner_is(door):
    event = EventFactory(members=[2, 2], games=1, fee=Decimal(0))
    adults = add_category(event=event, actor=None, name="Dorośli", min_age=18, fee=Decimal(20))
    seniors = add_category(event=event, actor=None, name="Seniorzy", min_age=60, fee=Decimal(5))
    lineup_of(event, ANNA, member(BARTEK, minor=True))
    lineup_of(event, CELINA, member(DAREK, minor=True), categories=[adults])
    lineup_of(event, EWA, "Filip Kos", categories=[seniors])
    humans = event.people.humans()
    assert [one.fee for one in humans] == [row_of(one).fee for one in humans] == [20, 0, 20, 0, 5, 5]
    door.post(at("paid", event, entry(event, ANNA).number))
    counts = door.get(at("people", event)).context
    assert (counts["fees_paid"], counts["fees_owed"]) == (20, 30)
    details = dict(Invitation(event).details)
    assert details["Who enters"] == "pairs"
    assert details["Entry fee"].count("per person") == 2


def test_a_message_and_the_notice_speak_of_the_lineup_and_name_no_partner():
    event = EventFactory(members=[2, 2], games=1)
    lineup_of(event, ANNA, BARTEK, own_name="Orły")
    body = compose(Kind.REMINDER, event, row_of(entry(event, ANNA))).text
    assert "Pair or team: Orły" in body
    assert "Bartek" not in body
    assert "own consents" in wordings(event)["notice"]
    assert "own consents" not in wordings(EventFactory())["notice"]
