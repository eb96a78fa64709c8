"""A round's pairings or seating for the wall and the boards, so with the names that the public sees."""

from typing import NamedTuple

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from games.engine.draw import repeats
from games.engine.facts import GameRecord
from games.engine.formats.ahead import current_round
from games.engine.groups import resting
from games.engine.pairing import BYE
from games.sheets import Pairing, allows_a_draw, pairings
from games.words import round_heading, round_name
from standings.screens.public import PublicView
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


class RoundSheet:
    def __init__(self, public: PublicView, position: int, number: int) -> None:
        """The finals' rounds are numbered on from the others."""
        state, played = public.scoreboard.state, public.scoreboard.state.record.games[position]
        stage, name = played.stage_of(number), round_name(played, number)
        self.game, self.rules, self.finals = state.games[position], stage.rules, stage.rules.is_bracket
        self.title = _("Finals") if self.finals and public.held_back else capfirst(round_heading(played, number))
        self.may_be_drawn = allows_a_draw(self.game, self.rules)
        # Who played in a later stage is a result, so only the calls to boards stay.
        is_secret = public.held_back and (self.finals or stage is not played.stages[0])
        own = (match for match in state.matches if (match.game, match.round) == (position, number))
        matches = [match for match in own if match.facts.is_open or not is_secret]
        matches.sort(key=lambda match: (not match.facts.is_open, not match.board, match.board))
        self.by_board = [_printed_match(public, one, name, is_secret) for one in pairings(state, position, matches)]
        # Those who have no match, other than by a bye.
        self.left_out = [] if is_secret else _left_out(public, position, number)
        byes = [] if is_secret else [Side(holder, public.names[holder]) for holder in played.rounds[number - 1].byes]
        # Each holder, and whether they have had one before.
        repeated = repeats(played) if byes else set()
        self.byes = [(bye, (number, (BYE, bye.number)) in repeated) for bye in byes]
        playing = [Entry(own, m, self._role(seat)) for m in self.by_board for seat, own in enumerate(m.players, 1)]
        entries = {one.player.number: one for one in (*self.left_out, *playing)}
        entries |= {bye.number: Entry(bye, None, _("bye")) for bye in byes}
        self.by_name = [entries[player] for player in public.alphabetical() if player in entries]

    def _role(self, seat: int) -> str:
        if self.rules.at_tables:
            return str(seat)
        return self.game.side(seat) if self.rules.sides else ""


def current_sheets(public: PublicView) -> list[RoundSheet]:
    """The round that each game is playing, or played last. Finals and early pairs may make that two."""
    games = enumerate(public.scoreboard.record.games)
    return [RoundSheet(public, position, number) for position, game in games for number in _current_rounds(game)]


def _current_rounds(game: GameRecord) -> list[int]:
    if not (game.stage.is_seeded and game.stage.rounds):
        current = {game.rounds_before + current_round(game.stage.rounds)} if game.stage.rounds else set()
        return sorted(current | {len(game.rounds)} if game.stage.partial_round else current)
    rounds = enumerate(game.rounds, 1)
    return [n for n, round_ in rounds if any(match.is_open for match in round_.matches)] or [len(game.rounds)]


def _printed_match(public: PublicView, pairing: Pairing, name_of_round: str, is_secret: bool) -> PrintedMatch:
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
    name = "" if is_secret or pairing.stage == name_of_round else pairing.stage
    name, group = (name, "") if pairing.match.in_bracket else ("", name)
    return PrintedMatch(pairing, players, note, drawn, name, group)


def _left_out(public: PublicView, position: int, number: int) -> list[Entry]:
    state = public.scoreboard.state
    played = state.record.games[position]
    round_, reasons = played.rounds[number - 1], {}
    for player, points in round_.requested_byes.items():
        reasons[player] = _("sits out (points: %(points)s)") % {"points": points_text(points)}
    reasons |= dict.fromkeys(resting(state.record, played, number), _("rests"))
    if number == played.rounds_before + 1 and not public.held_back and (bracket := state.brackets[position]):
        reasons |= dict.fromkeys(bracket.free_passes, _("free pass"))
    return [Entry(Side(player, public.names[player]), None, reason) for player, reason in reasons.items()]
