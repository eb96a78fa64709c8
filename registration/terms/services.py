"""Saving the organiser's own rulebook and wording."""

from registration.actions import PersonAction
from registration.models import Rulebook
from registration.terms.versions import retire_rulebook
from registration.terms.wording import fill_in, standard_wordings, with_placeholders, wordings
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
                event.wordings.update_or_create(kind=kind, defaults={"text": with_placeholders(event, text)})
        if wordings(event) != before:
            this.log(PersonAction.WORDING_EDITED)


def save_rulebook(*, event: Event, actor: Staff | None, link: str = "", file_name: str = "", pdf: bytes = b"") -> None:
    """Sets a link or a file, in place of whichever there was."""
    values = {"link": link, "file_name": file_name, "pdf": pdf}
    with change(event, actor, even_if_locked=True) as this:
        if not Rulebook.objects.filter(event=event, **values).exists():
            retire_rulebook(event)
            Rulebook.objects.create(event_id=event.pk, **values)
            this.log(PersonAction.RULEBOOK_SAVED)


def remove_rulebook(*, event: Event, actor: Staff | None) -> None:
    with change(event, actor, even_if_locked=True) as this:
        if retire_rulebook(event):
            this.log(PersonAction.RULEBOOK_REMOVED)
