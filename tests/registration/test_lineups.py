"""Pairs and teams as players: signing up, checking in, members, partners, names and the record."""

import json
from dataclasses import replace

import pytest
from django.db import IntegrityError, transaction
from django.urls import reverse
from django.utils.translation import override

from games.desk.search import find
from games.engine.facts import Player
from games.engine.record.checking import RecordError
from games.engine.record.reading import read_record
from games.engine.record.writing import to_json
from games.models import Match
from games.services.results import enter_result
from games.services.rounds import draw_round
from games.setup.services import edit_game
from games.state import read_state
from registration.models import Consent, Seat
from registration.privacy.erasure import erase_everyone, erase_person
from registration.privacy.headcount import headcount
from registration.privacy.lifetime import has_personal_data
from registration.services import attendance
from registration.services.consents import give_consent, withdraw_consent
from registration.services.lineups import add_member, remove_member
from registration.services.membership import change_memberships_of_many
from registration.services.partners import (
    LeftOver,
    confirm_partners,
    join_partner,
    part_lineup,
    propose_partners,
    undo_partners,
)
from registration.services.seats import change_games, free_seats
from registration.services.signup import SignUp, edit_person, register
from standings.history.sentences import tell
from standings.loading import load_record
from standings.scoreboard import read_scoreboard
from tests import pages
from tests.factories import EventFactory, StaffFactory, event_of_lineups, lineup_of, member, sign_up
from tournament.events.services import edit_event
from tournament.models import Event
from tournament.refusals import Refused

pytestmark = pytest.mark.django_db
HOW = Consent.How.IN_PERSON


@pytest.fixture(autouse=True)
def in_english():
    with override("en"):
        yield


def state_of(event):
    event.refresh_from_db()
    return read_state(event)


def for_staff(event):
    return {number: person.name for number, person in state_of(event).people.items()}


def in_public(event):
    event.refresh_from_db()
    return read_scoreboard(event).state.short_names


def human(event, first_name):
    return event.people.humans().get(first_name=first_name)


def draw(event):
    draw_round(game=event.games.get(), actor=None, number=1)


def draw_partners(event, **options):
    return confirm_partners(event=event, actor=None, mark=propose_partners(event, **options).mark, **options)


def test_a_lineup_takes_one_start_number_and_its_members_none():
    event = event_of_lineups(3)
    assert for_staff(event) == {
        1: "Anna Nowak and Bartek Lis",
        2: "Celina Wrona and Darek Sowa",
        3: "Ewa Kruk and Filip Bąk",
    }
    assert sorted(Seat.objects.values_list("person__number", flat=True)) == [1, 2, 3]
    assert headcount(event).people == 6
    assert not any("10000" in told.sentence for told in tell(event, event.history.all()))
    assert [one.number for one in find(state_of(event), "sowa", StaffFactory()).people] == [2]
    assert in_public(event)[1] == "Anna N. and Bartek L."
    with override("pl"):
        assert in_public(event)[1] == "Anna N. i Bartek L."


def test_a_form_is_saved_once_and_only_where_it_fits():
    event = event_of_lineups()
    signup = SignUp(members=[member("Ola Żak"), member("Jan Kos")], games=list(event.games.all()), key="k")
    first, again = (register(event=event, actor=None, signup=signup, how=HOW) for _click in range(2))
    assert first == again
    with pytest.raises(Refused, match="Too many members"):
        register(event=event, actor=None, signup=replace(signup, members=[member("Ewa Lis")] * 3), how=HOW)
    with pytest.raises(Refused, match="for single people"):
        lineup_of(EventFactory(seed="another"), "Ola Żak", "Jan Kos")
    assert event.people.count() == 3


def test_each_member_is_let_in_by_their_own_consents():
    event = event_of_lineups(members=(2, 3))
    lineup = lineup_of(event, "Ola Żak", member("Jan Kos", minor=True), member("Ewa Lis", consents=()))
    assert (lineup.checked_in, lineup.at_door) == (False, True)
    with pytest.raises(Refused, match="too few members"):
        attendance.check_in(person=lineup, actor=None)
    give_consent(person=human(event, "Jan"), actor=None, kind=Consent.Kind.GUARDIAN, how=HOW)
    attendance.check_in(person=lineup, actor=None)
    assert in_public(event) == {1: "Ola Ż. and Jan K."}
    assert not human(event, "Ewa").checked_in


