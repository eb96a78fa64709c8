"""What other pages say of seasons. Without a season they print nothing, but for one link on the list of events."""

from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.translation import gettext as _

from registration.models import Person
from standings.models import Season
from standings.seasons.players import seasons_that_know
from standings.seasons.privacy import entries_to_erase, notice_of
from standings.seasons.scoring import Part
from standings.seasons.standings import read_season
from standings.seasons.words import rules_in_words
from tournament.models import Event, Game
from tournament.web.point_fields import points_text

register = template.Library()


@register.filter
def season_part(part: Part | None, decimals: bool = False) -> str:
    """One part of a total: a dash if there is none, and struck through if it does not count."""
    if part is None:
        return "–"
    if part.counted:
        return points_text(part.value, decimals)
    return format_html('<s title="{}">{}</s>', _("does not count"), points_text(part.value, decimals))


@register.filter
def of_entry(partners: dict[int, str], entry: Person) -> str:
    return partners.get(entry.pk, "")


@register.inclusion_tag("standings/seasons/parts/list.html", takes_context=True)
def season_list(context: template.Context) -> dict[str, Any]:
    return {"seasons": Season.objects.all(), "user": context["request"].user}


@register.inclusion_tag("standings/seasons/parts/of_event.html")
@register.inclusion_tag("standings/seasons/parts/after_deleting.html", name="season_after_deleting")
@register.inclusion_tag("standings/seasons/parts/after_erasing_everyone.html", name="season_after_erasing_everyone")
def seasons_of(event: Event) -> dict[str, Any]:
    return {"seasons": Season.objects.filter(meetings__event=event)}


@register.simple_tag
def season_rules(event: Event) -> list[tuple[Season, list[str]]]:
    seasons = Season.objects.filter(meetings__event=event)
    return [(season, rules_in_words(read_season(season, for_public=False))) for season in seasons]


@register.inclusion_tag("standings/seasons/parts/public_links.html")
def public_seasons_of(event: Event) -> dict[str, Any]:
    return {"seasons": Season.objects.filter(meetings__event=event, public_pages=True)}


@register.inclusion_tag("standings/seasons/parts/after_deleting_game.html")
def season_after_deleting_game(game: Game) -> dict[str, Any]:
    return {"seasons": Season.objects.filter(meetings__game=game)}


@register.inclusion_tag("standings/seasons/parts/after_erasing_person.html")
def season_after_erasing(person: Person, partners: list[Person]) -> dict[str, Any]:
    """What erasing means for the person's seasons and other events. It goes inside the form that erases them."""
    people = [person, *partners]
    elsewhere = [(one, entries.items()) for one in people if (entries := entries_to_erase(one))]
    return {"seasons": seasons_that_know(people), "person": person, "elsewhere": elsewhere}


@register.inclusion_tag("standings/seasons/parts/door.html")
def returning_players(event: Event, earlier: Person | None) -> dict[str, Any]:
    others = Event.objects.filter(meetings__season__meetings__event=event).exclude(pk=event.pk)
    return {"event": event, "earlier": earlier, "offered": others.exists()}


@register.inclusion_tag("standings/seasons/parts/notice.html")
def season_notice(event: Event) -> dict[str, Any]:
    return {"notice": notice_of(event)}
