"""A draft rulebook, written from the event's settings."""

from copy import copy
from typing import Any

from django.http import FileResponse
from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.engine.formats import applies
from registration.categories import games_required
from registration.terms.wording import wordings
from standings.announcing.invitation import Invitation, who_enters, with_ages
from standings.prizes.listing import group_titles
from standings.scoreboard import read_scoreboard
from standings.scoring.honours import PrizeGroup, in_order
from standings.words import award_title
from tournament.events.fees import fee_for, fees_in_words
from tournament.models import Event, Picture
from tournament.web.access import StaffRequest, for_organiser


@for_organiser
def draft_rulebook(request: StaffRequest, event: Event) -> FileResponse:
    from standings.announcing.word_file import word_file

    file = word_file(
        render_to_string("standings/announcing/rulebook.html", _facts(event) | _prizes(event)),
        title=f"{_('Rulebook')}: {event.name}",
        author=event.organiser,
        language=get_language(),
        crest=Picture.objects.filter(branding__event=event, is_crest=True).first(),
    )
    return FileResponse(
        file,
        as_attachment=True,
        filename=f"{_('Rulebook').lower()}-{event.slug}.docx",
        content_type="application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    )


def _facts(event: Event) -> dict[str, Any]:
    # The privacy notice must show the gap too.
    event = copy(event)
    event.organiser = event.organiser or _("[… the organiser's name and address]")
    all_games = event.games.select_related("category")
    games = list(all_games.exclude(ended=True, rounds=None) or all_games)
    categories = list(event.categories.all())
    charges = event.fee or any(fee_for(event, [category], minor=None) for category in categories)
    return {
        "event": event,
        "games": games,
        "categories": list(map(with_ages, categories)),
        "invitation": Invitation(event),
        "who_enters": who_enters(event),
        "one_field": not any(game.category for game in games),
        "minimum": games_required(event, on_offer=len(games)),
        "limited": [game for game in games if game.seat_limit],
        "timed": [game for game in games if game.time_limit],
        "explained": [game for game in games if game.rules_text],
        "has_byes": any(applies("bye", game.rules) for game in games),
        "fees": fees_in_words(event) if charges else "",
        "wordings": wordings(event),
    }


def _prizes(event: Event) -> dict[str, Any]:
    scoreboard = read_scoreboard(event)
    rules = scoreboard.prize_rules
    groups, categories = group_titles(scoreboard)
    sizes = {key: size for key in categories if (size := rules.places.get(key, event.rules.podium))}
    groups |= {key: categories[key] for key in sizes}
    if not all(award.is_extra for award in rules.awards):
        groups[PrizeGroup.AWARDS] = _("Special awards")
    order = in_order([PrizeGroup.MAIN, *categories, PrizeGroup.AWARDS], rules.priority)
    return {
        "category_prizes": [(categories[key], size) for key, size in sizes.items()],
        "awards": [(award_title(scoreboard, award, scoreboard.hidden), award.is_extra) for award in rules.awards],
        "one_each": [groups[key] for key in order if key in groups] if rules.one_each else [],
    }
