"""Signing up from a phone, and the private page that follows."""

import time
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.core.cache import cache
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from registration.forms.person import OwnSignUpForm
from registration.forms.signup import PublicSignUpForm
from registration.models import Person, Wording
from registration.requirements import Missing, missing_for_check_in, partners_of
from registration.roster import row_of
from registration.services.online import edit_own_signup, may_edit_own, register_online
from registration.services.seats import WAITING, place_in_queue
from registration.terms.wording import wordings
from registration.views.person import consent_rows, save_consent
from tournament.refusals import Refused
from tournament.web.access import event_or_404
from tournament.web.forms import attempt, posted

# Room for three school classes behind one address.
SIGNUPS_AN_HOUR = 100
# Holds whom this browser has signed up, as keys that open nothing.
_COOKIE, _COOKIE_SECONDS, _REMEMBERED = "signed_up", 90 * 24 * 3600, 100


@login_not_required
def sign_up(request: HttpRequest, slug: str) -> HttpResponseBase:
    event = event_or_404(slug)
    if not event.takes_signups:
        was_open = event.signup_open or event.history.filter(data__changes__has_key="signup_open").exists()
        if not (was_open or (request.method == "POST" and event.public_pages)):
            raise Http404
        return render(request, "registration/sign_up.html", {"event": event})
    form = PublicSignUpForm(posted(request), event)
    earlier = [int(pk) for pk in (request.get_signed_cookie(_COOKIE, "", salt=slug) or "").split("-") if pk]
    if humans := attempt(form, lambda: _register(request, form, earlier)):
        # Only this address holds the others' links, so no member's own link opens another's page.
        others = {"with": [one.token for one in humans[1:]]}
        response = redirect(reverse("my_signup", args=[humans[0].token], query=others))
        response.set_signed_cookie(
            _COOKIE,
            "-".join(map(str, [*earlier, *(one.pk for one in humans)][-_REMEMBERED:])),
            salt=slug,
            max_age=_COOKIE_SECONDS,
            path=request.path,
            secure=request.is_secure(),
            httponly=True,
            samesite="Lax",
        )
        return response
    return render(request, "registration/sign_up.html", {"event": event, "form": form})


def _register(request: HttpRequest, form: PublicSignUpForm, earlier: list[int]) -> list[Person]:
    counter = f"signups/{request.META.get('REMOTE_ADDR')}/{int(time.time() // 3600)}"
    if (so_far := cache.get(counter, 0)) >= SIGNUPS_AN_HOUR:
        raise Refused(_("Too many sign-ups have come from this network. Try again in an hour."))
    humans = register_online(event=form.event, signup=form.signup(), from_this_browser=earlier).humans
    cache.set(counter, so_far + len(humans), 3600)
    return humans


@login_not_required
def my_signup(request: HttpRequest, token: str) -> HttpResponseBase:
    person = get_object_or_404(Person.objects.humans(), token=token)
    context: dict[str, Any] = {"event": person.event, "person": person}
    if request.method == "POST":
        try:
            question = save_consent(request, person, None, question=reverse("withdraw_my_consent", args=[token]))
            return redirect(question or request.path)
        except Refused as error:
            context["refusal"] = error.message
            person.refresh_from_db()
    seats = list(person.player.seats.select_related("game"))
    context |= {
        "seats": [(seat, place_in_queue(seat) if seat.status == WAITING else None) for seat in seats],
        "in_a_game": any(seat.is_wanted for seat in seats),
        "lacks_consent": {Missing.CONSENT, Missing.GUARDIAN}.intersection(missing_for_check_in(person)),
        "may_edit": may_edit_own(person),
        "partners": [(one, _link_to_pass_on(request, one)) for one in partners_of(person)],
        "short": row_of(person).short,
        "consents": consent_rows(person),
        "notice": wordings(person.event)[Wording.NOTICE],
    }
    return render(request, "registration/my_signup.html", context)


def _link_to_pass_on(request: HttpRequest, partner: Person) -> str:
    is_known = any(constant_time_compare(token, partner.token) for token in request.GET.getlist("with"))
    return request.build_absolute_uri(reverse("my_signup", args=[partner.token])) if is_known else ""


@login_not_required
def edit_my_signup(request: HttpRequest, token: str) -> HttpResponseBase:
    person = get_object_or_404(Person.objects.humans(), token=token)
    context: dict[str, Any] = {"event": person.event, "person": person}
    if may_edit_own(person):
        context["form"] = form = OwnSignUpForm(posted(request), person)
        attempt(form, lambda: edit_own_signup(person=person, **form.edits()))
        if form.is_valid():
            return redirect(f"{reverse('my_signup', args=[token])}?saved")
    return render(request, "registration/my_changes.html", context)
