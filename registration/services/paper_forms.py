"""Recording signed paper forms, as a teacher brings them for a whole class."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from registration.models import Consent, Person
from registration.readiness import needed_to_play
from registration.services.attendance import confirm_guardian
from registration.services.consents import give_consent
from registration.services.signup import edit_person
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
        for form in forms:
            person = form.person
            this.reload(person)
            minor = form.minor if person.minor is None else person.minor
            if minor is None:
                raise Refused(_("Say whether %(name)s is under 18.") % {"name": person.name}, field="age")
            withdrawn = set(person.consents.exclude(withdrawn_at=None).values_list("kind", flat=True))
            for kind in (Consent.Kind.RULES, *needed_to_play(minor), *form.optional):
                if kind not in withdrawn:
                    give_consent(
                        person=person, actor=actor, kind=kind, how=Consent.How.PAPER, shown=shown.get(kind, "")
                    )
            edit_person(person=person, actor=actor, minor=minor, guardian=(minor and form.guardian) or person.guardian)
            confirm_guardian(person=person, actor=actor)
