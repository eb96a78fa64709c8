"""A season's rules in words, and what the organiser should know about its events."""

from datetime import date

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from standings.models import Season
from standings.seasons.standings import SeasonEvent, SeasonStandings, rules_of
from tournament.web.point_fields import points_text


def cautions(standings: SeasonStandings, of: SeasonEvent) -> list[str]:
    event, found = of.event, []
    games = filter(None, map(of.scoreboard.game_of, of.sources))
    if standings.season.place_points is None and not all(game.has_points for game in games):
        found.append(_("A knock-out pays no points. Let the season pay for places."))
    if not event.public_pages:
        found.append(_("Its public pages are off, so the season's public tables leave it out."))
    elif of.held_back:
        found.append(_("Its tables are held back, so the season's public tables leave it out until the ceremony."))
    if event.keep_until and event.keep_until < _needed_until(standings):
        text = _(
            "Its personal data is to be erased after %(day)s, before the season is closed. Those who are in no "
            "later event then lose their names in the season. Keep the data longer only if they agree."
        )
        found.append(text % {"day": date_format(event.keep_until, "j E Y")})
    return found


def _needed_until(standings: SeasonStandings) -> date:
    days = [timezone.localdate(one.event.starts_at) for one in standings.events if one.event.starts_at]
    return max([*days, standings.season.keep_until or date.min])


def rules_in_words(standings: SeasonStandings) -> list[str]:
    season, rules = standings.season, rules_of(standings.season)
    if season.place_points is None:
        words = [_("The points won in each event are added up.")]
        games = (game for one in standings.events if not one.withheld for game in one.scoreboard.record.games)
        if any(game.stages[-1].rules.is_bracket for game in games):
            words.append(_("Finals pay no points, so winning them adds nothing here."))
    else:
        pay = " – ".join(map(points_text, season.place_points))
        words = [_("Places in each event pay, from the first: %(points)s.") % {"points": pay}]
        if rules.category_places and any(ranking.category for ranking in standings.rankings):
            words.append(_("In a category's table, the place within the category pays."))
    if season.counting == Season.Counting.BEST:
        words.append(_("Best results that count: %(count)d. The rest are struck through.") % {"count": rules.best})
    elif season.counting == Season.Counting.DROP:
        text = _("Worst results that do not count: %(count)d. A missed event goes first; others are struck through.")
        words.append(text % {"count": rules.drop})
    words.append(_("On equal totals the better single results decide, in turn. After that the place is shared."))
    if any(ranking.teams for ranking in standings.rankings):
        by_event = _("A team's result in an event comes from its members' points there.")
        words.append(by_event if rules.teams_by_event else _("A team adds up its members' totals."))
        if rules.team_counted:
            words.append(_("Best members who count: %(count)d.") % {"count": rules.team_counted})
    return words
