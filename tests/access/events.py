from tests.access import ANYONE, ORGANISER, STAFF
from tests.pages import at

RULES = [
    (ANYONE, "language"),
    (STAFF, "events home history forecast forecast_line"),
    (ORGANISER, "new_event details rules archive delete_event games new_game edit_game delete_game"),
    (ORGANISER, "game_rules set_rounds copy_event signup_settings public_settings"),
    (ORGANISER, "stages stage_rules add_stage remove_stage seeded"),
]


def addresses(event):
    return {"stage_rules": at("stage_rules", event, event.games.first().pk, 1)}