def test_members_who_come_one_by_one_bring_back_a_cancelled_lineup():
    event = event_of_lineups()
    lineup = lineup_of(event, "Ola Żak", "Jan Kos")
    attendance.cancel(person=lineup, actor=None)
    assert not event.people.filter(cancelled=False).exists()
    attendance.check_in(person=human(event, "Ola"), actor=None)
    assert state_of(event).record.games[0].players == ()
    attendance.check_in(person=human(event, "Jan"), actor=None)
    assert state_of(event).record.games[0].players == (1,)


@pytest.mark.parametrize(
    "leave",
    [
        lambda one: withdraw_consent(person=one, actor=None, kind=Consent.Kind.ORGANISING),
        lambda one: erase_person(person=one, actor=None),
        lambda one: attendance.go_home(person=one, actor=None),
        lambda one: attendance.cancel(person=one, actor=None),
    ],
)
def test_a_lineup_that_falls_short_plays_on_and_is_shown_as_short(leave):
    event = event_of_lineups(2)
    draw(event)
    assert state_of(event).short_lineups == []
    leave(human(event, "Anna"))
    state = state_of(event)
    assert [one.number for one in state.short_lineups] == [1]
    assert (state.in_play, len(state.open_matches)) == ([{1, 2}], 1)


def test_a_member_is_replaced_until_the_first_result_and_a_reserve_added_after_it():
    event, staff = event_of_lineups(2, members=(2, 3)), StaffFactory()
    draw(event)
    anna = human(event, "Anna")
    for _click in range(2):
        ola = add_member(lineup=anna.player, actor=staff, details=member("Ola Żak"), how=HOW, key="k", replaced=anna)
    attendance.check_in(person=ola, actor=staff)
    assert in_public(event)[1] == "Bartek L. and Ola Ż."
    enter_result(match=Match.objects.get(), actor=None, outcome="first:played", seen="open")
    with pytest.raises(Refused, match="already has a result"):
        remove_member(member=human(event, "Ola"), actor=staff)
    lineup = event.people.get(number=1)
    add_member(lineup=lineup, actor=staff, details=member("Jan Kos"), how=HOW)
    with pytest.raises(Refused, match="Too many members"):
        add_member(lineup=lineup, actor=staff, details=member("Iga Paw"), how=HOW)
    assert for_staff(event)[1] == "Bartek Lis, Ola Żak and Jan Kos"


def test_a_member_is_no_player_and_a_lineup_no_human(client):
    event = event_of_lineups(1)
    lineup, anna = event.people.get(number=1), human(event, "Anna")
    for wrong in (
        lambda: change_games(person=anna, actor=None, games=list(event.games.all())),
        lambda: change_memberships_of_many(event=event, actor=None, people=[anna], edits={"team": None}),
        lambda: attendance.set_disqualified(person=anna, actor=None, disqualified=True),
        lambda: edit_person(person=anna, actor=None, exempt=True),
        lambda: edit_person(person=lineup, actor=None, phone="+48600100200"),
        lambda: give_consent(person=lineup, actor=None, kind=Consent.Kind.PROMOTION, how=HOW),
        lambda: erase_person(person=lineup, actor=None),
    ):
        with pytest.raises(Refused, match="whole pair or team"):
            wrong()
    with pytest.raises(IntegrityError), transaction.atomic():
        event.people.lineups().update(first_name="Anna")
    assert [client.get(reverse("my_signup", args=[one.token])).status_code for one in (anna, lineup)] == [200, 404]
    client.force_login(StaffFactory())
    for route, statuses in {"person": [404, 200], "erase_person": [200, 404], "person_data": [200, 404]}.items():
        found = [client.get(reverse(route, args=[event.slug, one.number])).status_code for one in (anna, lineup)]
        assert found == statuses, route
    page = client.get(anna.get_absolute_url()).text
    assert '<span class="number">1</span> Anna Nowak' in page


def test_public_names_go_member_by_member():
    event = event_of_lineups(full_names=True, members=(2, 3))
    promoted = (Consent.Kind.ORGANISING, Consent.Kind.PROMOTION)
    lineup_of(event, member("Ola Żak", consents=promoted), "Jan Kos")
    lineup_of(event, "Ewa Kowalska", "Adam Kowalski", own_name="Kowalscy")
    lineup_of(event, "Iga Paw", "Leon Bąk", member("Piotr Zaleski", consents=()), own_name="Zalescy")
    lineup_of(event, "Ada Lis", "Igor Lis", member("Piotr Wrona", consents=()), own_name="Orły")
    assert in_public(event) == {1: "Ola Żak and Jan K.", 2: "Kowalscy", 3: "Iga P. and Leon B.", 4: "Orły"}
    edit_person(person=human(event, "Ewa"), actor=None, hidden=True)
    assert (in_public(event)[2], for_staff(event)[2]) == ("Adam K.", "Kowalscy")
    edit_person(person=human(event, "Adam"), actor=None, hidden=True)
    assert in_public(event)[2] == ""
    edit_event(event=event, actor=None, keep_until=event.keep_until.replace(year=2020, day=1))
    assert set(in_public(event).values()) == {""}


