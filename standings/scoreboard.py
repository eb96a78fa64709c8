"""An event at one moment: its state, its throws, and the standings that follow from them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from games.actions import PlayAction
from games.cache import PerStamp
from games.engine import facts
from games.engine.ranking.levels import placings
from games.engine.stage_order import GroupOrder, group_orders, stage_order
from games.engine.stages import is_at_a_cut
from games.public_names import NamesOnPublicPages, consenting_to_promotion
from games.state import EventState, read_state
from games.stored_stages import with_throws
from registration.actions import PersonAction
from standings.models import PrizePlan, Throw, category_key
from standings.scoring.game import game_ranking
from standings.scoring.honours import Award, PrizeRules, Prizes
from standings.scoring.rows import CategoryRanking, Classification, GameRanking, Row, TeamRow, throws_counted
from standings.scoring.standings import Standings, score
from tournament.models import Event


@dataclass(frozen=True)
class Scoreboard:
    state: EventState
    # Struck-out ones too.
    throws: list[Throw]
    record: facts.Record
    # Those who left a game after a stage of it was drawn, by the game's position and that stage's index.
    left_after_the_cut: dict[tuple[int, int], set[int]]
    prize_plan: PrizePlan
    prize_rules: PrizeRules

    @cached_property
    def prizes(self) -> Prizes:
        return Prizes(self.record, self.standings, self.prize_rules)

    @cached_property
    def standings(self) -> Standings:
        return score(self.record)

    @cached_property
    def before_the_cut(self) -> dict[int, GameRanking]:
        """The ranking without the present stage, by position, of each game that is past its first."""
        disqualified = {player.number for player in self.record.players if player.disqualified}
        return {
            position: game_ranking(before_stage(game, game.reached), self.record.rules_of(game), disqualified)
            for position, game in enumerate(self.record.games)
            if game.reached
        }

    def with_a_claim(self, position: int, index: int) -> set[int]:
        """Those who could enter that stage, were it drawn now. Going home after its draw takes nothing from a claim."""
        left = self.left_after_the_cut.get((position, index), ())
        return self.state.in_play[position].union(self.record.games[position].stages[index].entrants, left)

    @cached_property
    def orders_at_cuts(self) -> dict[tuple[int, int], list[GroupOrder]]:
        """In games in stages, the groups that lead to each later stage, by the game's position and its index."""
        found = {}
        for position, game in enumerate(self.record.games):
            for index in range(1, game.reached + 1 + is_at_a_cut(game)) if game.in_stages else ():
                claiming = self.with_a_claim(position, index)
                placed = claiming.union(
                    *(one.players for one in self.standings.games[position].stages[index - 1].places)
                )
                found[position, index] = [group.among(claiming) for group in group_orders(game, index - 1, placed)]
        return found

    @cached_property
    def counted_throws(self) -> set[Throw]:
        lists: dict[tuple[int | None, int | None], list[Throw]] = defaultdict(list)
        for throw in self.throws:
            if not throw.struck_out:
                lists[self.classification_of(throw).game, throw.stage].append(throw)
        counted = self._counted_positions() if lists else ()
        return {lists[game, stage][position] for game, stage, positions in counted for position in positions}

    def _counted_positions(self) -> Iterator[tuple[int | None, int | None, set[int]]]:
        """Those among the throws of a game, or of its stage with that number. One at a cut decided who went through."""
        standings, games = self.standings, self.record.games
        rankings: list[tuple[int | None, Standings | GameRanking | CategoryRanking]]
        rankings = [(None, standings), *enumerate(standings.games), *((t.game, t) for t in standings.categories)]
        rankings += [(game, ranking) for game, ranking in self.before_the_cut.items() if not games[game].in_stages]
        for game, ranking in rankings:
            stage = games[game].reached + 1 if game is not None and games[game].in_stages else None
            yield game, stage, ranking.counted_throws
        for (game, index), groups in self.orders_at_cuts.items():
            at_the_cut = throws_counted(placings(stage_order(groups, games[game].throws_of(index - 1))))
            yield game, index, at_the_cut | standings.games[game].stages[index - 1].counted_throws

    @cached_property
    def waiting_throws(self) -> set[Throw]:
        """Those that do not count yet, and may once play goes on. Any other that does not count is void."""
        idle = (throw for throw in self.throws if not throw.struck_out and throw not in self.counted_throws)
        return {t for t in idle if self.classification_of(t) in self.standings.unready and not self._is_behind(t)}

    def _is_behind(self, throw: Throw) -> bool:
        """Whether it was thrown in a stage that the game has left."""
        game = self.classification_of(throw).game
        return game is not None and throw.stage is not None and throw.stage <= self.record.games[game].reached

    def classification_of(self, throw: Throw) -> Classification:
        positions = {game.pk: position for position, game in enumerate(self.state.games)}
        game = None if throw.game_id is None else positions[throw.game_id]
        return Classification(game, throw.category.name if throw.category else None)

    @cached_property
    def _games_with_results(self) -> set[int]:
        decided = {match.game for match in self.state.matches if not match.facts.is_open}
        return decided | {position for position, ranking in enumerate(self.standings.games) if ranking.winner}

    def has_results(self, of: Classification) -> bool:
        return bool(self._games_with_results) if of.game is None else of.game in self._games_with_results

    def place_shown(self, of: Classification, row: Row | TeamRow) -> int | None:
        """The row's place on pages and paper. Before any result everyone is first, which tells nothing."""
        return row.place if self.has_results(of) else None

    def has_points(self, position: int | None) -> bool:
        """Whether that game pays points: a knock-out does not. None is the general classification."""
        return position is None or not self.record.games[position].stages[0].rules.is_bracket

    def has_gone_home(self, player: int) -> bool:
        """Whether they have left every game that they were in."""
        return all(player in game.withdrawn for game in self.record.games if player in game.players)

    @property
    def hidden(self) -> set[int]:
        """Start numbers of those hidden from the public, who are never shown there with a category or a team."""
        return {number for number, person in self.state.people.items() if person.hidden}

    @cached_property
    def promoted(self) -> frozenset[int]:
        """Numbers of the humans who consented to promotion."""
        return consenting_to_promotion(self.state.event)

    @cached_property
    def _page_names(self) -> NamesOnPublicPages:
        return NamesOnPublicPages(self.state)

    @property
    def short_names(self) -> dict[int, str]:
        """As public pages show them, for those checked in. A blank stands for a name that must not be shown."""
        return self._page_names.for_reader


