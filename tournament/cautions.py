"""Settings that are allowed, but are more likely a slip than a wish. They are pointed out, and never refused."""

from collections.abc import Iterator

from django.utils import timezone
from django.utils.translation import gettext as _

from tournament.models import Event


def about_dates(event: Event) -> Iterator[str]:
    if event.starts_at is None:
        return
    if event.signup_deadline and event.signup_deadline > event.starts_at:
        yield _("The sign-up deadline is after the start.")
    if event.keep_until and event.keep_until < timezone.localdate(event.starts_at):
        yield _("The privacy notice promises to erase personal data before the event starts.")


def about_points(event: Event) -> Iterator[str]:
    if event.loss > event.win:
        yield _("A loss is worth more points than a win.")
    elif event.loss == event.win:
        yield _("A loss is worth as many points as a win.")
    if event.bye > event.win:
        yield _("A bye is worth more points than a win.")
