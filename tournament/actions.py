"""What can happen to an event and its games' settings, each with its sentence for the history."""

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _


class EventAction(TextChoices):
    EVENT_CREATED = "event_created", _("The event was created.")
    EVENT_LOADED = "event_loaded", _("The event was loaded from a record.")
    EVENT_COPIED = "event_copied", _("The event was created as a copy of another.")
    PERSON_CARRIED = "person_carried", _("%(people)s: carried over from the event that was copied.")
    EVENT_EDITED = "event_edited", _("Settings changed: %(changes)s.")
    BRANDING_EDITED = "look_edited", _("The crest, the logos or the line about funding changed.")
    GAME_ADDED = "game_added", _("%(game)s: the game was added.")
    GAME_EDITED = "game_edited", _("%(game)s: settings changed: %(changes)s.")
    GAME_RULES_EDITED = "game_rules_edited", _("%(game)s: rules changed: %(settings)s.")
    GAME_DELETED = "game_deleted", _("An empty game was deleted.")
