"""The desk and the staff's pages of play, beyond the original evening's duels."""

from tests.formats import mixed_event, step
from tests.pages import at
from tests.playing import evening


def test_every_page_of_play_opens_at_every_step_of_a_mixed_evening(desk):
    event, going = mixed_event(players=8), True
    while going:
        play = evening(event).play
        latest = {(match.game, match.facts.is_open): match.pk for match in play.matches}
        addresses = [at("desk", event, query="q=1")]
        addresses += [at(route, event, game.pk) for game in play.games for route in ("game", "finals")]
        addresses += [at("match", event, pk) for pk in latest.values()]
        assert {desk.get(address, follow=True).status_code for address in addresses} == {200}
        going = step(event)
