"""What a list can say of a person, and what its reader needs to know of the event."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import TextChoices
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from registration.categories import games_follow_categories, has_age_band
from registration.extras import EXTRA_NAMES, asked_of_staff
from registration.importing.findings import Finding, Words
from registration.importing.phrases.game_names import GameNames
from registration.services.signup import Particulars
from tournament.known_games import KNOWN_GAMES
from tournament.limits import OLDEST
from tournament.models import Event
from tournament.polish import fold, sort_key


class Role(TextChoices):
    """What a column of a sheet holds: the name that `--column` takes, and its words. The export keeps this order."""

    IGNORED = "ignored", pgettext_lazy("column", "Not imported")
    LINEUP_NUMBER = "lineup_number", pgettext_lazy("column", "Number of the pair or team")
    LINEUP = "lineup_name", pgettext_lazy("column", "Name of the pair or team")
    FIRST = "first_name", pgettext_lazy("column", "First name")
    LAST = "last_name", pgettext_lazy("column", "Surname")
    FIRST_LAST = "first_last", pgettext_lazy("column", "First name and surname")
    LAST_FIRST = "last_first", pgettext_lazy("column", "Surname and first name")
    EITHER_ORDER = "name", pgettext_lazy("column", "Both names, order to be found")
    PHONE = "phone", pgettext_lazy("column", "Phone")
    GAMES = "games", pgettext_lazy("column", "Games")
    SOME_GAME = "some_game", pgettext_lazy("column", "A game, to be named")
    CATEGORY = "category", pgettext_lazy("column", "Categories")
    CATEGORY_AND_TEAM = "category_and_team", pgettext_lazy("column", "Category and team")
    TEAM = "team", pgettext_lazy("column", "Team")
    MINOR = "minor", pgettext_lazy("column", "Under 18")
    ADULT = "adult", pgettext_lazy("column", "Adult")
    AGE = "age", pgettext_lazy("column", "Age")
    BORN = "born", pgettext_lazy("column", "Year or date of birth")
    GUARDIAN = "guardian_name", pgettext_lazy("column", "Parent or guardian")
    RULES = "rules", pgettext_lazy("column", "Acceptance of the rules")
    APPROVAL = "guardian", pgettext_lazy("column", "Guardian's approval")
    ORGANISING = "organising", pgettext_lazy("column", "Consent for organising (GDPR)")
    PROMOTION = "promotion", pgettext_lazy("column", "Consent for promotion")
    IMAGE = "image", pgettext_lazy("column", "Consent to use of image")
    CONSENTS = "consents", pgettext_lazy("column", "Consents, named in one cell")
    TIME = "time", pgettext_lazy("column", "Time of sign-up")
    HOUR = "clock", pgettext_lazy("column", "Hour, beside a date")
    EXEMPT = "exempt", pgettext_lazy("column", "Exempt from the minimum")
    HIDDEN = "hidden", pgettext_lazy("column", "Name hidden in public")
    EMAIL = "email", _("E-mail")
    TOWN = "town", _("Town")
    STAFF_NOTE = "note", _("Staff note")
    PAID = "paid", _("Fee paid")
    NOTES = "notes", pgettext_lazy("column", "Notes: shown, not imported")


# With a game's name after it, the role of a column of ticks for that game.
ONE_GAME = "game:"
WHOLE_NAMES = (Role.FIRST_LAST, Role.LAST_FIRST, Role.EITHER_ORDER)
NAMES = (Role.FIRST, Role.LAST, *WHOLE_NAMES)
AGES = (Role.MINOR, Role.ADULT, Role.AGE, Role.BORN)
CONSENT_KINDS = (Role.RULES, Role.APPROVAL, Role.ORGANISING, Role.PROMOTION, Role.IMAGE)
UNUSED = (Role.IGNORED, Role.NOTES)


class EventFacts:
    def __init__(self, event: Event) -> None:
        games, categories, teams = list(event.games.all()), list(event.categories.all()), list(event.teams.all())
        # The games' names for pages, by their stored names.
        self.labels = {game.name: game.label for game in games}
        synonyms = {g.name: known.names for g in games for known in KNOWN_GAMES.values() if fold(g.name) in known.names}
        self.games = GameNames(list(self.labels), synonyms)
        self.on_offer = [game for game in games if not game.ended]
        self.needs_games = len(games) > 1 and not games_follow_categories(games)
        # Ages are counted on this day.
        self.day = timezone.localdate(event.starts_at)
        self.categories = tuple(category.name for category in categories)
        self.bands = {
            category.name: (category.min_age or 0, OLDEST if category.max_age is None else category.max_age)
            for category in filter(has_age_band, categories)
        }
        self.teams = tuple(sorted((team.name for team in teams), key=sort_key))
        # The least and the most members, in an event of pairs or teams.
        self.members: Sequence[int] = event.members or ()
        applies: dict[str, object] = {role: role in asked_of_staff(event) for role in (*EXTRA_NAMES, Role.PAID)}
        applies |= {Role.CATEGORY: categories, Role.TEAM: teams, Role.CATEGORY_AND_TEAM: categories and teams}
        applies |= dict.fromkeys((Role.LINEUP, Role.LINEUP_NUMBER), self.members)
        # Those that a column can have in this event.
        self.roles: dict[str, Words] = {role: role.label for role in Role if applies.get(role, True)}
        self.roles |= {ONE_GAME + game.name: _("Game: %(game)s") % {"game": game.label} for game in games}


class Decision(TextChoices):
    """What staff said about one row."""

    RESIGN = "resign", _("Cancel this sign-up")
    UPDATE = "update", _("Same person: update")
    ANOTHER = "another", _("This is another person")
    IMPORT = "import", _("Import anyway")
    SKIP = "skip", _("Leave out")


@dataclass
class ListedPerson(Particulars):
    row: int
    # 1 for the second person in a row, and so on.
    part: int = 0
    games: list[str] = field(default_factory=list)
    # The consents that the list asks about: given, refused, or None for a blank.
    verdicts: dict[str, bool | None] = field(default_factory=dict)
    signed_up_at: datetime | None = None
    exempt: bool = False
    categories: list[str] = field(default_factory=list)
    team: str = ""
    # The least and the most that the age can be. It tells namesakes apart and chooses a category, and is never saved.
    years: tuple[int, int] | None = None
    # The class as the list writes it, even if the event has no such team. It only tells namesakes apart.
    school_class: str = ""
    # The name as the list writes it, if staff corrected the row.
    listed_as: str = ""
    # The same for the members of one pair or team, and blank for someone alone.
    lineup: str = ""
    own_name: str = ""
    decision: str = ""
    # Any of these keeps the row from being imported.
    problems: list[Finding] = field(default_factory=list)
    remarks: list[Finding] = field(default_factory=list)

    @property
    def key(self) -> str:
        """The row's number, or "5.2" for the second person in row 5."""
        return f"{self.row}.{self.part + 1}" if self.part else str(self.row)

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}".strip()

    @property
    def consents(self) -> list[str]:
        return [kind.value for kind in CONSENT_KINDS if self.verdicts.get(kind)]

    def drop_given_consents(self) -> None:
        """The row then gives none, but withdraws only those that it did before."""
        self.verdicts = {kind: given for kind, given in self.verdicts.items() if not given}