def test_two_lineups_never_look_alike():
    event = event_of_lineups()
    lineup_of(event, "Ola Żak", "Jan Kos")
    lineup_of(event, "Jan Kos", "Ola Żak")
    lineup_of(event, "Ewa Lis", "Iga Paw", own_name="Orły")
    edit_person(person=lineup_of(event, "Ada Bąk", "Leon Bąk"), actor=None, own_name=" orły ")
    assert list(for_staff(event).values()) == [
        "Ola Żak and Jan Kos (1)",
        "Jan Kos and Ola Żak (2)",
        "Orły (3)",
        "orły (4)",
    ]
    assert list(in_public(event).values()) == ["Ola Ż. and Jan K. (1)", "Jan K. and Ola Ż. (2)", "Orły (3)", "orły (4)"]


def test_erasing_takes_one_member_and_the_name_that_may_be_theirs():
    event = event_of_lineups()
    lineup_of(event, "Ewa Kowalska", "Adam Lis", own_name="Ekipa Ewy")
    lineup_of(event, "Ola Żak", "Jan Kos", own_name="Orły")
    loner = sign_up(event, first_name="Iga")
    erase_person(person=human(event, "Ewa"), actor=None)
    erase_person(person=loner, actor=None)
    assert for_staff(event) == {1: "Adam Lis", 2: "Orły", 3: "No. 3"}
    assert human(event, "Adam").consents.count() == 2
    assert Seat.objects.get(person__number=3).status == Seat.Status.RELEASED
    erase_everyone(event=event, actor=None, typed_name=event.name)
    assert for_staff(event) == {1: "No. 1", 2: "No. 2", 3: "No. 3"}
    assert not has_personal_data(event)


def test_two_who_come_alone_count_as_one_pair_against_the_limit():
    event = event_of_lineups(1, alone=1)
    game = event.games.get()
    edit_game(game=game, actor=None, seat_limit=2)
    lineup_of(event, "Ola Żak", "Jan Kos")
    second, third = (sign_up(event, first_name=name) for name in ("Iga", "Leon"))

    def seated():
        return sorted(game.seats.filter(status="seated").values_list("person__number", flat=True))

    assert (seated(), free_seats(event)[game]) == ([1, 2, 4], 0)
    attendance.cancel(person=second, actor=None)
    assert seated() == [1, 2, 5]
    # With a partner of their own they need a whole seat, and there is none.
    add_member(lineup=third.lineup, actor=None, details=member("Ada Bąk"), how=HOW)
    assert seated() == [1, 2]


def test_partners_are_drawn_shown_saved_once_and_undone():
    event = event_of_lineups(1, alone=5)
    lineup_of(event, "Ola Żak", here=False)
    lineup_of(event, member("Jan Kos", consents=()))
    before, proposal = for_staff(event), propose_partners(event)
    assert sorted(reason for _one, reason in proposal.left_over) == ["absent", "lacking", "no_partner"]
    assert len(confirm_partners(event=event, actor=None, mark=proposal.mark)) == 2
    assert confirm_partners(event=event, actor=None, mark=proposal.mark) == []
    state = state_of(event)
    assert state.in_play == [{1, *(party[0].number for party in proposal.parties)}]
    assert all(len(state.people[number].lineup.members) == 2 for number in state.in_play[0])
    assert undo_partners(event=event, actor=None) == 2
    assert (for_staff(event), propose_partners(event).mark) == (before, proposal.mark)
    lineup_of(event, "Leon Bąk")
    with pytest.raises(Refused, match="have changed"):
        confirm_partners(event=event, actor=None, mark=proposal.mark)
    assert len(draw_partners(event)) == 3
    draw(event)
    with pytest.raises(Refused, match="after the first draw"):
        undo_partners(event=event, actor=None)
    assert all(told.sentence for told in tell(event, event.history.all()))


