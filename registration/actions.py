"""What can happen to people and their seats, each with its sentence for the history."""

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _


class PersonAction(TextChoices):
    WORDING_EDITED = "wording_edited", _("The wording of the consents or the privacy notice was changed.")
    RULEBOOK_SAVED = "rulebook_saved", _("The organiser's rulebook was added or replaced.")
    RULEBOOK_REMOVED = "rulebook_removed", _("The organiser's rulebook was removed.")
    GROUPS_EDITED = "groups_edited", _("The list of categories and teams was changed.")
    CATEGORIES_CHANGED = "categories_changed", _("%(people)s: categories changed.")
    TEAM_CHANGED = "team_changed", _("%(people)s: team changed.")
    REGISTERED = "registered", _("%(people)s: signed up (%(how)s).")
    PERSON_EDITED = "person_edited", _("%(people)s: details changed: %(changes)s.")
    CHECKED_IN = "checked_in", _("%(people)s: checked in.")
    AT_DOOR = "at_door", _("%(people)s: here, but not checked in yet.")
    CHECK_IN_UNDONE = "check_in_undone", _("%(people)s: check-in undone.")
    GUARDIAN_CONFIRMED = "guardian_confirmed", _("%(people)s: the guardian's approval was confirmed.")
    CANCELLED = "cancelled", _("%(people)s: sign-up cancelled.")
    SEAT_GIVEN = "seat_given", _("%(game)s: %(people)s gets a seat from the waiting list.")
    SEATS_RELEASED = "seats_released", _("Seats released for those who never came: %(people)s.")
    PHONED = "phoned", _("%(people)s: told of their seat.")
    GAME_JOINED = "game_joined", _("%(game)s: %(people)s joins the game.")
    QUEUE_JOINED = "queue_joined", _("%(game)s: %(people)s joins the waiting list.")
    GAME_LEFT = "game_left", _("%(game)s: %(people)s leaves the game.")
    CAME_BACK = "came_back", _("%(game)s: %(people)s returns to the game.")
    DISQUALIFIED = "disqualified", _("%(people)s: disqualified.")
    REINSTATED = "reinstated", _("%(people)s: disqualification reversed.")
    CONSENT_GIVEN = "consent_given", _("%(people)s: “%(kind)s” recorded (%(how)s).")
    CONSENT_WITHDRAWN = "consent_withdrawn", _("%(people)s: “%(kind)s” withdrawn.")
    ERASED = "erased", _("%(people)s: personal data erased.")
    TRACES_ERASED = "traces_erased", _("%(people)s: an erased person's name or phone was cleared from their details.")
    EVERYONE_ERASED = "everyone_erased", _("Everyone's personal data was erased.")
    PHONES_ERASED = "phones_erased", _("All phone numbers were erased.")
