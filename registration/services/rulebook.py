"""The organiser's own rulebook."""

from django.utils import timezone

from registration.actions import PersonAction
from registration.models import Rulebook
from tournament.changes import change
from tournament.models import Event, Staff


def save_rulebook(*, event: Event, actor: Staff | None, link: str = "", file_name: str = "", pdf: bytes = b"") -> None:
    """Sets a link or a file, in place of whichever there was."""
    values = {"link": link, "file_name": file_name, "pdf": pdf}
    with change(event, actor, even_if_locked=True) as this:
        if not Rulebook.objects.filter(event=event, **values).exists():
            Rulebook.objects.update_or_create(event=event, defaults=values | {"saved_at": timezone.now()})
            this.log(PersonAction.RULEBOOK_SAVED)


def remove_rulebook(*, event: Event, actor: Staff | None) -> None:
    with change(event, actor, even_if_locked=True) as this:
        if Rulebook.objects.filter(event=event).delete()[0]:
            this.log(PersonAction.RULEBOOK_REMOVED)
