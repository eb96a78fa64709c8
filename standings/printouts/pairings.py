"""A round's pairings or seating for the wall and the boards, so with the names that the public sees."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from games.desk.columns import Pairing, pairings
from games.engine.draw import repeats
from games.engine.facts import GameRecord
from games.engine.formats.ahead import current_round
from games.engine.groups import resting
from games.engine.pairing import BYE
from games.engine.stages import bracket_of
from games.round_names import round_heading, round_name
from standings.screens.public import PublicView
from tournament.models import Game
from tournament.rules import Rules
from tournament.web.point_fields import points_text


class Side(NamedTuple):
    number: int
    name: str
    won: bool = False
    # Both are blank until there is a result to show.
    place: str = ""
    score: str = ""


class PrintedMatch(NamedTuple):
    """A match of two, or a table."""

    pairing: Pairing
    # In order of seats.
    players: tuple[Side, ...]
    # How it was decided. Blank for an ordinary win, and while the tables are held back.
    note: str
    drawn: bool
    # Such as "match for third place", where the round's own name does not say it.
    name: str
    # Such as "group B". Blank where its stage has only one.
    group: str


class Entry(NamedTuple):
    player: Side
    # None for someone who has no match.
    pair: PrintedMatch | None
    # Who starts, the seat, or why there is no match.
    note: str = ""

    @property
    def others(self) -> list[Side]:
        return [side for side in self.pair.players if side != self.player] if self.pair else []


@dataclass
class RoundSheet:
    game: Game
    # The finals' rounds are numbered on from the others.
    number: int
    by_board: list[PrintedMatch]
    by_name: list[Entry]
    # Each holder, and whether they have had one before.
    byes: list[tuple[Side, bool]]
    title: str
    rules: Rules
    finals: bool
    # Those who have no match, other than by a bye.
    left_out: list[Entry]

    @property
    def may_be_drawn(self) -> bool:
        return self.rules.draw is not None and not self.finals


def current_sheets(public: PublicView) -> list[RoundSheet]:
    """The round that each game is playing, or played last. Finals and early pairs may make that two."""
    games = enumerate(public.scoreboard.record.games)
    return [round_sheet(public, position, number) for position, game in games for number in _current_rounds(game)]


def _current_rounds(game: GameRecord) -> list[int]:
    if not (game.stage.is_seeded and game.stage.rounds):
        current = {game.rounds_before + current_round(game.stage.rounds)} if game.stage.rounds else set()
        return sorted(current | {len(game.rounds)} if game.stage.partial_round else current)
    rounds = enumerate(game.rounds, 1)
    return [n for n, round_ in rounds if any(match.is_open for match in round_.matches)] or [len(game.rounds)]


def round_sheet(public: PublicView, position: int, number: int) -> RoundSheet:
    state = public.scoreboard.state
    played = state.record.games[position]
    index = [at for at, stage in enumerate(played.stages) for _round in stage.rounds][number - 1]
    rules = played.stages[index].rules
    finals = rules.is_bracket
    is_secret = public.held_back and (finals or index > 0)
    matches = [match for match in state.matches if (match.game, match.round) == (position, number)]
    if is_secret:
        # Who played in a later stage is a result, so only the calls to boards stay.
        matches = [match for match in matches if match.facts.is_open]
    matches.sort(key=lambda match: (not match.facts.is_open, not match.board, match.board))
    name = round_name(played, number)
    pairs = [_printed_match(public, pairing, name) for pairing in pairings(state, position, matches)]
    left_out = [] if is_secret else _left_out(public, position, number)
    entries = {entry.player.number: entry for entry in (*left_out, *_entries(pairs, state.games[position], rules))}
    byes = [] if is_secret else [Side(holder, public.names[holder]) for holder in played.rounds[number - 1].byes]
    entries |= {bye.number: Entry(bye, None, _("bye")) for bye in byes}
    return RoundSheet(
        game=state.games[position],
        number=number,
        by_board=pairs,
        by_name=[entries[player] for player in public.alphabetical() if player in entries],
        byes=[(bye, (number, (BYE, bye.number)) in repeats(played)) for bye in byes],
        title=_("Finals") if finals and public.held_back else capfirst(round_heading(played, number)),
        rules=rules,
        finals=finals,
        left_out=left_out,
    )


def _printed_match(public: PublicView, pairing: Pairing, name_of_round: str) -> PrintedMatch:
    facts = pairing.match.facts
    has_result = not (facts.is_open or public.held_back)

    def side(player: int) -> Side:
        if not has_result:
            return Side(player, public.names[player])
        place = str((facts.places or {}).get(player, "–"))
        score = points_text(facts.score(player)) if facts.scores and facts.came(player) else ""
        return Side(player, public.names[player], facts.won(player), place, score)

    # A table plays on without its leavers.
    present = public.scoreboard.state.present(pairing.match) if facts.is_table and facts.is_open else []
    players = tuple(map(side, present if len(present) > 1 else facts.players))
    note, drawn = (pairing.note, facts.how == "draw") if has_result else ("", False)
    match = pairing.match
    is_secret = public.held_back and (match.in_bracket or match.stage > 0)
    name = "" if is_secret or pairing.stage == name_of_round else pairing.stage
    name, group = (name, "") if match.in_bracket else ("", name)
    return PrintedMatch(pairing, players, note, drawn, name, group)


def _entries(pairs: list[PrintedMatch], game: Game, rules: Rules) -> list[Entry]:
    def role(seat: int) -> str:
        if rules.at_tables:
            return str(seat)
        return game.side(seat) if rules.sides else ""

    return [Entry(own, pair, role(seat)) for pair in pairs for seat, own in enumerate(pair.players, 1)]


def _left_out(public: PublicView, position: int, number: int) -> list[Entry]:
    state = public.scoreboard.state
    played = state.record.games[position]
    round_, reasons = played.rounds[number - 1], {}
    for player, points in round_.requested_byes.items():
        reasons[player] = _("sits out (points: %(points)s)") % {"points": points_text(points)}
    reasons |= dict.fromkeys(resting(state.record, played, number), _("rests"))
    if number == played.rounds_before + 1 and not public.held_back and (bracket := bracket_of(played)):
        passes = (slot.players for slot in bracket.slots if slot.round == 1)
        reasons |= {players[0]: _("free pass") for players in passes if len(players) == 1 and players[0]}
    return [Entry(Side(player, public.names[player]), None, reason) for player, reason in reasons.items()]
