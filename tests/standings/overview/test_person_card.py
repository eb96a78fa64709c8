from registration.services.categories_and_teams import add_category
from tests.factories import EventFactory, arrive, sign_up
from tests.pages import at, read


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
    assert "Check in" not in read(desk, "person", event, 1)
