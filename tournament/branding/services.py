"""Changes to the branding. They are allowed in a locked event, whose diplomas are still to be printed."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from tournament.actions import EventAction
from tournament.branding.pictures import Encoded
from tournament.changes import JustRemoved, change
from tournament.models import Branding, Event, Picture, Staff
from tournament.refusals import Refused

MOST_LOGOS = 8


@contextmanager
def _editing(event: Event, actor: Staff | None) -> Iterator[Branding]:
    with change(event, actor, even_if_locked=True) as this:
        yield Branding.objects.get_or_create(event=event)[0]
        this.log(EventAction.BRANDING_EDITED)


def set_crest(*, event: Event, actor: Staff | None, picture: Encoded) -> None:
    with _editing(event, actor) as branding:
        branding.pictures.filter(is_crest=True).delete()
        branding.pictures.create(is_crest=True, **picture._asdict())


def add_logo(*, event: Event, actor: Staff | None, picture: Encoded, name: str) -> None:
    """Adds a logo at the end of the strip. The same picture sent again only gets the new name."""
    with _editing(event, actor) as branding:
        if branding.pictures.filter(is_crest=False, file_name=picture.file_name).update(name=name):
            return
        if len(branding.logos) >= MOST_LOGOS:
            text = _("The strip holds %(limit)d logos. Remove one, or join several into one picture.")
            raise Refused(text % {"limit": MOST_LOGOS})
        position = max((logo.position for logo in branding.logos), default=0) + 1
        branding.pictures.create(name=name, position=position, **picture._asdict())


def move_logo(*, event: Event, actor: Staff | None, pk: int, before: int) -> None:
    """Puts one logo in front of another, so that asking twice moves it once."""
    with _editing(event, actor) as branding:
        logos = {logo.pk: logo for logo in branding.logos}
        if pk == before or not {pk, before} <= logos.keys():
            raise JustRemoved
        order = [other for other in logos if other != pk]
        order.insert(order.index(before), pk)
        for position, key in enumerate(order, 1):
            branding.pictures.filter(pk=key).update(position=position)


def remove_picture(*, event: Event, actor: Staff | None, pk: int) -> None:
    with _editing(event, actor) as branding:
        branding.pictures.filter(pk=pk).delete()


def set_funding(*, event: Event, actor: Staff | None, funding: str) -> None:
    with _editing(event, actor) as branding:
        branding.funding = funding
        branding.save(update_fields=["funding"])


def copy_branding(*, source: Event, copy: Event) -> None:
    """Gives a new event the branding of another. It is called inside the change that sets the copy up."""
    if (branding := Branding.objects.filter(event=source).first()) is None:
        return
    own, pictures = Branding.objects.create(event=copy, funding=branding.funding), list(branding.pictures.all())
    for picture in pictures:
        picture.pk, picture.branding = None, own
    Picture.objects.bulk_create(pictures)
