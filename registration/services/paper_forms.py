"""Recording signed paper forms, as a teacher brings them for a whole class."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from registration.actions import PersonAction
from registration.models import Consent, Person
from registration.readiness import needed_to_play
from registration.services.attendance import confirm_guardian, taking_part
from registration.services.signup import edit_person
from registration.wording import wordings
from tournament.changes import change
from tournament.models import Event, Staff
from tournament.refusals import Refused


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
        consents = []
        for person, form in signed:
            minor = form.minor if person.minor is None else person.minor
            if minor is None:
                raise Refused(_("Say whether %(name)s is under 18.") % {"name": person.name}, field="age")
            decided = {consent.kind for consent in person.consents.all()}
            for kind in (Consent.Kind.RULES, *needed_to_play(minor), *form.optional):
                if kind not in decided:
                    wording, how = shown.get(kind) or texts[kind], Consent.How.PAPER
                    consents.append(Consent(person=person, kind=kind, how=how, wording=wording, recorded_by=actor))
                    this.log(PersonAction.CONSENT_GIVEN, people=[person.number], kind=kind, how=how)
        Consent.objects.bulk_create(consents)
        for person, form in signed:
            to_confirm = any(consent.awaits_confirmation for consent in person.consents.all())
            minor = form.minor if person.minor is None else person.minor
            guardian = (minor and form.guardian) or person.guardian
            if (minor, guardian) != (person.minor, person.guardian):
                edit_person(person=person, actor=actor, minor=minor, guardian=guardian)
            if to_confirm:
                confirm_guardian(person=person, actor=actor)