def before_stage(game: facts.GameRecord, index: int) -> facts.GameRecord:
    """The game as it would be with that stage, and any after it, not yet drawn."""
    undrawn = (facts.Stage(stage.rules, settings=stage.settings) for stage in game.stages[index:])
    return replace(game, stages=(*game.stages[:index], *undrawn))


def _load_scoreboard(event: Event) -> Scoreboard:
    state = read_state(event)
    throws = list(event.throws.prefetch_related("category"))
    games = zip(state.games, state.record.games, strict=True)
    record = replace(
        state.record,
        games=tuple(with_throws(played, [t for t in throws if t.game_id == game.pk]) for game, played in games),
        throws=tuple(throw.as_fact(state.people) for throw in throws if throw.game_id is None and not throw.struck_out),
    )
    plan = PrizePlan.objects.filter(event=event).first() or PrizePlan()
    return Scoreboard(state, throws, record, _left_after_the_cut(state), plan, _prize_rules(event, plan))


def _prize_rules(event: Event, plan: PrizePlan) -> PrizeRules:
    awards = []
    for award in event.awards.select_related("holder"):
        holder = award.holder
        player = holder.number if holder and holder.checked_in and not holder.disqualified else None
        awards.append(Award(award.pk, award.title, player, award.is_extra))
    keys = {one.name: category_key(one.pk) for one in event.categories.all()} if plan.pk else {}
    return PrizeRules(plan.one_each, keys, plan.places, plan.priority, plan.ceremony_order, plan.skipped, awards)


def _left_after_the_cut(state: EventState) -> dict[tuple[int, int], set[int]]:
    positions = {game.pk: position for position, game in enumerate(state.games) if state.record.games[position].reached}
    if not positions:
        return {}
    actions = [PlayAction.STAGE_DRAWN, PlayAction.FINALS_DRAWN, PersonAction.GAME_LEFT]
    left: dict[tuple[int, int], set[int]] = {}
    for entry in state.event.history.filter(game__in=positions, action__in=actions).order_by("pk"):
        position = positions[entry.game_id or 0]
        count = len(state.record.games[position].stages)
        if entry.action != PersonAction.GAME_LEFT:
            # A bracket is the last stage.
            left[position, entry.data.get("stage", count) - 1] = set()
        for index in range(count) if entry.action == PersonAction.GAME_LEFT else ():
            left.get((position, index), set()).update(entry.numbers)
    return left


read_scoreboard = PerStamp(_load_scoreboard)
