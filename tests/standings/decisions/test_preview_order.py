from tests.factories import crowd
from tests.pages import read
from tests.playing import draw


def test_a_preview_gives_the_decision_then_its_consequences_and_only_then_the_details(desk, event):
    crowd(event, 4)
    for game in event.games.all():
        draw(game)
    page = read(desk, "go_home", event, 1)
    assert page.index("What will change") < page.index("be stopped") < page.index("walkover") < page.index("Who Table")
