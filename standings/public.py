"""What the public may see: short names, and nothing of the tables while they are held back."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from games.snapshot import MatchRow
from games.whereabouts import whereabouts
from standings.ceremony import Ceremony, ceremony_of
from standings.evening import Evening
from standings.names import numbered
from standings.scoring import standings_document
from standings.tables import Table, table, tie_in_words, title_of
from tournament.models import Game
from tournament.polish import sort_key


class Spot(NamedTuple):
    number: int
    name: str
    state: str
    match: MatchRow | None = None
    game: Game | None = None
    opponent: str = ""
    must_throw: bool = False


class Laurel(NamedTuple):
    game: Game | None
    place: int
    # Blank until it is revealed.
    name: str
    points: int | None
    just_revealed: bool


@dataclass
class PublicView:
    evening: Evening

    @cached_property
    def names(self) -> dict[int, str]:
        return numbered(self.evening.short_names)

    @cached_property
    def ceremony(self) -> Ceremony:
        return ceremony_of(self.evening)

    @property
    def held_back(self) -> bool:
        return self.ceremony.holds_back

    @property
    def begun(self) -> bool:
        return self.evening.record.begun

    @property
    def over(self) -> bool:
        return self.begun and all(scored.finished for scored in self.evening.standings.games)

    def alphabetical(self) -> list[int]:
        """Hidden names go last, by number: a place in the alphabet would give them away."""
        short = self.evening.short_names
        return sorted(short, key=lambda number: (not short[number], sort_key(short[number]), number))

    def table(self, position: int | None) -> Table | None:
        if self.held_back:
            return None
        shown = table(self.evening, position, self.names, f"/e/{self.evening.play.event.slug}/player/")
        shown.throws = [line for line in shown.throws if line.counts]
        return shown

    def spot(self, number: int) -> Spot:
        match, state = whereabouts(self.evening.play, number)
        must_throw = number in self.throwers
        # Someone at a board finishes the match first.
        if must_throw and state:
            state = _("to the desk for a throw")
        if match is None:
            return Spot(number, self.names[number], state, must_throw=must_throw)
        opponent = self.names[match.facts.a + match.facts.b - number]
        return Spot(number, self.names[number], state, match, self.evening.play.games[match.game], opponent, must_throw)

    @cached_property
    def throwers(self) -> dict[int, str]:
        """Who must throw, and for what. The stake is blank while the tables are held back."""
        stakes: dict[int, list[str]] = {}
        for tie in self.evening.standings.dice_needed:
            stake = _("%(table)s, place %(place)d") % {"table": title_of(self.evening, tie.game), "place": tie.place}
            for player in tie.players:
                stakes.setdefault(player, []).append(stake)
        return {player: "" if self.held_back else "; ".join(own) for player, own in stakes.items()}

    def throws_needed(self) -> list[str]:
        """While the tables are held back: only the names, in an order that tells nothing."""
        if not self.held_back:
            return [tie_in_words(self.evening, tie, self.names) for tie in self.evening.standings.dice_needed]
        return [self.names[number] for number in self.alphabetical() if number in self.throwers]

    @cached_property
    def laurels(self) -> list[Laurel]:
        """The games' winners and the podium, once the results are final."""
        revealed, games = self.ceremony.step, self.evening.play.games
        return [
            Laurel(
                None if honour.game is None else games[honour.game],
                honour.place,
                self.names[honour.player] if revealed is None or step <= revealed else "",
                honour.points if revealed is None or step <= revealed else None,
                step == revealed,
            )
            for step, honour in enumerate(self.ceremony.honours, 1)
        ]

    @property
    def podium(self) -> list[Laurel]:
        return [laurel for laurel in reversed(self.laurels) if laurel.game is None]

    def document(self) -> dict[str, Any]:
        document = standings_document(self.evening.standings)
        document["general"] = [row for row in document["general"] if row["player"] in self.names]
        if self.held_back:
            document |= {"general": [], "dice_needed": [], "final": False}
            for game in document["games"]:
                game |= {"winner": None, "table": []}
        short = self.evening.short_names
        players = [{"number": number, "name": short[number] or None} for number in short]
        return document | {"event": self.evening.record.event, "players": players, "held_back": self.held_back}
