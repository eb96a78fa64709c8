"""Parents who do not play. They have no entry of their own: only a name and contacts, written on their children's."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from registration.identity import name_words
from registration.models import Person
from tournament.models import Event


@dataclass(frozen=True)
class Guardian:
    name: str
    phone: str
    email: str

    @classmethod
    def of(cls, child: Person) -> "Guardian | None":
        """A minor's phone may be a parent's even where no name was typed in, as with paper forms."""
        is_written = child.guardian or (child.minor and (child.phone or child.email))
        return cls(child.guardian, child.phone, child.email) if is_written else None

    def as_person(self, event: Event | None = None) -> Person:
        """An unsaved entry, so that they are searched for as a player is."""
        first_name, _space, last_name = self.name.partition(" ")
        return Person(event=event, first_name=first_name, last_name=last_name, phone=self.phone, email=self.email)

    def surely_has(self, ward: Person) -> bool:
        """Whether nothing suggests that this child's guardian is a namesake."""
        if self.phone and ward.phone:
            return self.phone == ward.phone
        return len(name_words(self.name)) > 1


def families(children: Iterable[Person]) -> list[list[Person]]:
    """The children by their guardian's name and phone, which tells namesakes apart."""
    found = defaultdict(list)
    for child in children:
        found[name_words(child.guardian), child.phone].append(child)
    return list(found.values())
