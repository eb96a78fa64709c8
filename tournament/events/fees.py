"""What it costs to take part. The app takes no money: staff tick who has paid."""

from collections.abc import Iterable
from decimal import Decimal

from django.utils.translation import gettext as _

from tournament.models import Category, Event
from tournament.web.templatetags import money


def fee_for(event: Event, categories: Iterable[Category], *, minor: bool | None) -> Decimal:
    """One person's fee: the lowest of those categories' own fees, or else the event's.

    A lineup may hold an adult and a child, so there the categories of adults and of children go by the member's age.
    """
    if event.fee is None:
        return Decimal(0)
    if event.members and minor is not None:
        by_age = [category for category in event.categories.all() if _is_of_minors(category) == minor]
        categories = [*by_age, *(category for category in categories if _is_of_minors(category) is None)]
    return min((category.fee for category in categories if category.fee is not None), default=event.fee)


def _is_of_minors(category: Category) -> bool | None:
    """True for all children, False for all adults, and None for any other band."""
    return {(0, 17): True, (0, 18): True, (18, None): False}.get((category.min_age or 0, category.max_age))


def fees_in_words(event: Event) -> str:
    """As in "PLN 20 (Juniors: PLN 10; Seniors: no fee)". Blank if the event does not mention money."""
    if event.fee is None:
        return ""
    differing = (category for category in event.categories.all() if category.fee not in (None, event.fee))
    own = "; ".join(
        f"{category.name}: {_price(event, fee_for(event, [category], minor=None))}" for category in differing
    )
    usual = _price(event, event.fee)
    return f"{usual} ({own})" if own else usual


def _price(event: Event, amount: Decimal) -> str:
    if not amount:
        return _("no fee")
    return _("%(fee)s per person") % {"fee": money(amount)} if event.members else money(amount)
