"""Saving the organiser's own wording and rulebook, whose earlier versions stay while a consent refers to them."""

from django.db.models import Q

from registration.actions import PersonAction
from registration.models import Consent, EarlierRulebook, Rulebook
from registration.terms.placeholders import details_of, language_of, put_placeholders, spellings
from registration.terms.wording import day_added, fill_in, standard_wordings, wordings
from tournament.changes import change
from tournament.models import Event, Staff


def edit_wordings(*, event: Event, actor: Staff | None, texts: dict[str, str]) -> None:
    """Saves the organiser's texts; a blank returns to the standard one. Consents already given keep theirs."""
    with change(event, actor, even_if_locked=True) as this:
        before, standard = wordings(event), standard_wordings(event)
        for kind, text in texts.items():
            if fill_in(event, text) in ("", fill_in(event, standard[kind])):
                event.wordings.filter(kind=kind).delete()
            else:
                # One pasted from elsewhere spells the event's details out.
                general = put_placeholders(text, spellings(details_of(event)), language_of(text))
                event.wordings.update_or_create(kind=kind, defaults={"text": general})
        if wordings(event) != before:
            this.log(PersonAction.WORDING_EDITED)


def save_rulebook(*, event: Event, actor: Staff | None, link: str = "", file_name: str = "", pdf: bytes = b"") -> None:
    """Sets a link or a file, in place of whichever there was."""
    values = {"link": link, "file_name": file_name, "pdf": pdf}
    with change(event, actor, even_if_locked=True) as this:
        if not Rulebook.objects.filter(event=event, **values).exists():
            _retire_rulebook(event)
            Rulebook.objects.create(event_id=event.pk, **values)
            this.log(PersonAction.RULEBOOK_SAVED)


def remove_rulebook(*, event: Event, actor: Staff | None) -> None:
    with change(event, actor, even_if_locked=True) as this:
        if _retire_rulebook(event):
            this.log(PersonAction.RULEBOOK_REMOVED)


def accepted_versions(event: Event) -> list[EarlierRulebook]:
    """Those that were in force when someone accepted the rules, or that the wording of an acceptance names."""
    acceptances = Consent.objects.filter(person__event=event, kind=Consent.Kind.RULES)
    return [
        version
        for version in event.earlier_rulebooks.order_by("-pk")
        if acceptances.filter(
            Q(given_at__range=(version.saved_at, version.ended_at))
            | Q(wording__contains=f"{version}, ") & Q(wording__contains=f" {day_added(version)}")
        ).exists()
    ]


def drop_unaccepted_versions(event: Event) -> None:
    event.earlier_rulebooks.exclude(pk__in=[version.pk for version in accepted_versions(event)]).delete()


def _retire_rulebook(event: Event) -> bool:
    """Ends the version in force, and says whether there was one.

    It is kept for now even if nobody has accepted it, since a form that shows it may still be open.
    """
    rulebook = Rulebook.objects.filter(event=event)
    version = rulebook.values("link", "file_name", "pdf", "saved_at").first()
    if version is None:
        return False
    drop_unaccepted_versions(event)
    event.earlier_rulebooks.create(**version)
    rulebook.delete()
    return True
