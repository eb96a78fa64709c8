from tests.access import DESK, DOOR, ORGANISER, STAFF

RULES = [
    (STAFF, "printouts rules_cards hall_poster"),
    (DOOR, "consent_form check_in_list"),
    (DESK, "pairings score_slips brackets fallback_sheet"),
    (ORGANISER, "protocol diplomas draft_rulebook results_xlsx results_csv"),
]
