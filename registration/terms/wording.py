"""The texts of the consents and of the privacy notice: standard or edited, filled in from the event."""

import re
from datetime import date

from django.core import signing
from django.utils import timezone, translation
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from registration.extras import asked_of_staff
from registration.models import Consent, Person, Rulebook, RulebookVersion, Wording
from registration.terms.placeholders import ANY_PLACEHOLDER, MEANINGS, PLACEHOLDERS, details_of, has_placeholder
from tournament.hooks import Hook
from tournament.models import Event

season_notice: Hook[[Event], str] = Hook("season_notice")


def wordings(event: Event) -> dict[str, str]:
    """The texts in force, by kind of consent, and the notice under Wording.NOTICE with what the settings add."""
    texts = {kind: fill_in(event, text) for kind, text in editable_wordings(event).items()}
    if asked := asked_of_staff(event):
        kept = ", ".join(str(field.verbose_name) for field in Person._meta.fields if field.name in asked)
        text = _("For organising the event we may also keep: %(kept)s. Only its staff see this.")
        texts[Wording.NOTICE] += "\n\n" + text % {"kept": kept}
    if event.members:
        texts[Wording.NOTICE] += "\n\n" + _(
            "You play in a pair or team. Its name, its results and who plays in it are shown at the event and on its "
            "pages. Each member gives and withdraws their own consents, and can be hidden or erased without the "
            "others. Whoever signs others up must give them this notice."
        )
    if about_seasons := season_notice(event):
        texts[Wording.NOTICE] += f"\n\n{about_seasons}"
    return texts


def editable_wordings(event: Event) -> dict[str, str]:
    """The texts with placeholders for the event's details."""
    return standard_wordings(event) | dict(event.wordings.values_list("kind", "text"))


def fill_in(event: Event, text: str) -> str:
    """Replaces the placeholders, in one pass: what a detail itself contains stays text."""

    def written(found: re.Match[str]) -> str:
        detail, language = MEANINGS[found[0]]
        with translation.override(language):
            return _written(event, detail)

    return ANY_PLACEHOLDER.sub(written, text)


def placeholders_to_read() -> dict[str, str]:
    """Each detail's placeholder in the reader's language."""
    return {detail: placeholders[translation.get_language()] for detail, placeholders in PLACEHOLDERS.items()}


def about_controller(event: Event) -> str:
    """Why the privacy notice names no controller, or "" if it does."""
    if not event.organiser:
        return _("The privacy notice does not say who controls the players' data. Enter the organiser in the settings.")
    own = event.wordings.filter(kind=Wording.NOTICE).first()
    if own and not (has_placeholder(own.text, "organiser") or event.organiser in own.text):
        text = _("Your privacy notice does not name the organiser, who controls the data. Add %(mark)s to its text.")
        return text % {"mark": placeholders_to_read()["organiser"]}
    return ""


def _written(event: Event, detail: str) -> str:
    if detail == "rulebook":
        return _rulebook(event)
    value = details_of(event)[detail]
    if isinstance(value, date):
        return date_format(value, "j E Y")
    stand_ins = {
        "organiser": _("the event's organiser"),
        "contact": _("in person, at the registration desk"),
        "until": _("the event has been accounted for"),
    }
    return value or stand_ins.get(detail, _("(date to be announced)"))


def standard_wordings(event: Event) -> dict[str, str]:
    """The standard texts, with placeholders for the event's details."""
    texts: dict[str, str] = {
        Consent.Kind.RULES: _acceptance(event),
        Consent.Kind.GUARDIAN: _("As the parent or legal guardian, I agree to the child taking part."),
        Consent.Kind.ORGANISING: _("I consent to my personal data being processed to organise the event."),
        Consent.Kind.PROMOTION: _(
            "I consent to my name and results being used to promote the event, "
            "by the organiser, media patrons, partners and sponsors."
        ),
        Consent.Kind.IMAGE: _("I permit my image from the event to be published free of charge."),
        Wording.NOTICE: _(
            "The controller of your personal data is %(organiser)s. Contact, also with the data protection "
            "officer: %(contact)s.\n\n"
            "Your data is used to organise “%(event)s”: for the sign-up, the draw and the results, which are shown "
            "at the event and on its pages with your first name and the start of your surname. If you agree "
            "separately, your name, results and image are also used to promote it.\n\n"
            "The legal basis is your consent (art. 6(1)(a) of the GDPR), and for your image your permission "
            "(art. 81(1) of the Polish copyright act). For someone under 18, a parent or legal guardian gives them.\n\n"
            "The data is seen by the event's staff and by whoever hosts this service for the organiser. Media "
            "patrons, partners and sponsors receive it only with your consent to promotion. It is not transferred "
            "outside the European Economic Area, and is not used for profiling or for automated decisions about "
            "you.\n\n"
            "It is kept until %(until)s. After that only start numbers and points remain.\n\n"
            "You may ask to see, correct, erase, restrict or take away your data. You may withdraw any consent at "
            "any time, which does not make its earlier use unlawful. You may complain to the President of the "
            "Personal Data Protection Office (UODO).\n\n"
            "Giving your data is voluntary, but you cannot take part without the consent for organising. The other "
            "two consents are not needed to play."
        )
        % placeholders_to_read(),
    }
    if event.categories.exists() or event.teams.exists():
        texts[Wording.NOTICE] += "\n\n" + _(
            "Your categories (such as an age group) and your team (such as a school) are part of this data, and are "
            "shown with the results. No age or date of birth is kept. After erasure both stay under your start "
            "number, so that the results do not change."
        )
    return texts


def _acceptance(event: Event) -> str:
    """The text that accepts the rules. It names the organiser's rulebook, so a consent says which version it was."""
    if not Rulebook.objects.filter(event=event).exists():
        return _("I accept the rules of the event.")
    return _("I accept the rules of the event (%(rulebook)s).") % placeholders_to_read()


def _rulebook(event: Event) -> str:
    rulebook = Rulebook.objects.filter(event=event).first()
    if rulebook is None:
        return _("available from the organiser")
    return _("%(rulebook)s, added on %(day)s") % {"rulebook": rulebook, "day": day_added(rulebook)}


def day_added(version: RulebookVersion) -> str:
    return date_format(timezone.localdate(version.saved_at), "j.m.Y")


def seal(event: Event, texts: dict[str, str]) -> str:
    """Signs the consents' wording for a hidden field, so that a form can post what it showed."""
    consents = {str(kind): text for kind, text in texts.items() if kind != Wording.NOTICE}
    return _signer(event).sign_object(consents, compress=True)


def unseal(event: Event, sealed: str) -> dict[str, str] | None:
    """The wording that `seal` signed, nothing for a blank, or None if this server did not sign it."""
    try:
        return dict(_signer(event).unsign_object(sealed)) if sealed else {}
    except signing.BadSignature:
        return None


def _signer(event: Event) -> signing.Signer:
    return signing.Signer(salt=f"wording/{event.pk}")
