"""Earlier versions of the organiser's rulebook, each kept for as long as a consent refers to it."""

from django.db.models import Q

from registration.models import Consent, EarlierRulebook, Rulebook
from registration.terms.wording import day_added
from tournament.models import Event


def accepted_versions(event: Event) -> list[EarlierRulebook]:
    """Those that were in force when someone accepted the rules, or that the wording of an acceptance names."""
    acceptances = Consent.objects.filter(person__event=event, kind=Consent.Kind.RULES)
    return [
        version
        for version in event.earlier_rulebooks.order_by("-pk")
        if acceptances.filter(
            Q(given_at__range=(version.saved_at, version.ended_at))
            | Q(wording__contains=f"{version}, ") & Q(wording__contains=f" {day_added(version)}")
        ).exists()
    ]


def drop_unaccepted_versions(event: Event) -> None:
    event.earlier_rulebooks.exclude(pk__in=[version.pk for version in accepted_versions(event)]).delete()


def retire_rulebook(event: Event) -> bool:
    """Ends the version in force, and says whether there was one.

    It is kept for now even if nobody has accepted it, since a form that shows it may still be open.
    """
    rulebook = Rulebook.objects.filter(event=event)
    version = rulebook.values("link", "file_name", "pdf", "saved_at").first()
    if version is None:
        return False
    drop_unaccepted_versions(event)
    event.earlier_rulebooks.create(**version)
    rulebook.delete()
    return True
