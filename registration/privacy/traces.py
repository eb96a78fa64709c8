"""Where a person's name, phone or e-mail is written down outside their own entry, as on their children's."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from registration.identity import is_likely_duplicate, name_key, name_words
from registration.models import Person
from registration.naming import has_surname, seems_to_name, words_in
from tournament.models import Event, Team

# Each kind of trace on another's entry, and the field that holds it.
TRACE_FIELDS = {
    "wards": "guardian",
    "same_phone": "phone",
    "same_email": "email",
    "notes": "note",
    "lineups": "own_name",
}


@dataclass(frozen=True)
class Traces:
    # Those who have the person as their guardian.
    wards: list[Person]
    same_phone: list[Person]
    same_email: list[Person]
    # Those whose staff note seems to name the person.
    notes: list[Person]
    # Other lineups whose own name seems to name the person.
    lineups: list[Person]
    # Entries that may be the same person, signed up twice.
    doubles: list[Person]
    # The message on the screens, if it seems to name the person.
    announcement: str

    def __bool__(self) -> bool:
        return any(vars(self).values())


def find_traces(event: Event, person: Person) -> Traces:
    others = list(event.people.humans().filter(erased=False).exclude(pk=person.pk).select_related("lineup"))
    named = event.people.exclude(own_name="")
    return Traces(
        wards=[other for other in others if _is_guardian(person, other)],
        same_phone=[other for other in others if person.phone and other.phone == person.phone],
        same_email=[other for other in others if person.email and other.email.lower() == person.email.lower()],
        notes=[other for other in others if other.note and _mentions(other.note, person)],
        lineups=[lineup for lineup in named if lineup != person.lineup and _mentions(lineup.own_name, person)],
        doubles=[other for other in others if is_likely_duplicate(person, other)],
        announcement=event.announcement if _mentions(event.announcement, person) else "",
    )


def same_traces(seen: Traces, kinds: Collection[str], entry: Person) -> list[str]:
    """What to clear with an entry in another event, whose traces nobody has read, once those `kinds` were ticked.

    A phone or an e-mail is surely theirs. A text may be about a namesake, so it goes only if it is one that was `seen`.
    """
    found, chosen = find_traces(entry.event, entry), []
    for kind in TRACE_FIELDS.keys() & kinds:
        known = {(name_key(one), getattr(one, TRACE_FIELDS[kind])) for one in getattr(seen, kind)}
        for one in getattr(found, kind):
            if kind in ("same_phone", "same_email") or (name_key(one), getattr(one, TRACE_FIELDS[kind])) in known:
                chosen.append(f"{kind}-{one.pk}")
    if "announcement" in kinds and found.announcement == seen.announcement:
        chosen.append("announcement")
    return chosen


def guardian_of(child: Person) -> Person | None:
    """A parent who does not play, as an unsaved entry, so that they are searched for as a player is.

    A minor's phone may be a parent's even where no name was typed in, as with paper forms.
    """
    if not (child.guardian or (child.minor and (child.phone or child.email))):
        return None
    first_name, _space, last_name = child.guardian.partition(" ")
    return Person(first_name=first_name, last_name=last_name, phone=child.phone, email=child.email)


def share_a_guardian(child: Person, ward: Person) -> bool:
    """Of two whose guardians are named alike: whether a phone, or else the children's surname, shows one family."""
    if child.phone and ward.phone:
        return child.phone == ward.phone
    is_named_in_full = len(name_words(child.guardian)) > 1
    same_surname = words_in(child.last_name) == words_in(ward.last_name) or has_surname(ward.last_name, child.last_name)
    return is_named_in_full and same_surname


def teams_named_after(event: Event, leaving: Collection[Person]) -> list[Team]:
    """The teams that bear the surname of one of these members, and of none who would be left."""
    bearers: dict[Team, set[Person]] = {}
    teams = event.teams.in_bulk()
    for person in event.people.humans().filter(erased=False).select_related("lineup") if teams else ():
        if (team := teams.get(person.player.team_id)) and has_surname(team.name, person.last_name):
            bearers.setdefault(team, set()).add(person)
    erased = set(leaving)
    return [team for team, people in bearers.items() if people <= erased]


def _is_guardian(person: Person, child: Person) -> bool:
    """Matches both names, in any order. With a shared phone one is enough, as in "mama Halina" or "H. Żak"."""
    written = words_in(child.guardian)
    found = [bool(words_in(name) & written) for name in (person.first_name, person.last_name) if name]
    return any(found) and (all(found) or bool(person.phone and person.phone == child.phone))


def _mentions(text: str, person: Person) -> bool:
    """Whether the text holds their phone or e-mail, or seems to name them. Staff read it before they clear it."""
    has_phone = bool(person.phone) and person.phone[-9:] in re.sub(r"\D", "", text)
    has_email = bool(person.email) and person.email.lower() in text.lower()
    return has_phone or has_email or seems_to_name(text, person.first_name, person.last_name)
