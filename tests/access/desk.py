from tests.access import DESK, ORGANISER, STAFF

RULES = [
    (STAFF, "person arrive go_home come_back change_games"),
    (DESK, "desk draw_all pause away match result game draw pair_latecomer swap correct undo_draw"),
    (DESK, "finder close_board reseat requested_bye finals undo_result seat_winners"),
    (DESK, "drawn_stage swap_entrants adjustment strike_out_adjustment"),
    (ORGANISER, "end_game reopen_game disqualify exempt"),
]
