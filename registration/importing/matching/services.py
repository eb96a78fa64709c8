"""What importing a list would do to an event, and doing it."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from django.utils import timezone
from django.utils.translation import gettext as _

from registration.categories import games_follow_categories, has_age_band
from registration.importing.columns.base import Turn
from registration.importing.columns.name import Name
from registration.importing.findings import Cause, Finding
from registration.importing.listed import EventFacts, ListedPerson
from registration.importing.matching.admission import Admission
from registration.importing.matching.identity import identify_people, identify_rows
from registration.importing.matching.outcome import Outcome, RowOutcome
from registration.importing.phrases.game_names import GameNames
from registration.models import Consent
from registration.services.attendance import cancel
from registration.services.fingerprints import erased_name_test, remember_spellings
from registration.services.signup import edit_person, register_all, require_not_archived, require_room_for
from tournament.changes import change
from tournament.known_games import KNOWN_GAMES
from tournament.limits import OLDEST
from tournament.models import Event, Staff
from tournament.polish import fold, sort_key
from tournament.refusals import Refused


def facts_of(event: Event) -> EventFacts:
    games, categories = list(event.games.all()), list(event.categories.all())
    labels = {game.name: game.label for game in games}
    synonyms = {name: known.names for name in labels for known in KNOWN_GAMES.values() if fold(name) in known.names}
    return EventFacts(
        GameNames(list(labels), synonyms),
        timezone.localdate(event.starts_at),
        timezone.get_current_timezone(),
        labels=labels,
        ended=[game.name for game in games if game.ended],
        categories=tuple(category.name for category in categories),
        bands={
            category.name: (category.min_age or 0, OLDEST if category.max_age is None else category.max_age)
            for category in filter(has_age_band, categories)
        },
        teams=tuple(sorted(event.teams.values_list("name", flat=True), key=sort_key)),
        games_follow=games_follow_categories(games),
    )


def preview_import(
    *, event: Event, actor: Staff | None, people: Iterable[ListedPerson], admit_short: bool = False, key: str = ""
) -> Outcome:
    """What importing the people would do. Nothing is saved.

    `admit_short` exempts those with too few games. Like a list's own column for it, it needs an organiser.
    `key` is a preview's one-time key. It keeps a repeated request from adding "another person" twice.
    """
    require_not_archived(event)
    stored = list(event.people.select_related("team").prefetch_related("seats__game", "consents", "categories"))
    was_erased = erased_name_test()
    people = sorted((_without_erased_data(listed, was_erased) for listed in people), key=_order_of_signup)
    admission = Admission(
        event, people, may_exempt=actor is None or actor.is_organiser, admit_short=admit_short, key=key
    )
    rows = identify_rows(people)
    saved = {person.key: person for person in stored}
    for row in rows:
        if person := saved.get(admission.key_of(row.listed)):
            row.person, row.problems = person, [Finding(Cause.REGISTERED, person.number)]
    identify_people(rows, stored)
    for row in rows:
        admission.decide(row)
    newcomers = [row for row in rows if row.signup]
    require_room_for(len(stored) + len(newcomers))
    left_out = [row for row in rows if not row.signup]
    return Outcome(newcomers, sorted(left_out, key=lambda row: (row.listed.row, row.listed.part)))


def import_people(
    *,
    event: Event,
    actor: Staff | None,
    people: Iterable[ListedPerson],
    admit_short: bool = False,
    seen: str | None = None,
    key: str = "",
) -> Outcome:
    """Saves the newcomers and the updates, and returns the outcome. `seen` is a preview's digest.

    It decides again under the lock, so a repeated request finds everyone there already.
    """
    with change(event, actor):
        outcome = preview_import(event=event, actor=actor, people=people, admit_short=admit_short, key=key)
        if (outcome.newcomers or outcome.updates) and seen not in (None, outcome.digest):
            raise Refused(_("Something has changed since the preview, so nothing was saved. Check it once more."))
        signups = [newcomer.signup for newcomer in outcome.newcomers if newcomer.signup]
        added = register_all(event=event, actor=actor, signups=signups, how=Consent.How.IMPORT)
        for person, newcomer in zip(added, outcome.newcomers, strict=True):
            replaced = [found.before for found in newcomer.differences if found.about == Name.FIRST_LAST]
            remember_spellings(person, [newcomer.listed.listed_as, *replaced])
            if newcomer.listed.hidden:
                edit_person(person=person, actor=actor, hidden=True)
        for row in outcome.updates:
            _update(event, actor, row)
        return outcome


def _without_erased_data(listed: ListedPerson, was_erased: Callable[[str], bool]) -> ListedPerson:
    """The row less what an erasure took back. Nothing tells an old row from a new one, or from a namesake's."""
    if was_erased(listed.name) or was_erased(listed.listed_as):
        listed = replace(listed, consents=[], remarks=[Finding(Cause.ERASED), *listed.remarks])
    if was_erased(listed.guardian):
        listed = replace(listed, guardian="", phone="", remarks=[Finding(Cause.GUARDIAN_ERASED), *listed.remarks])
    return listed


def _order_of_signup(listed: ListedPerson) -> tuple[float, int, int]:
    """The key that sorts rows for seats (§4.5). Someone without a time signs up now, after the rest."""
    return listed.signed_up_at.timestamp() if listed.signed_up_at else float("inf"), listed.row, listed.part


def _update(event: Event, actor: Staff | None, row: RowOutcome) -> None:
    """Gives the person what the preview showed as different. Their time of sign-up, and so their place, stays."""
    person = event.people.get(number=row.problems[0].value)
    details = {name: getattr(row.listed, name) for found in row.differences for name in found.column.fields}
    try:
        if row.cause == Cause.CANCELS:
            cancel(person=person, actor=actor)
        for turn in Turn:
            if turn == Turn.USUAL and details:
                edit_person(person=person, actor=actor, **details)
            for found in row.differences:
                # Consents are given first and withdrawn last, so that nobody is out of play in between.
                if turn == (Turn.LAST if found.withdraws else found.column.saved_in):
                    found.column.save(person, actor, found)
    except Refused as refusal:
        raise Refused(f"{_('Row %(number)s') % {'number': row.listed.row}}: {refusal.message}") from None