def test_the_lot_keeps_like_with_like_and_undoing_gives_the_choices_back():
    event = event_of_lineups(games=3, general=False)
    (first, second, third), juniors = event.games.all(), event.categories.create(name="Juniorzy")
    for name in ("Ola Żak", "Jan Kos"):
        lineup_of(event, name, games=[first], categories=[juniors])
    lineup_of(event, "Ewa Lis", games=[first, second], categories=[event.categories.create(name="Seniorzy")])
    lineup_of(event, "Iga Paw", games=[first])
    lineup_of(event, "Ada Bąk", games=[third])

    def choices():
        players = event.people.players()
        return {one.number: ([seat.game for seat in one.seats.all()], one.membership_names) for one in players}

    before = choices()
    assert [(one.number, why) for one, why in propose_partners(event).left_over] == [(5, LeftOver.NO_PARTNER)]
    draw_partners(event)
    assert choices() == {1: ([first], ["Juniorzy"]), 3: ([first], []), 5: ([third], [])}
    undo_partners(event=event, actor=None)
    assert choices() == before
    ola, iga, ada = (human(event, name).lineup for name in ("Ola", "Iga", "Ada"))
    with pytest.raises(Refused, match="no game in common"):
        join_partner(lineup=ola, loner=ada, actor=None)
    join_partner(lineup=ola, loner=iga, actor=None)
    assert in_public(event) == {1: "Ola Ż. and Iga P."}
    assert lineup_of(event, "Leon Kruk").number == 6


def test_many_lineups_take_few_queries(django_assert_max_num_queries):
    with django_assert_max_num_queries(250):
        event = event_of_lineups(100, alone=200)
        assert len(draw_partners(event)) == 100
        assert undo_partners(event=event, actor=None) == 100


def test_the_organiser_chooses_who_enters(client):
    client.force_login(StaffFactory())
    new = {"key": "a" * 32, "name": "Debel", "preset": "groups", "enters": "teams", "least": 4}
    assert client.post(reverse("new_event"), new | {"most": 3}).context["form"].errors.keys() == {"most"}
    client.post(reverse("new_event"), new | {"most": 5})
    event = Event.objects.get()
    assert event.rules.members == (4, 5)
    lineup_of(event, "Ola Żak", "Jan Kos", "Ewa Lis")
    address = reverse("signup_settings", args=[event.slug])
    for enters, refusal in {"people": "already signed up", "pairs": "team of 3"}.items():
        answer = client.post(address, {"enters": enters}, headers={"Accept-Language": "en"})
        assert answer.context["form"].errors.keys() == {"enters"}, refusal
    client.post(address, {"enters": "teams", "least": 3, "most": 3})
    assert Event.objects.get().rules.members == (3, 3)


def test_the_record_survives_loading():
    event = event_of_lineups(2)
    lineup_of(event, "Ola Żak", "Jan Kos", own_name="Orły")
    erase_person(person=human(event, "Anna"), actor=None)
    draw(event)
    written = to_json(state_of(event).record)
    document = json.loads(written)
    assert (document["format"], document["rules"]["members"]) == (3, [2, 2])
    assert document["players"][::2] == [
        {"number": 1, "members": [{"first_name": "Bartek", "last_name": "Lis"}]},
        {
            "number": 3,
            "name": "Orły",
            "members": [{"first_name": "Ola", "last_name": "Żak"}, {"first_name": "Jan", "last_name": "Kos"}],
        },
    ]
    copy = load_record(record=read_record(written.encode()), slug="copy")
    assert to_json(state_of(copy).record) == written
    assert in_public(copy) == in_public(event)


def read(player, members=(2, 2), version=3):
    record = {"format": version, "event": "Debel", "players": [{"number": 1} | player], "games": []}
    return read_record(json.dumps(record | {"rules": {"members": members} if members else {}}).encode())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (({}, (2, 2), 2), 'rules.members: .* needs "format": 3'),
        (({}, (3, 2)), "rules.members: the most is 2"),
        (({"members": [{}] * 3},), "player 1: it has 3 members"),
        (({"members": [{}]}, None), "player 1: it has members"),
        (({"first_name": "Ola"},), "player 1: a pair or team has a name"),
        (({"name": "Orły", "last_name": "Żak"}, None), "player 1: name stands for both"),
        (({"members": [{"first_name": "\0"}]},), "player 1, member 1: the text holds a NUL"),
    ],
)
def test_a_faulty_record_is_refused_with_its_place(arguments, message):
    with pytest.raises(RecordError, match=message):
        read(*arguments)


