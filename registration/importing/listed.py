"""A person as a list gives them, and what the reader needs to know of the event."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, tzinfo
from enum import StrEnum, auto

from registration.importing.findings import Finding
from registration.importing.phrases.game_names import GameNames


@dataclass(frozen=True)
class EventFacts:
    games: GameNames
    # Ages are counted on this day.
    day: date
    zone: tzinfo
    # The games' names for pages, by their stored names.
    labels: Mapping[str, str] = field(default_factory=dict)
    ended: Sequence[str] = ()
    categories: Sequence[str] = ()
    # The least and the most age of the categories that have a band.
    bands: Mapping[str, tuple[int, int]] = field(default_factory=dict)
    teams: Sequence[str] = ()
    # Each category has one game, so there is nothing to choose.
    games_follow: bool = False
    # The further fields of a person that the event has turned on.
    extras: Sequence[str] = ()
    # The least and the most members, in an event of pairs or teams.
    members: Sequence[int] = ()

    def label(self, game: str) -> str:
        return self.labels.get(game, game)


class Decision(StrEnum):
    """What staff said about one row."""

    # Although it is struck through, hidden or marked as a resignation.
    IMPORT = auto()
    SKIP = auto()
    # Not the person whom it resembles.
    ANOTHER = auto()
    # The same person, who takes this row's answers.
    UPDATE = auto()
    # The same person, whose sign-up is cancelled.
    RESIGN = auto()


@dataclass
class ListedPerson:
    row: int
    first_name: str = ""
    last_name: str = ""
    phone: str = ""
    games: list[str] = field(default_factory=list)
    minor: bool | None = None
    guardian: str = ""
    consents: list[str] = field(default_factory=list)
    signed_up_at: datetime | None = None
    exempt: bool = False
    hidden: bool = False
    email: str = ""
    town: str = ""
    note: str = ""
    paid: bool = False
    # Any of these keeps the row from being imported.
    problems: list[Finding] = field(default_factory=list)
    remarks: list[Finding] = field(default_factory=list)
    # 1 for the second person in a row, and so on.
    part: int = 0
    # Consents that the list asks about and this row does not give: with an answer, and by a blank.
    refused: list[str] = field(default_factory=list)
    unticked: list[str] = field(default_factory=list)
    # The least and the most that the age can be. It tells namesakes apart and chooses a category, and is never saved.
    years: tuple[int, int] | None = None
    # An age from the name's own cell, as in "Olek Sroka (12 lat)".
    age_beside_name: str = ""
    categories: list[str] = field(default_factory=list)
    team: str = ""
    decision: str = ""
    # The class as the list writes it, even if the event has no such team. It only tells namesakes apart.
    school_class: str = ""
    # The name as the list writes it, if staff corrected the row.
    listed_as: str = ""
    # The same for the members of one pair or team, and blank for someone alone.
    lineup: str = ""
    own_name: str = ""

    @property
    def key(self) -> str:
        """The row's number, or "5.2" for the second person in row 5."""
        return f"{self.row}.{self.part + 1}" if self.part else str(self.row)

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}".strip()
