"""What the public may see: short names, and nothing of the rankings while they are held back."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from games.public_names import for_screens
from games.words import game_state
from standings.rankings.bracket import Bracket, bracket
from standings.rankings.cross_table import CrossTable, cross_tables
from standings.rankings.lines import Ranking
from standings.scoreboard import Scoreboard
from standings.scoring.document import standings_document
from standings.scoring.rows import Classification, Tie
from standings.screens.ceremony import Ceremony, ceremony_of
from standings.screens.directions import Directions
from standings.screens.podium import PodiumPlace, podium_places
from standings.words import stake_in_words, team_name, unnamed_in
from tournament.models import Game
from tournament.polish import sort_key

# With more, the call gives their names alone.
_MOST_THROWERS_WITH_STAKES = 6


@dataclass
class PublicView:
    scoreboard: Scoreboard

    @cached_property
    def names(self) -> dict[int, str]:
        return for_screens(self.scoreboard.state.short_names, self.scoreboard.state.event)

    @cached_property
    def ceremony(self) -> Ceremony:
        return ceremony_of(self.scoreboard)

    @property
    def held_back(self) -> bool:
        return self.scoreboard.state.event.revealed is not None and self.ceremony.holds_back

    @property
    def begun(self) -> bool:
        return self.scoreboard.record.begun

    @property
    def over(self) -> bool:
        return self.begun and all(ranking.finished for ranking in self.scoreboard.standings.games)

    def alphabetical(self) -> list[int]:
        """Start numbers in order of name. Hidden names go last: a place in the alphabet would give them away."""
        short = self.scoreboard.state.short_names
        return sorted(short, key=lambda number: (not short[number], sort_key(short[number]), number))

    def ranking(self, of: Classification) -> Ranking | None:
        if self.held_back:
            return None
        cards = f"/e/{self.scoreboard.state.event.slug}/player/"
        shown = Ranking(self.scoreboard, of, self.names, cards, hidden=self.scoreboard.hidden)
        shown.throws = [line for line in shown.throws if line.counts]
        return shown

    def bracket(self, position: int) -> Bracket | None:
        return None if self.held_back else bracket(self.scoreboard.state, position, self.names)

    def cross_tables(self, position: int) -> list[CrossTable]:
        return [] if self.held_back else cross_tables(self.scoreboard.games[position], self.names)

    @cached_property
    def directions(self) -> Directions:
        return Directions(self.scoreboard, self.names, self.throwers, held_back=self.held_back)

    def progress(self) -> list[tuple[Game, str]]:
        """Each game, and the round that it is in."""
        return [(game.stored, game_state(game.played)) for game in self.scoreboard.games]

    @cached_property
    def _ties_to_throw(self) -> list[tuple[Tie, list[int]]]:
        """Each tie that needs a throw, with those called to it. A referee rolls for anyone who has gone home."""
        ties = self.scoreboard.standings.dice_needed
        return [(tie, [p for p in tie.players if not self.scoreboard.has_gone_home(p)]) for tie in ties]

    def _stake(self, tie: Tie, player: int) -> str:
        is_secret = self.held_back or player in unnamed_in(tie.classification, self.scoreboard.hidden)
        return "" if is_secret else stake_in_words(self.scoreboard, tie)

    @cached_property
    def throwers(self) -> dict[int, str]:
        """Who must throw, and for what. The stake is blank while the rankings are held back."""
        stakes: dict[int, list[str]] = {}
        for tie, players in self._ties_to_throw:
            for player in players:
                stakes.setdefault(player, []).append(self._stake(tie, player))
        return {player: "; ".join(filter(None, own)) for player, own in stakes.items()}

    def throws_needed(self) -> list[str]:
        """Each tie in words. For a crowd or a secret stake: only the names, in an order that tells nothing."""
        are_told = all(self._stake(tie, player) for tie, players in self._ties_to_throw for player in players)
        if not are_told or len(self.throwers) > _MOST_THROWERS_WITH_STAKES:
            return [self.names[number] for number in self.alphabetical() if number in self.throwers]
        return [
            f"{stake_in_words(self.scoreboard, tie)}: {', '.join(self.names[player] for player in players)}"
            for tie, players in self._ties_to_throw
            if players
        ]

    @cached_property
    def podium_places(self) -> list[PodiumPlace]:
        """Everyone who is honoured, in the ceremony's order, once the results are final."""
        return podium_places(self.scoreboard, self.ceremony, self.names, self.scoreboard.hidden)

    def document(self) -> dict[str, Any]:
        """The standings document, less whatever is hidden or held back."""
        document, hidden = standings_document(self.scoreboard.standings), self.scoreboard.hidden
        document["general"] = [row for row in document["general"] if row["player"] in self.names]
        for category in document.get("categories", ()):
            category["table"] = [
                row | {"player": None} if row["player"] in hidden else row for row in category["table"]
            ]
        if "teams" in document:
            here = {self.scoreboard.state.people[number].team for number in self.names}
            document["teams"] = [
                row if team_name(self.scoreboard, row["name"], hidden) == row["name"] else row | {"name": None}
                for row in document["teams"]
                if row["name"] in here
            ]
        for tie in document["dice_needed"]:
            if "category" in tie:
                tie["players"] = [None if player in hidden else player for player in tie["players"]]
        if self.held_back:
            document |= {key: [] for key in ("general", "teams", "dice_needed") if key in document} | {"final": False}
            for game in document["games"]:
                game |= {"winner": None, "table": []}
                for stage in game.get("stages", ()):
                    for group in stage.get("groups", ()):
                        group["table"] = []
            for category in document.get("categories", ()):
                category["table"] = []
        short = self.scoreboard.state.short_names
        players = [{"number": number, "name": short[number] or None} for number in short]
        return document | {"event": self.scoreboard.record.event, "players": players, "held_back": self.held_back}
