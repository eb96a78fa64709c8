"""What the public may see: short names, and nothing of the tables while they are held back."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.round_names import game_state, round_name
from games.snapshot import MatchRow
from games.waiting import Wait, Waits
from games.whereabouts import whereabouts
from standings.bracket import Bracket, bracket
from standings.ceremony import Ceremony, ceremony_of
from standings.cross_table import CrossTable, cross_table
from standings.evening import Evening
from standings.honours import Honour
from standings.names import numbered
from standings.rows import GENERAL, Classification, Tie
from standings.scoring import standings_document
from standings.tables import Table, gone_home, stake_in_words, table, team_name, title_of
from tournament.models import Game
from tournament.points import Exact
from tournament.polish import sort_key

# With more, the call gives their names alone.
_MOST_THROWERS_WITH_STAKES = 6


class Coming(NamedTuple):
    """A player's next match in one game."""

    game: Game
    # Blank until it is drawn.
    opponent: str
    # Such as "when Olek N. finishes". Blank while something else holds the player up: a break, or a throw.
    when: str


class Call(NamedTuple):
    # It is new whenever the players must move.
    key: str
    # To be read aloud.
    words: str


class _HallLine(NamedTuple):
    """A spot on the projector. It is plain values, so that `shown_by` renders only the lines that a result changed."""

    number: int
    name: str
    with_sides: bool
    state: str = ""
    must_throw: bool = False
    game: str = ""
    kind: str = ""
    limit: int | None = None
    board: int | None = None
    called_at: datetime | None = None
    opponent: str = ""
    at_a_table: bool = False
    seat: int = 0
    side: str = ""


class Spot(NamedTuple):
    number: int
    name: str
    state: str
    match: MatchRow | None = None
    game: Game | None = None
    # At a table, all the others.
    opponent: str = ""
    must_throw: bool = False
    # The first seat starts. 0 where the draw does not say who does.
    seat: int = 0
    # At a table: everyone, in order of seats.
    seats: tuple[str, ...] = ()
    # The name of a round of the finals.
    stage: str = ""
    # For someone who is not at a board: one for each game, the likeliest to be next first.
    coming: tuple[Coming, ...] = ()
    # Some game of the event says who starts.
    with_sides: bool = False

    @property
    def line(self) -> _HallLine:
        who = (self.number, self.name, self.with_sides)
        if self.is_waiting:
            game, _opponent, when = self.coming[0]
            return _HallLine(*who, when, game=game.label, kind=game.kind)
        if self.state or not (self.game and self.match):
            return _HallLine(*who, self.state, self.must_throw)
        return _HallLine(
            *who,
            game=self.game.label,
            kind=self.game.kind,
            limit=self.game.time_limit,
            board=self.match.board,
            called_at=self.match.called_at,
            opponent=self.opponent,
            at_a_table=bool(self.seats),
            seat=self.seat,
            side=self.side,
        )

    @property
    def call(self) -> str:
        return _call_key(self.match) if self.match and self.match.board else ""

    @property
    def is_waiting(self) -> bool:
        return bool(self.coming and self.coming[0].when)

    @property
    def side(self) -> str:
        if self.seats:
            return _("seat %(seat)s") % {"seat": self.seat}
        return "" if not self.seat else pgettext("moves first", "starts") if self.seat == 1 else _("second move")


def _call_key(match: MatchRow) -> str:
    return f"{match.pk}-{match.board}-{match.called_at.timestamp() if match.called_at else 0:.0f}"


class Laurel(NamedTuple):
    game: Game | None
    place: int
    # Blank until it is revealed.
    name: str
    # None until then, and where there are none to show.
    points: Exact | None
    just_revealed: bool
    # The podium that it is shown with.
    of: Classification = GENERAL
    # That podium's title; blank for the general one.
    table: str = ""

    @property
    def is_title(self) -> bool:
        """It is a game's winner, beside the general podium."""
        return self.game is not None and self.of == GENERAL


