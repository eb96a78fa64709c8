"""The page of messages: everyone's, or one person's."""

from django.db.models import prefetch_related_objects
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from registration.messaging.texts import Kind, compose, is_for, kinds_for
from registration.roster import roster, row_of
from tournament.models import Event
from tournament.web.access import StaffRequest, for_door

# A phone cannot read a denser code from a screen.
_LONGEST_CODE = 1200


@for_door
@require_safe
def to_everyone(request: StaffRequest, event: Event) -> HttpResponseBase:
    kinds = kinds_for(event)
    kind = _chosen(request, kinds)
    rows = roster(event)
    prefetch_related_objects([row.person for row in rows], "consents")
    people = [row.person for row in rows if is_for(kind, row)]
    # A family shares an address.
    addresses = list(dict.fromkeys(person.email.lower() for person in people if person.email))
    message = compose(kind, event)
    context = {
        "kinds": kinds,
        "kind": kind,
        "message": message,
        "people": people,
        "addresses": addresses,
        "unreached": sum(not person.email for person in people),
        "mails": message.mails_in_bcc(addresses),
    }
    return render(request, "registration/messaging/everyone.html", context)


@for_door
@require_safe
def to_one(request: StaffRequest, event: Event, number: int) -> HttpResponseBase:
    person = get_object_or_404(event.people.humans(), number=number)
    row = row_of(person)
    kinds = [kind for kind in kinds_for(event) if is_for(kind, row)]
    context: dict[str, object] = {"person": person, "kinds": kinds}
    if kinds:
        kind = _chosen(request, kinds)
        message = compose(kind, event, row)
        sms = person.phone and message.sms_to(person.phone)
        context |= {
            "kind": kind,
            "message": message,
            "mail": person.email and message.mail_to(person.email),
            "sms": sms,
            "has_code": 0 < len(sms) <= _LONGEST_CODE,
        }
    return render(request, "registration/messaging/one.html", context)


def _chosen(request: StaffRequest, kinds: list[Kind]) -> Kind:
    return next((kind for kind in kinds if kind == request.GET.get("kind")), kinds[0])
