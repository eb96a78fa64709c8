"""Giving and withdrawing consents: one at a time, or from the signed forms that a teacher brings for a whole class."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from django.utils import timezone
from django.utils.translation import gettext as _

from registration.actions import PersonAction
from registration.models import Consent, Person
from registration.requirements import in_force, missing_for_play, needed_to_play, require_human
from registration.services.attendance import confirm_guardians, take_out_of_play, taking_part
from registration.terms.wording import wordings
from tournament.changes import change, change_to, update_fields
from tournament.models import Event, Staff
from tournament.refusals import Refused


def give_consent(*, person: Person, actor: Staff | None, kind: str, how: str, shown: str = "") -> None:
    """Records a consent for the wording that was `shown`, or else for today's."""
    with change_to(person, actor, even_if_locked=True) as this:
        require_human(person)
        if person.erased:
            raise Refused(_("This person's data has been erased."))
        defaults = {"how": how, "wording": shown or wordings(this.event)[kind], "recorded_by": actor}
        if person.consents.get_or_create(kind=kind, withdrawn_at=None, defaults=defaults)[1]:
            this.log(PersonAction.CONSENT_GIVEN, people=[person.number], kind=kind, how=how)


def withdraw_consent(*, person: Person, actor: Staff | None, kind: str) -> None:
    """Withdraws a consent. Without one that play needs, the person is out of play and their name is hidden."""
    with change_to(person, actor, even_if_locked=True) as this:
        if not person.consents.filter(kind=kind, withdrawn_at=None).update(withdrawn_at=timezone.now()):
            return
        this.log(PersonAction.CONSENT_WITHDRAWN, people=[person.number], kind=kind)
        if person.checked_in and missing_for_play(person):
            take_out_of_play(person=person, actor=actor)
            update_fields(person, {"hidden": person.hidden or person.player.seats.drawn().exists()})


@dataclass(frozen=True, kw_only=True)
class PaperForm:
    person: Person
    # Used only if the age is not recorded yet.
    minor: bool | None = None
    # Blank keeps what is recorded: the form itself says who signed it.
    guardian: str = ""
    # Those ticked beyond the ones that play needs.
    optional: Collection[str] = ()


def record_paper_forms(
    *, event: Event, actor: Staff | None, forms: Sequence[PaperForm], shown: Mapping[str, str]
) -> None:
    """Records the rules, the consent for organising, a minor's approval and the optional consents of each form.

    A consent that was withdrawn stays so, since the form may be older than that.
    """
    with change(event, actor) as this:
        people, texts = taking_part(this, [form.person for form in forms]), wordings(this.event)
        signed = [(people[form.person.pk], form) for form in forms if form.person.pk in people]
        consents, disapproved = [], []
        edited: dict[str, list[Person]] = {"minor": [], "guardian": []}
        for person, form in signed:
            require_human(person)
            minor = form.minor if person.minor is None else person.minor
            if minor is None:
                raise Refused(_("Say whether %(name)s is under 18.") % {"name": person.name}, field="age")
            decided = {consent.kind for consent in person.consents.all()}
            for kind in (Consent.Kind.RULES, *needed_to_play(minor), *form.optional):
                if kind not in decided:
                    wording, how = shown.get(kind) or texts[kind], Consent.How.PAPER
                    consents.append(Consent(person=person, kind=kind, how=how, wording=wording, recorded_by=actor))
                    this.log(PersonAction.CONSENT_GIVEN, people=[person.number], kind=kind, how=how)
            values = {"minor": minor, "guardian": (minor and form.guardian) or person.guardian}
            changed = [name for name, value in values.items() if value != getattr(person, name)]
            for name in changed:
                setattr(person, name, values[name])
                edited[name].append(person)
            if changed:
                this.log(PersonAction.PERSON_EDITED, people=[person.number], changes=dict.fromkeys(changed))
            if "minor" in changed and minor and Consent.Kind.GUARDIAN in decided.difference(in_force(person)):
                disapproved.append(person)
        Consent.objects.bulk_create(consents)
        for name, rows in edited.items():
            Person.objects.bulk_update(rows, [name])
        confirm_guardians(this, people.values())
        for person in disapproved:
            if person.checked_in:
                take_out_of_play(person=person, actor=actor)
