"""What went wrong where the parts meet, in a school's chess day and a club's night."""

from games.services.ending import end_game
from games.services.results import enter_result
from games.services.rounds import draw_first_rounds
from registration.services.groups import add_category
from tests.factories import EventFactory, arrive, sign_up
from tests.formats import CHESS, TABLES, event_of, play_on
from tests.pages import at, read


def test_a_conflict_between_two_desks_tells_namesakes_apart(desk):
    event = EventFactory(games=1)
    arrive(event), arrive(event)
    draw_first_rounds(event=event, actor=None)
    match = event.games.get().matches.first()
    enter_result(match=match, actor=None, outcome="first:played", seen="open")
    first, second = (seat.person.number for seat in (match.first, match.second))

    page = read(desk, "correct", event, match.pk, query="outcome=second:played&conflict=1")

    assert f"Saved: Anna Nowak ({first}) wins" in page
    assert f"Yours, not saved: Anna Nowak ({second}) wins" in page


def test_the_card_offers_no_change_of_games_to_someone_whose_category_has_one(organiser):
    event = EventFactory(games=2)
    for game in event.games.all():
        game.category = add_category(event=event, actor=None, name=game.name)
        game.save()
    arrive(event, games=[game], categories=[game.category])

    assert "Change games" not in read(organiser, "person", event, 1)


def test_the_card_of_a_latecomer_without_a_consent_leads_to_where_it_is_recorded(event, organiser, desk):
    sign_up(event, minor=True)

    assert at("complete", event, 1) in organiser.get(at("person", event, 1)).text
    assert "Send them to the door" in read(desk, "person", event, 1)
    assert "Arrived late" not in read(desk, "person", event, 1)


def test_the_rules_on_paper_leave_out_a_cancelled_game(organiser):
    event = event_of({"Szachy": CHESS, "Catan": TABLES}, players=4, rules={"general": False})
    assert "Tables of up to" in read(organiser, "consent_form", event)

    end_game(game=event.games.get(name="Catan"), actor=None)

    assert "Tables of up to" not in read(organiser, "consent_form", event)


def test_the_overview_gives_each_podium_a_line(organiser):
    event = event_of({"Szachy": CHESS, "Warcaby": CHESS}, players=4, rules={"general": False})
    play_on(event)

    assert "<br>Warcaby: 1." in organiser.get(at("home", event)).text
