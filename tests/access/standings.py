from tests.access import ANYONE, DESK, ORGANISER, STAFF
from tests.pages import at

RULES = [
    (ANYONE, "public public_game players player screen screen_view standings_json"),
    (ANYONE, "public_cross_table public_category public_game_category public_teams screen_finish"),
    (STAFF, "rankings cross_table"),
    (DESK, "verdict throw strike_out screens"),
    (ORGANISER, "lock ceremony show_rankings show_finish prizes award"),
]


def addresses(event):
    award, _created = event.awards.get_or_create(title="Fair play")
    return {"award": at("award", event, award.pk)}