@dataclass
class PublicView:
    evening: Evening

    @cached_property
    def names(self) -> dict[int, str]:
        return numbered(self.evening.short_names)

    @cached_property
    def hidden(self) -> set[int]:
        """Their start numbers are never shown with a category or a team."""
        return {number for number, person in self.evening.play.people.items() if person.hidden}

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

    def table(self, position: Classification | int | None) -> Table | None:
        if self.held_back:
            return None
        shown = table(self.evening, position, self.names, f"/e/{self.evening.play.event.slug}/player/", self.hidden)
        shown.throws = [line for line in shown.throws if line.counts]
        return shown

    def bracket(self, position: int) -> Bracket | None:
        return None if self.held_back else bracket(self.evening.play, position, self.names)

    def cross_table(self, position: int) -> CrossTable | None:
        return None if self.held_back else cross_table(self.evening, position, self.names)

    @cached_property
    def says_who_starts(self) -> bool:
        return any(rules.sides or rules.at_tables for rules in self.evening.play.rules)

    def spot(self, number: int) -> Spot:
        play = self.evening.play
        match, state = whereabouts(play, number)
        must_throw, coming = number in self.throwers, tuple[Coming, ...]()
        if state:
            is_free = not (must_throw or play.event.hall_paused or play.people[number].away)
            waits = self._waits.of(number)
            coming = tuple(self._coming(wait, number, is_free) for wait in waits)
            match = next((wait.match for wait in waits if wait.match), None)
            # They may be sitting out all the rounds that are left.
            state = _("no more matches") if is_free and not waits else state
        # Someone at a board finishes the match first.
        if must_throw and state:
            state = _("to the desk for a throw")
        spot = Spot(
            number, self.names[number], state, must_throw=must_throw, coming=coming, with_sides=self.says_who_starts
        )
        if match is None:
            return spot
        rules, players = play.rules[match.game], play.present(match) if match.facts.seats else match.facts.players
        opponent = ", ".join([self.names[player] for player in players if player != number])
        seat = players.index(number) + 1 if rules.sides or rules.at_tables else 0
        seats = tuple(self.names[player] for player in players) if match.facts.seats else ()
        stage = ""
        if match.finals and not self.held_back:
            stage = round_name(play.record.games[match.game], rules, match.round, third_place=match.facts.third_place)
        game = play.games[match.game]
        return spot._replace(match=match, game=game, opponent=opponent, seat=seat, seats=seats, stage=stage)

    @cached_property
    def _waits(self) -> Waits:
        return Waits(self.evening.play)

    def _coming(self, wait: Wait, number: int, is_free: bool) -> Coming:
        play = self.evening.play
        others = [self.names[player] for player in play.present(wait.match) if player != number] if wait.match else []
        when = wait.in_words(self.names, at_tables=play.rules[wait.game].at_tables) if is_free else ""
        return Coming(play.games[wait.game], ", ".join(others), when)

    def board_calls(self) -> list[Call]:
        """Every match that is at a board."""
        play, sentence = self.evening.play, _("%(names)s: %(game)s, board %(board)d.")
        labels, calls = [game.label for game in play.games], []
        for match in play.open_matches:
            if match.board:
                names = ", ".join([self.names[player] for player in play.present(match)])
                words = sentence % {"names": names, "game": labels[match.game], "board": match.board}
                calls.append(Call(_call_key(match), words))
        return calls

    def progress(self) -> list[tuple[Game, str]]:
        """Each game, and the round that it is in."""
        play = self.evening.play
        return list(zip(play.games, map(game_state, play.record.games, play.rules), strict=True))

    @cached_property
    def _calls(self) -> list[tuple[Tie, list[int]]]:
        """Each tie that needs a throw, with those called to it. A referee rolls for anyone who has gone home."""
        ties = self.evening.standings.dice_needed
        return [(tie, [p for p in tie.players if not gone_home(self.evening, p)]) for tie in ties]

    def _stake(self, tie: Tie, player: int) -> str:
        is_secret = self.held_back or (tie.category and player in self.hidden)
        return "" if is_secret else stake_in_words(self.evening, tie)

    @cached_property
    def throwers(self) -> dict[int, str]:
        """Who must throw, and for what. The stake is blank while the tables are held back."""
        stakes: dict[int, list[str]] = {}
        for tie, players in self._calls:
            for player in players:
                stakes.setdefault(player, []).append(self._stake(tie, player))
        return {player: "; ".join(filter(None, own)) for player, own in stakes.items()}

    def throws_needed(self) -> list[str]:
        """Each tie in words. For a crowd or a secret stake: only the names, in an order that tells nothing."""
        are_told = all(self._stake(tie, player) for tie, players in self._calls for player in players)
        if not are_told or len(self.throwers) > _MOST_THROWERS_WITH_STAKES:
            return [self.names[number] for number in self.alphabetical() if number in self.throwers]
        return [
            f"{stake_in_words(self.evening, tie)}: {', '.join(self.names[player] for player in players)}"
            for tie, players in self._calls
            if players
        ]

    @cached_property
    def laurels(self) -> list[Laurel]:
        """Everyone who is honoured, in the ceremony's order, once the results are final."""
        return [self._laurel(honour, step) for step, honour in enumerate(self.ceremony.honours, 1)]

    def _laurel(self, honour: Honour, step: int) -> Laurel:
        evening, revealed = self.evening, self.ceremony.step
        is_title = evening.standings.has_general and honour.game is not None
        of = GENERAL if is_title else honour.classification
        points: Exact | None = None
        if revealed is not None and step > revealed:
            name = ""
        elif honour.category and honour.player in self.hidden:
            name = _("name hidden")
        else:
            name = team_name(evening, honour.team, self.hidden) if honour.team else self.names[honour.player]
            # After finals the points no longer follow the places.
            points = None if honour.game is not None and evening.record.games[honour.game].finals else honour.points
        game = None if honour.game is None else evening.play.games[honour.game]
        title = "" if of == GENERAL else title_of(evening, of)
        return Laurel(game, honour.place, name, points, step == revealed, of, title)

    @property
    def podium(self) -> list[Laurel]:
        """The general one."""
        return [laurel for laurel in reversed(self.laurels) if laurel.of == GENERAL and not laurel.is_title]

    def document(self) -> dict[str, Any]:
        document = standings_document(self.evening.standings)
        document["general"] = [row for row in document["general"] if row["player"] in self.names]
        for category in document.get("categories", ()):
            category["table"] = [row | {"player": self._unless_hidden(row["player"])} for row in category["table"]]
        if "teams" in document:
            here = {self.evening.play.people[number].team for number in self.names} - {None}
            shown = {name for name in here if name and team_name(self.evening, name, self.hidden) == name}
            document["teams"] = [
                row if row["name"] in shown else row | {"name": None}
                for row in document["teams"]
                if row["name"] in here
            ]
        for tie in document["dice_needed"]:
            if "category" in tie:
                tie["players"] = list(map(self._unless_hidden, tie["players"]))
        if self.held_back:
            document |= {key: [] for key in ("general", "teams", "dice_needed") if key in document} | {"final": False}
            for game in document["games"]:
                game |= {"winner": None, "table": []}
            for category in document.get("categories", ()):
                category["table"] = []
        short = self.evening.short_names
        players = [{"number": number, "name": short[number] or None} for number in short]
        return document | {"event": self.evening.record.event, "players": players, "held_back": self.held_back}

    def _unless_hidden(self, player: int) -> int | None:
        return None if player in self.hidden else player
