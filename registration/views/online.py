"""Signing up from a phone, and the private page that follows."""

import time

from django.contrib.auth.decorators import login_not_required
from django.core.cache import cache
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from registration.forms.signup import PublicSignUpForm
from registration.models import Consent, Person, Wording
from registration.readiness import Minimum
from registration.services.attendance import cancel
from registration.services.seats import WAITING, place_in_queue
from registration.services.signup import register
from registration.views.person import consent_rows, save_consent
from registration.wording import wordings
from tournament.forms.base import attempt, posted
from tournament.models import Event
from tournament.refusals import Refused

# Room for three school classes behind one address.
SIGNUPS_AN_HOUR = 100


@login_not_required
@never_cache
def sign_up(request: HttpRequest, slug: str) -> HttpResponseBase:
    event = get_object_or_404(Event, slug=slug, signup_open=True)
    form = PublicSignUpForm(posted(request), event)
    if person := attempt(form, lambda: _register(request, form)):
        return redirect("my_signup", person.token)
    return render(request, "registration/sign_up.html", {"event": event, "form": form})


def _register(request: HttpRequest, form: PublicSignUpForm) -> Person:
    if not form.event.takes_signups:
        raise Refused(_("Online sign-up has closed. You can still ask at the door."))
    counter = f"signups/{request.META.get('REMOTE_ADDR')}/{int(time.time() // 3600)}"
    if (so_far := cache.get(counter, 0)) >= SIGNUPS_AN_HOUR:
        raise Refused(_("Too many sign-ups have come from this network. Try again in an hour."))
    person = register(event=form.event, actor=None, signup=form.signup(), how=Consent.How.ONLINE)
    cache.set(counter, so_far + 1, 3600)
    return person


@login_not_required
@never_cache
def my_signup(request: HttpRequest, token: str) -> HttpResponseBase:
    person = get_object_or_404(Person, token=token)
    refusal = ""
    if request.method == "POST":
        try:
            if "cancel" in request.POST:
                cancel(person=person, actor=None)
            else:
                save_consent(request, person, None)
            return redirect(request.path)
        except Refused as error:
            refusal = error.message
    seats = person.seats.select_related("game")
    context = {
        "event": person.event,
        "person": person,
        "seats": [(seat, place_in_queue(seat) if seat.status == WAITING else None) for seat in seats],
        "short": Minimum(person.event).is_short(person),
        "consents": consent_rows(person),
        "notice": wordings(person.event)[Wording.NOTICE],
        "refusal": refusal,
    }
    return render(request, "registration/my_signup.html", context)
