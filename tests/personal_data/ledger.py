"""Where each planted name may be, worked out from what people were promised. It asks the app nothing."""

import hashlib
from dataclasses import dataclass, field

DAYS_KEPT = 90
DAYS_IN_BACKUPS = 14


def _word(text):
    """Eight letters that are in no page and like no other name."""
    return "".join("bcdfghklmnprstwz"[byte % 16] for byte in hashlib.sha256(text.encode()).digest()[:8]).title()


@dataclass(frozen=True)
class Name:
    number: int

    @property
    def first(self):
        return _word(f"first {self.number}")

    @property
    def last(self):
        return _word(f"last {self.number}")

    @property
    def phone(self):
        return f"50073{self.number:04}"

    def is_in(self, text):
        return any(part.lower() in text for part in (self.first, self.last, self.phone))


@dataclass(eq=False)
class Player:
    """The entries that the season takes for one person."""

    asked_for_erasure: bool = False


@dataclass(eq=False)
class Entry:
    name: Name
    consents: bool
    guardian: Name | None = None
    player: Player = field(default_factory=Player)
    # It was copied from an entry that the season knows.
    linked: bool = False
    played: bool = False
    withdrew: bool = False
    cancelled: bool = False
    erased: bool = False


@dataclass(eq=False)
class Meeting:
    slug: str
    day: int
    of_lineups: bool = False
    in_season: bool = False
    played: bool = False
    entries: list[Entry] = field(default_factory=list)
    # Those erased singly here, whom an old list must not bring back.
    barred: set[Name] = field(default_factory=set)

    @property
    def kept(self):
        return [entry for entry in self.entries if not entry.erased]

    @property
    def names(self):
        return {entry.name for entry in self.kept}

    @property
    def names_and_guardians(self):
        return self.names | {entry.guardian for entry in self.kept if entry.guardian}


@dataclass
class Ledger:
    day: int = 0
    planted: list[Name] = field(default_factory=list)
    meetings: list[Meeting] = field(default_factory=list)
    # The names of deleted events, each with the breaks since, in days. The longest does not count.
    deleted: list[tuple[set[Name], list[int]]] = field(default_factory=list)

    def new_name(self):
        self.planted.append(Name(len(self.planted)))
        return self.planted[-1]

    def found_in(self, text):
        text = text.lower()
        return {name for name in self.planted if name.is_in(text)}

    def has_expired(self, meeting):
        return self.day > meeting.day + DAYS_KEPT

    def is_barred(self, name):
        return any(name in meeting.barred for meeting in self.meetings)

    def to_carry(self, meeting):
        return [entry for entry in meeting.kept if entry.consents and not entry.cancelled]

    def public(self, meeting):
        if self.has_expired(meeting):
            return set()
        return {entry.name for entry in meeting.kept if entry.played and not entry.withdrew}

    @property
    def stored(self):
        return {name for meeting in self.meetings for name in meeting.names_and_guardians}

    @property
    def may_be_in_backups(self):
        waiting = (names for names, breaks in self.deleted if sum(breaks) - max(breaks) < DAYS_IN_BACKUPS)
        return self.stored.union(*waiting)

    @property
    def season(self):
        return [meeting for meeting in self.meetings if meeting.in_season]

    @property
    def naming_in_season(self):
        """The entries from which the season may take a name."""
        unexpired = [entry for meeting in self.season if not self.has_expired(meeting) for entry in meeting.kept]
        return [entry for entry in unexpired if not entry.player.asked_for_erasure]

    @property
    def in_season_table(self):
        with_results = {entry.player for meeting in self.season for entry in meeting.entries if entry.played}
        return {entry.name for entry in self.naming_in_season if entry.player in with_results}

    @property
    def in_public_season_table(self):
        entries = [entry for meeting in self.season for entry in meeting.entries]
        hidden = {entry.player for entry in entries if entry.played and entry.withdrew}
        return self.in_season_table & {entry.name for entry in self.naming_in_season if entry.player not in hidden}

    def confirm_who_is_who(self):
        """The organiser joins the entries that the season names alike, unless that would put two in one event."""
        # Whoever was erased and never came has left nothing in the season.
        entries = [(one, entry) for one in self.season for entry in one.entries if entry.played or not entry.erased]
        for name in {entry.name for entry in self.naming_in_season}:
            players = {entry.player for entry in self.naming_in_season if entry.name == name}
            events = [meeting for meeting, entry in entries if entry.player in players and not entry.cancelled]
            if len(events) == len(set(events)):
                one = Player()
                for entry in (entry for meeting in self.meetings for entry in meeting.entries):
                    entry.player = one if entry.player in players else entry.player
