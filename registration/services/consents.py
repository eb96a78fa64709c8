"""Giving and withdrawing consents, and the wording they are given for."""

from django.utils import timezone
from django.utils.translation import gettext as _

from registration.actions import PersonAction
from registration.models import Person
from registration.readiness import bars_to_play
from registration.services.attendance import take_out_of_play
from registration.wording import fill_in, standard_wordings, with_marks, wordings
from tournament.changes import change, change_to, update_fields
from tournament.models import Event, Staff
from tournament.refusals import Refused


def give_consent(*, person: Person, actor: Staff | None, kind: str, how: str, shown: str = "") -> None:
    """Records a consent for the wording that was `shown`, or else for today's."""
    with change_to(person, actor, even_if_locked=True) as this:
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
        if person.checked_in and bars_to_play(person):
            take_out_of_play(person=person, actor=actor)
            update_fields(person, {"hidden": person.hidden or person.checked_in})


def edit_wordings(*, event: Event, actor: Staff | None, texts: dict[str, str]) -> None:
    """Saves the organiser's texts; a blank returns to the standard one. Consents already given keep theirs."""
    with change(event, actor, even_if_locked=True) as this:
        before, standard = wordings(event), standard_wordings(event)
        for kind, text in texts.items():
            if fill_in(event, text) in ("", fill_in(event, standard[kind])):
                event.wordings.filter(kind=kind).delete()
            else:
                event.wordings.update_or_create(kind=kind, defaults={"text": with_marks(event, text)})
        if wordings(event) != before:
            this.log(PersonAction.WORDING_EDITED)
