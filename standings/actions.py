"""What can happen to the standings, each with its sentence for the history."""

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _


class StandingsAction(TextChoices):
    THROW = "throw", _("%(game)s: %(how)s: %(scores)s.")
    THROW_STRUCK_OUT = "throw_struck_out", _("%(game)s: struck out: %(how)s: %(scores)s.")
    LOCKED = "locked", _("The final results were locked.")
    UNLOCKED = "unlocked", _("The final results were unlocked.")
    TABLES_HELD = "tables_held", _("The tables were held back from the public pages.")
    REVEALED = "revealed", _("The ceremony went to step %(step)d.")
    TABLES_SHOWN = "tables_shown", _("The tables were shown again on the public pages.")
    PRIZES_SET = "prizes_set", _("The rules for prizes were changed.")
    HANDOVER_SET = "handover_set", _("The plan of the ceremony or the diploma's wording was changed.")
    AWARD_SAVED = "award_saved", _("A special award was saved.")
    AWARD_REMOVED = "award_removed", _("A special award was removed.")
    FINISH_SHOWN = "finish_shown", _("The expected finish was put on the projector.")
    FINISH_HIDDEN = "finish_hidden", _("The expected finish was taken off the projector.")
