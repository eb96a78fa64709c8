"""Finding, at an event's door, someone who came to another event of its seasons."""

from typing import NamedTuple

from registration.categories import has_age_band
from registration.extras import asked_of_people
from registration.forms.consents import age_choice
from registration.identity import answers_to, name_key, name_words
from registration.models import Person
from registration.privacy.lifetime import LeftBehind, why_left_behind
from standings.models import Season
from standings.seasons.players import SeasonPlayer, by_entry, load_teams_and_categories, partners_in, players_of
from standings.seasons.services import join_players
from tournament.models import Event
from tournament.polish import fold, sort_key


class _Returning(NamedTuple):
    # Their latest entry in another event.
    entry: Person
    # An entry in this event that is theirs, or bears their name and is not known to be a namesake's.
    here: Person | None
    # That entry is known to be theirs.
    joined: bool
    # Those whom they played with then, by which the door tells namesakes apart.
    partners: str


def find_returning(event: Event, typed: str) -> list[_Returning]:
    """The players of its seasons' other events who have a name that begins with each typed word."""
    words = name_words(typed)
    found: list[_Returning] = []
    for season in Season.objects.filter(meetings__event=event) if words else ():
        by_key = players_of(season)
        everyone, partners = by_key.values(), partners_in(by_key)
        players = [player for player in everyone if any(answers_to(entry.all_names, words) for entry in player.held)]
        # An entry that is joined to an earlier one is that player's, and so no namesake's.
        alone = (player.entries[0] for player in everyone if len(player.entries) == 1 and not player.entries[0].removed)
        listed = {name_key(entry): entry for entry in alone if entry.event_id == event.pk and not entry.erased}
        load_teams_and_categories(players, "consents")
        for player in players:
            if kept := _to_fill_in(event, player):
                own = next((one for one in player.entries if one.event_id == event.pk and not one.removed), None)
                here = own or listed.get(name_key(kept[-1]))
                found.append(_Returning(kept[-1], here, own is not None, partners.get(kept[-1].pk, "")))
    once = {one.entry.pk: one for one in found}.values()
    return sorted(once, key=lambda one: (sort_key(one.entry.last_name), sort_key(one.entry.first_name)))


def _to_fill_in(event: Event, player: SeasonPlayer) -> list[Person]:
    """The player's entries that a copy would carry. A withdrawal also rules out the entries before it."""
    usable: list[Person] = []
    for entry in player.held:
        if entry.event_id != event.pk:
            reason = why_left_behind(entry)
            if reason is None:
                usable.append(entry)
            elif reason == LeftBehind.WITHDREW:
                usable.clear()
    return usable


def details_for(event: Event, entry: Person) -> dict[str, object]:
    """What the door's form starts with. Never a consent, and never a category that goes by age: people grow."""
    groups = {fold(category.name) for category in entry.player.categories.all()}
    same = [one for one in event.categories.all() if fold(one.name) in groups]
    earlier = entry.player.team
    teams = [team.pk for team in event.teams.all() if earlier and fold(team.name) == fold(earlier.name)]
    return {
        "first_name": entry.first_name,
        "last_name": entry.last_name,
        "phone": entry.phone_to_read,
        "age": None if entry.minor is None else age_choice(entry.minor),
        "guardian_name": entry.guardian,
        "categories": [one.pk for one in same if not has_age_band(one)],
        **{name: getattr(entry, name) for name in asked_of_people(event)},
        "team": teams[0] if teams else None,
    }


def players_with(event: Event, entry: Person) -> dict[Season, SeasonPlayer]:
    """The player whose entry it is, in each season that has both events. Empty if it may not be used."""
    seasons = Season.objects.filter(meetings__event=event).filter(meetings__event=entry.event_id)
    found = {season: by_entry(players_of(season)).get(entry.pk) for season in seasons}
    return {season: player for season, player in found.items() if player and entry in _to_fill_in(event, player)}


def recognise(*, person: Person, earlier: Person, players: dict[Season, SeasonPlayer]) -> None:
    """Joins a new entry to the one that the door picked. If the name was retyped, the organiser is asked instead."""
    if name_key(person) == name_key(earlier):
        for season, player in players.items():
            if person.event_id not in player.events:
                join_players(season=season, groups=[(earlier.pk, person.pk)])
