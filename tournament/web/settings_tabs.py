"""The tabs of an event's settings, and the pages under each."""

from typing import NamedTuple

from django.utils.translation import gettext_noop as _


class Page(NamedTuple):
    route: str
    label: str
    # The routes of the pages that are opened from this one.
    leads_to: tuple[str, ...] = ()

    @property
    def routes(self) -> tuple[str, ...]:
        return (self.route, *self.leads_to)


# A tab opens its first page.
TABS = {
    _("The event"): [
        Page("details", _("Name, date and place")),
        Page("branding", _("Crest and logos")),
        Page("copy_event", _("Copy the event")),
    ],
    _("Games and rules"): [
        Page("games", _("Games"), ("new_game", "edit_game", "game_rules", "stages", "stage_rules", "seeded")),
        Page("rules", _("Shared scoring")),
    ],
    _("Signing up"): [
        Page("signup_settings", _("Deadline and form")),
        Page("categories_and_teams", _("Categories and teams"), ("edit_category", "edit_team")),
        Page("wording", _("Consents and privacy notice")),
        Page("rulebook_settings", _("Rulebook")),
    ],
    _("Prizes"): [Page("prizes", _("Prizes"), ("award",))],
    _("Screens and phones"): [
        Page("public_settings", _("Public pages")),
        Page("reporting_settings", _("Reporting from the table")),
    ],
    _("Data"): [
        Page("erasure", _("Erasing data")),
        Page("delete_event", _("Archive or delete")),
    ],
}
