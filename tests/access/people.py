from tests.access import ANYONE, DOOR, ORGANISER

RULES = [
    (ANYONE, "sign_up my_signup edit_my_signup rulebook"),
    (DOOR, "people new_person person_details check_in undo_check_in phoned consent cancel_signup release no_photos"),
    (DOOR, "complete erase_person person_data"),
    (ORGANISER, "wording erasure rulebook_settings"),
]
