from tests.access import ANYONE, ORGANISER, STAFF

RULES = [
    (ANYONE, "language"),
    (STAFF, "events home history forecast forecast_line"),
    (ORGANISER, "new_event details rules archive delete_event games new_game edit_game delete_game"),
    (ORGANISER, "game_rules set_rounds copy_event signup_settings public_settings"),
]
