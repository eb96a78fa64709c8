"""What importing a list would do to an event, and doing it."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from django.utils import timezone
from django.utils.translation import gettext as _

from registration.categories import games_follow_categories, has_age_band
from registration.fingerprints import erased_name_test, remember_spellings
from registration.importing.entries import Entry, Setting
from registration.importing.findings import Cause, Finding
from registration.importing.matching.fates import LeftOut, Newcomer, Plan
from registration.importing.matching.identity import identify_people, identify_rows
from registration.importing.matching.row_fate import Planner
from registration.importing.phrases.game_names import GameNames
from registration.models import Consent
from registration.services.consents import give_consent, withdraw_consent
from registration.services.membership import change_categories, set_team
from registration.services.seats import change_games
from registration.services.signup import edit_person, register_all, require_not_archived, require_room_for
from tournament.catalogue import KNOWN_GAMES
from tournament.changes import change
from tournament.limits import OLDEST
from tournament.models import Event, Staff
from tournament.polish import fold, sort_key
from tournament.refusals import Refused


def setting_of(event: Event) -> Setting:
    games, categories = list(event.games.all()), list(event.categories.all())
    labels = {game.name: game.label for game in games}
    synonyms = {name: known.names for name in labels for known in KNOWN_GAMES.values() if fold(name) in known.names}
    return Setting(
        GameNames(list(labels), synonyms),
        timezone.localdate(event.starts_at),
        timezone.get_current_timezone(),
        labels=labels,
        categories=tuple(category.name for category in categories),
        bands={
            category.name: (category.min_age or 0, OLDEST if category.max_age is None else category.max_age)
            for category in filter(has_age_band, categories)
        },
        teams=tuple(sorted(event.teams.values_list("name", flat=True), key=sort_key)),
        games_follow=games_follow_categories(games),
    )


def plan_import(
    *, event: Event, actor: Staff | None, entries: Iterable[Entry], admit_short: bool = False, key: str = ""
) -> Plan:
    """What importing the entries would do. Nothing is saved.

    `admit_short` exempts those with too few games. Like a list's own column for it, it needs an organiser.
    `key` is a preview's one-time key. It keeps a repeated request from adding "another person" twice.
    """
    require_not_archived(event)
    people = list(event.people.select_related("team").prefetch_related("seats__game", "consents", "categories"))
    was_erased = erased_name_test()
    entries = sorted((_without_erased_data(entry, was_erased) for entry in entries), key=_order_of_signup)
    planner = Planner(event, entries, may_exempt=actor is None or actor.is_organiser, admit_short=admit_short, key=key)
    identities = identify_rows(entries)
    saved = {person.key: person for person in people}
    for identity in identities:
        if person := saved.get(planner.key_of(identity.entry)):
            identity.person, identity.verdict = person, Finding(Cause.REGISTERED, person.number)
    identify_people(identities, people)
    rows = [planner.decide(identity) for identity in identities]
    newcomers = [row for row in rows if isinstance(row, Newcomer)]
    require_room_for(len(people) + len(newcomers))
    left_out = [row for row in rows if isinstance(row, LeftOut)]
    return Plan(newcomers, sorted(left_out, key=lambda row: (row.entry.row, row.entry.part)))


def import_entries(
    *,
    event: Event,
    actor: Staff | None,
    entries: Iterable[Entry],
    admit_short: bool = False,
    seen: str | None = None,
    key: str = "",
) -> Plan:
    """Saves the newcomers and the updates, and returns the plan. `seen` is a preview's digest.

    It plans again under the lock, so a repeated request finds everyone there already.
    """
    with change(event, actor):
        plan = plan_import(event=event, actor=actor, entries=entries, admit_short=admit_short, key=key)
        if (plan.newcomers or plan.updates) and seen not in (None, plan.digest):
            raise Refused(_("Something has changed since the preview, so nothing was saved. Check it once more."))
        signups = [newcomer.signup for newcomer in plan.newcomers]
        people = register_all(event=event, actor=actor, signups=signups, how=Consent.How.IMPORT)
        for person, newcomer in zip(people, plan.newcomers, strict=True):
            replaced = [found.before for found in newcomer.differences if found.about == "name"]
            remember_spellings(person, [newcomer.entry.listed_as, *replaced])
            if newcomer.entry.hidden:
                edit_person(person=person, actor=actor, hidden=True)
        for row in plan.updates:
            _update(event, actor, row)
        return plan


def _without_erased_data(entry: Entry, was_erased: Callable[[str], bool]) -> Entry:
    """The row less what an erasure took back. Nothing tells an old row from a new one, or from a namesake's."""
    if was_erased(entry.name) or was_erased(entry.listed_as):
        entry = replace(entry, consents=[], remarks=[Finding(Cause.ERASED), *entry.remarks])
    if was_erased(entry.guardian):
        entry = replace(entry, guardian="", phone="", remarks=[Finding(Cause.GUARDIAN_ERASED), *entry.remarks])
    return entry


def _order_of_signup(entry: Entry) -> tuple[float, int, int]:
    """The key that sorts rows for seats (§4.5). Someone without a time signs up now, after the rest."""
    return entry.signed_up_at.timestamp() if entry.signed_up_at else float("inf"), entry.row, entry.part


def _update(event: Event, actor: Staff | None, row: LeftOut) -> None:
    """Gives the person what the preview showed as different. Their time of sign-up, and so their place, stays."""
    person, entry = event.people.get(number=row.problems[0].value), row.entry
    changed = {difference.about: difference.after for difference in row.differences}
    fields = {
        "name": ["first_name", "last_name"],
        "phone": ["phone"],
        "minor": ["minor"],
        "guardian_name": ["guardian"],
    }
    details = {name: getattr(entry, name) for about in changed for name in fields.get(about, ())}
    try:
        # Consents are given first and withdrawn last, so that nobody is out of play in between.
        for kind in filter(changed.get, Consent.Kind.values):
            give_consent(person=person, actor=actor, kind=kind, how=Consent.How.IMPORT)
        if details:
            edit_person(person=person, actor=actor, **details)
        if "team" in changed:
            set_team(person=person, actor=actor, team=event.teams.get(name=changed["team"]))
        if "categories" in changed:
            theirs = set(event.categories.filter(name__in=changed["categories"]))
            change_categories(person=person, actor=actor, add=theirs, remove=set(event.categories.all()) - theirs)
        if "games" in changed:
            change_games(person=person, actor=actor, games=list(event.games.filter(name__in=changed["games"])))
        for difference in row.differences:
            if difference.withdraws:
                withdraw_consent(person=person, actor=actor, kind=difference.about)
    except Refused as refusal:
        raise Refused(f"{_('Row %(number)s') % {'number': entry.row}}: {refusal.message}") from None
