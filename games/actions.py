"""What can happen in play, each with its sentence for the history."""

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _


class PlayAction(TextChoices):
    AWAY = "away", _("%(people)s: not here, so paused.")
    BACK = "back", _("%(people)s: back in the room.")
    ROUND_DRAWN = "round_drawn", _("%(game)s: round %(round)d is drawn.")
    ROUND_DRAWN_AUTOMATICALLY = "round_drawn_automatically", _("%(game)s: round %(round)d is drawn automatically.")
    PAIRED_EARLY = "paired_early", _("%(game)s, round %(round)d: paired early: %(people)s.")
    EARLY_PAIR_DROPPED = "early_pair_dropped", _("%(game)s, round %(round)d: to be paired again: %(people)s.")
    DRAW_UNDONE = "draw_undone", _("%(game)s: the draw of round %(round)d is undone.")
    REDRAWN_AHEAD = "redrawn_ahead", _("%(game)s: from round %(round)d on, the matches not yet called are drawn again.")
    RESULT = "result", _("%(game)s, round %(round)d, %(pair)s: %(result)s.")
    FORFEIT = "forfeit", _("%(game)s, round %(round)d, %(pair)s: %(result)s.")
    RESULT_REPEATED = "result_repeated", _("%(game)s, round %(round)d, %(pair)s: entered again, so nothing changes.")
    BOARD_CLOSED = "board_closed", _("%(game)s: board %(board)d is closed.")
    BOARD_OPENED = "board_opened", _("%(game)s: board %(board)d is open again.")
    SWAPPED = "swapped", _("%(game)s, round %(round)d: these two change places: %(people)s.")
    BYE_REPLACED = "bye_replaced", _("%(game)s, round %(round)d: the bye becomes the match %(pair)s.")
    LATECOMERS_PAIRED = "latecomers_paired", _("%(game)s, round %(round)d: two latecomers get the match %(pair)s.")
    GAME_ENDED = "game_ended", _("%(game)s: the game ends early. Rounds that stay: %(rounds)d.")
    GAME_CANCELLED = "game_cancelled", _("%(game)s: the game is cancelled.")
    GAME_REOPENED = "game_reopened", _("%(game)s: the game is reopened.")
    ROUNDS_DRAWN = "rounds_drawn", _("%(game)s: all the rounds are drawn (%(rounds)d).")
    ROUNDS_UNDONE = "rounds_undone", _("%(game)s: the draw of all the rounds is undone.")
    MATCHES_ADDED = "matches_added", _("%(game)s: matches are added, so that everyone meets everyone.")
    RESEATED = "reseated", _("%(game)s, round %(round)d: %(people)s takes a free seat at a table.")
    SITS_OUT = "sits_out", _("%(game)s: %(people)s sits out round %(round)d. Points for it: %(points)s.")
    SITS_IN = "sits_in", _("%(game)s: %(people)s plays round %(round)d after all.")
    FINALS_DRAWN = "finals_drawn", _("%(game)s: the finals are drawn. From the best seed: %(people)s.")
    FINALS_UNDONE = "finals_undone", _("%(game)s: the draw of the finals is undone.")
    STAGES_SET = "stages_set", _("%(game)s: the stages are set anew. There are: %(stages)d.")
    STAGE_RULES_EDITED = "stage_rules_edited", _("%(game)s, stage %(stage)d: %(settings)s.")
    SEEDED = "seeded", _("%(game)s: seeded, from the strongest: %(people)s.")
    UNSEEDED = "unseeded", _("%(game)s: nobody is seeded.")
    STAGE_DRAWN = "stage_drawn", _("%(game)s: stage %(stage)d is drawn. Groups: %(groups)d.")
    STAGE_UNDONE = "stage_undone", _("%(game)s: the draw of stage %(stage)d is undone.")
    ENTRANTS_SWAPPED = "entrants_swapped", _("%(game)s, stage %(stage)d: these two change places: %(people)s.")
    JOINED_GROUP = "joined_group", _("%(game)s: %(people)s joins group %(group)s.")
    ANNULLED = (
        "annulled",
        _("%(game)s: %(people)s leaves with under half of their matches played, so none of them counts."),
    )
    COUNTS_AGAIN = "counts_again", _("%(game)s: %(people)s is back, so their matches count again.")
    ADJUSTED = "adjusted", _("%(game)s: %(people)s: the referee adjusts the points by %(points)s.")
    ADJUSTMENT_STRUCK_OUT = (
        "adjustment_struck_out",
        _("%(game)s: %(people)s: the adjustment by %(points)s is struck out."),
    )
    REPORTING_ON = "reporting_on", _("Players may report results from the table. The desk accepts each one.")
    REPORTING_WAITS = (
        "reporting_waits",
        _("Players may report results from the table. They are accepted after %(seconds)d s."),
    )
    REPORTING_OFF = "reporting_off", _("Reporting from the table is turned off.")
    CODES_RENEWED = "codes_renewed", _("All the codes for reporting are renewed.")
    BOARD_CODE_RENEWED = "board_code_renewed", _("%(game)s: the code of board %(board)d is renewed.")
    KIOSK_CODE_RENEWED = "kiosk_code_renewed", _("The kiosk's code is renewed.")