def test_older_formats_still_pass_over_these_keys():
    assert read({"name": 7, "members": "Ola"}, None, 1).players == (Player(1),)


def test_a_parted_pair_keeps_its_seat_between_them_and_can_change_partners():
    event = event_of_lineups()
    game, team = event.games.get(), event.teams.create(name="Gliny")
    edit_game(game=game, actor=None, seat_limit=2)
    first = lineup_of(event, "Ola Żak", "Jan Kos", own_name="Orły", team=team)
    second, waiting = lineup_of(event, "Ewa Lis", "Adam Sowa"), lineup_of(event, "Iga Bąk", "Leon Kruk")
    ola, jan = part_lineup(lineup=first, actor=None)
    assert [(one.number, one.name, one.team, one.at_door) for one in (ola, jan)] == [
        (1, "Ola Żak", team, True),
        (4, "Jan Kos", team, True),
    ]
    assert part_lineup(lineup=first, actor=None) == []
    ewa, adam = part_lineup(lineup=second, actor=None)
    assert not game.seats.in_play().exists()
    join_partner(lineup=ola, loner=adam, actor=None)
    join_partner(lineup=ewa, loner=jan, actor=None)
    assert [seat.person.name for seat in game.seats.in_play().order_by("person")] == [
        "Ola Żak and Adam Sowa",
        "Jan Kos and Ewa Lis",
    ]
    assert (waiting.seats.get().status, event.people.humans().count()) == (Seat.Status.WAITING, 6)
    draw_round(game=game, actor=None, number=1)
    with pytest.raises(Refused, match="waiting for its first draw"):
        part_lineup(lineup=ola, actor=None)


def test_partners_by_lot_who_were_parted_are_no_longer_a_lot_to_undo():
    event = event_of_lineups(alone=2)
    (drawn,) = confirm_partners(event=event, actor=None, mark=propose_partners(event).mark)
    one, other = part_lineup(lineup=drawn, actor=None)
    join_partner(lineup=one, loner=other, actor=None)
    assert undo_partners(event=event, actor=None) == 0


def test_the_members_of_a_hidden_pair_stay_hidden_with_new_partners():
    event = event_of_lineups()
    alone, pair = lineup_of(event, "Ewa Lis"), lineup_of(event, "Ola Żak", "Jan Kos")
    edit_person(person=pair, actor=None, hidden=True)
    _ola, jan = part_lineup(lineup=pair, actor=None)
    join_partner(lineup=alone, loner=jan, actor=None)
    assert event.people.get(first_name="Jan").hidden


def test_the_members_of_a_hidden_pair_stay_hidden_when_its_lot_is_undone():
    event = event_of_lineups(alone=2)
    [pair] = confirm_partners(event=event, actor=None, mark=propose_partners(event).mark)
    edit_person(person=pair, actor=None, hidden=True)
    undo_partners(event=event, actor=None)
    assert [one.hidden for one in event.people.members()] == [True, True]


def test_a_former_member_can_still_be_found_once_their_partner_has_joined_another(door):
    event = event_of_lineups()
    alone, pair = lineup_of(event, "Ewa Lis"), lineup_of(event, "Ola Żak", "Jan Kos")
    remove_member(member=pair.current_members[1], actor=None)
    join_partner(lineup=alone, loner=pair, actor=None)
    assert "Kos Jan taken off" in pages.read(door, "people", event, query="q=kos")


def test_someone_who_went_home_is_not_in_the_hall_once_their_pair_is_parted():
    event = event_of_lineups()
    pair = lineup_of(event, "Ola Żak", "Jan Kos")
    attendance.go_home(person=pair.current_members[1], actor=None)
    ola, jan = part_lineup(lineup=pair, actor=None)
    assert propose_partners(event).left_over == [(ola, LeftOver.NO_PARTNER), (jan, LeftOver.ABSENT)]
    attendance.check_in(person=jan.current_members[0], actor=None)
    assert propose_partners(event).parties == [[ola, jan]]


def test_joining_someone_who_is_here_does_not_check_in_a_partner_who_has_not_come():
    event = event_of_lineups()
    here, absent = lineup_of(event, "Ewa Lis"), lineup_of(event, "Jan Kos", here=False)
    join_partner(lineup=here, loner=absent, actor=None)
    assert [one.name for one in event.people.filter(checked_in=True)] == ["Ewa Lis"]
