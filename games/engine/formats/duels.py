"""Matches of two, by the Swiss system or by lots (§6.1, §6.2)."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping

from games.engine.facts import GameRecord, Match, Record, Round
from games.engine.formats.ahead import ByLots
from games.engine.formats.base import ByStanding, about_team_mates, teams_kept_apart
from games.engine.pairing import BYE, Field, Pair, pair_field, with_sides
from games.engine.pairing.sides import wrong_sides
from games.engine.ranking.tally import Tally, tally
from tournament.rules import Rules
from tournament.untranslated import Translate


class SwissDuels(ByStanding):
    chooses_pairs = True

    def pair(self, record: Record, position: int, number: int, players: Collection[int]) -> Round:
        return _paired(field_by_points(record, position, number, players, tally(record.games[position])))

    def pairs_early(self, rules: Rules) -> bool:
        """Sides and team-mates come before points, and only a draw of the whole round can weigh them."""
        return not (rules.sides or rules.team_mates_apart)

    def described(self, rules: Rules, _: Translate) -> Iterator[str]:
        yield from super().described(rules, _)
        yield from about_team_mates(rules, _)

    def by_hand(self, rules: Rules, _: Translate) -> Iterator[str]:
        yield from super().by_hand(rules, _)
        yield _(
            "If their count is odd, draw the bye among those with the fewest points who have not had one in this game."
        )
        yield _(
            "Group the slips by points and draw pairs within each group, from the top. "
            "Someone left over joins the next group."
        )
        yield from _checked_by_hand(rules, _)


class DuelsByLots(ByLots):
    chooses_pairs = True

    def pair(self, record: Record, position: int, number: int, players: Collection[int]) -> Round:
        return _paired(_field(record, position, number, dict.fromkeys(players, 0)))

    def by_hand(self, rules: Rules, _: Translate) -> Iterator[str]:
        yield from super().by_hand(rules, _)
        yield _("If their count is odd, draw the bye among those who have not had one in this game.")
        yield _("Mix the other slips and draw them in pairs. Points play no part.")
        yield from _checked_by_hand(rules, _)


def _checked_by_hand(rules: Rules, _: Translate) -> Iterator[str]:
    yield _(
        "If a pair has already met in this game, draw again or swap with the nearest pair. "
        "Allow a repeat only when there is no other way."
    )
    if rules.sides:
        yield _("Whoever has started less often starts. If that is level, change sides from the last round, or toss.")
    yield from about_team_mates(rules, _)


def paired_by_hand(record: Record, position: int, number: int, one: int, other: int) -> Match:
    """The match of two whom the desk has paired in that round, with sides by the draw's aims.

    Where either way round is as good so far, it suits the rounds that are already drawn after it.
    """
    field = _field(record, position, number - record.games[position].rounds_before, {one: 0, other: 0})
    if field.sides is None:
        return Match((one, other))
    before, after = field.sides, sides_in(record.games[position].rounds[number:])

    def faults(way: Pair) -> tuple[int, int]:
        so_far = {player: [*before.get(player, ()), player == way[0]] for player in way}
        return sum(map(wrong_sides, so_far.values())), sum(wrong_sides(so_far[p] + after.get(p, [])) for p in way)

    drawn = with_sides(field, (one, other))
    return Match(min(drawn, drawn[::-1], key=faults))


def field_by_points(
    record: Record, position: int, number: int, players: Collection[int], tallies: Mapping[int, Tally]
) -> Field:
    """Those players, to be paired for that round by their points."""
    # The pairing counts in whole numbers, from 0 up.
    least = min([0, *(own.points for own in tallies.values())])
    scale = max((own.points.denominator for own in tallies.values()), default=1)
    return _field(record, position, number, {p: int((tallies[p].points - least) * scale) for p in players})


def _paired(field: Field) -> Round:
    """It avoids every pair and bye that the record holds."""
    pairs, points = pair_field(field), field.points
    leaders_first = sorted((pair for pair in pairs if pair[0] != BYE), key=lambda p: -points[p[0]] - points[p[1]])
    matches = tuple(Match(with_sides(field, pair)) for pair in leaders_first)
    return Round(matches, tuple(b for a, b in pairs if a == BYE))


def _field(record: Record, position: int, number: int, points: dict[int, int]) -> Field:
    game = record.games[position]
    rules = game.stage.rules
    other_rounds = (round_ for other in record.games if other is not game for round_ in other.rounds)
    met = {pair for round_ in game.stage.rounds for pair in pairs_of(round_)}
    return Field(
        points=points,
        met=met | {(BYE, player) for player in _as_if_they_had_a_bye(game, rules)},
        other_byes=Counter(holder for round_ in other_rounds for holder in round_.byes),
        # Those whom early pairs leave are no closed field, so there is nothing to look ahead to.
        rounds_after=0 if (early := game.stage.partial_round) and early.matches else rules.rounds - number,
        lot=f"{record.lot_seed}/{position}/{number}",
        teams=teams_kept_apart(record, rules),
        sides=sides_in(game.stage.rounds[: number - 1]) if rules.sides else None,
    )


def _as_if_they_had_a_bye(game: GameRecord, rules: Rules) -> Iterator[int]:
    """Those who have had a win's points without playing, where a bye would pay them that again."""
    if rules.bye >= rules.win:
        for round_ in game.stage.rounds:
            yield from (match.winner for match in round_.matches if match.winner and match.how == "walkover")
            yield from (player for player, points in round_.requested_byes.items() if points >= rules.win)


def sides_in(rounds: Iterable[Round]) -> dict[int, list[bool]]:
    sides = defaultdict(list)
    for round_ in rounds:
        for match in round_.matches:
            if match.is_open or match.is_played:
                for player in match.players:
                    sides[player].append(player == match.players[0])
    return dict(sides)


def pairs_of(round_: Round) -> list[Pair]:
    """The round's pairs, with each bye as a pair with BYE."""
    return [*(match.pair for match in round_.matches), *((BYE, holder) for holder in round_.byes)]
