"""What it costs to take part. The app takes no money: staff tick who has paid."""

from collections.abc import Iterable
from decimal import Decimal

from django.utils.translation import gettext as _

from tournament.models import Category, Event
from tournament.web.templatetags import money


def fee_for(event: Event, categories: Iterable[Category]) -> Decimal:
    """The lowest of those categories' own fees, or else the event's."""
    if event.fee is None:
        return Decimal(0)
    return min((category.fee for category in categories if category.fee is not None), default=event.fee)


def fees_in_words(event: Event) -> str:
    """As in "PLN 20 (Juniors: PLN 10; Seniors: no fee)". Blank if the event does not mention money."""
    if event.fee is None:
        return ""
    differing = (category for category in event.categories.all() if category.fee not in (None, event.fee))
    own = "; ".join(f"{category.name}: {_price(fee_for(event, [category]))}" for category in differing)
    return f"{_price(event.fee)} ({own})" if own else _price(event.fee)


def _price(amount: Decimal) -> str:
    return money(amount) if amount else _("no fee")
