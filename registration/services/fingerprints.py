"""Recognising an erased name in a list that is imported later, without keeping the name."""

import hmac
from collections.abc import Callable, Iterable

from registration.identity import name_words
from registration.models import Fingerprint, Person, private_token
from tournament.models import Event


def remember_spellings(person: Person, names: Iterable[str]) -> None:
    """Notes what a corrected name was, since a list may still spell it so. It counts once the person is erased."""
    own = name_words(person.name)
    remember_names(person.event, [name for name in names if name_words(name) != own], person)


def remember_erased_person(person: Person) -> None:
    remember_names(person.event, [f"{person.first_name} {person.last_name}"])
    Fingerprint.objects.filter(person=person).update(person=None)


def erased_name_test() -> Callable[[str], bool]:
    """Tells whether a name was erased in any event: an old list may be imported into a copy, or the next meeting."""
    erased = set(Fingerprint.objects.filter(person=None).values_list("key", "digest"))
    keys = {key for key, _digest_of_name in erased}
    return lambda name: any((key, _digest(key, name)) in erased for key in keys)


def remember_names(event: Event, names: Iterable[str], person: Person | None = None) -> None:
    """They count as erased at once, or with that person."""
    # One word, such as "mama" for a guardian, is nobody in particular.
    for name in {name for name in names if len(name_words(name)) > 1}:
        # Shared, so that a row of a list is hashed once, and not once for each erasure.
        key = Fingerprint.objects.values_list("key", flat=True).first() or private_token()
        Fingerprint.objects.create(event=event, person=person, key=key, digest=_digest(key, name))


def _digest(key: str, name: str) -> str:
    """Stored fingerprints depend on this and on `name_words`, so neither may change."""
    return hmac.new(key.encode(), " ".join(name_words(name)).encode(), "sha256").hexdigest()
