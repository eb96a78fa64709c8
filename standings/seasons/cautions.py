"""What the organiser should know about a season's events."""

from datetime import date

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.engine.formats import format_of
from standings.seasons.reading import Reading, SeasonEvent


def cautions(reading: Reading, of: SeasonEvent) -> list[str]:
    event, found = of.event, []
    rules = [of.scoreboard.state.rules[source.game] for source in of.sources if source.game is not None]
    if reading.season.place_points is None and any(format_of(own).finals_only for own in rules):
        found.append(_("A knock-out pays no points. Let the season pay for places."))
    if not event.public_pages:
        found.append(_("Its public pages are off, so the season's public tables leave it out."))
    elif of.held_back:
        found.append(_("Its tables are held back, so the season's public tables leave it out until the ceremony."))
    if event.keep_until and event.keep_until < _needed_until(reading):
        text = _(
            "Its personal data is to be erased after %(day)s, before the season is closed. Those who are in no "
            "later event then lose their names in the season. Keep the data longer only if they agree."
        )
        found.append(text % {"day": date_format(event.keep_until, "j E Y")})
    return found


def _needed_until(reading: Reading) -> date:
    days = [timezone.localdate(one.event.starts_at) for one in reading.events if one.event.starts_at]
    return max([*days, reading.season.keep_until or date.min])
