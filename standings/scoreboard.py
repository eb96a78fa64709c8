"""An event at one moment: its state, its throws, and the standings that follow from them."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from django.db.models import prefetch_related_objects
from msgspec.structs import replace

from games.actions import PlayAction
from games.cache import PerStamp
from games.engine.ranking.levels import placings
from games.engine.stage_order import stage_order
from games.state import EventState, read_state
from games.stored_stages import throws_stored_under, with_throws
from registration.actions import PersonAction
from standings.models import PrizePlan, SpecialAward, Throw, category_key
from standings.scored_game import ScoredGame
from standings.scoring.honours import Award, PrizeRules, Prizes
from standings.scoring.rows import CategoryRanking, Classification, GameRanking, Row, TeamRow, throws_counted
from standings.scoring.standings import Standings, score
from tournament.models import Category, Event, Game
from tournament.prepared import Prepared, PreparedModels

_throws = PreparedModels(lambda event: Throw.objects.filter(event=event))
_prize_plans = PreparedModels(lambda event: PrizePlan.objects.filter(event=event))
_awards = Prepared(
    lambda event: SpecialAward.objects.filter(event=event).values_list(
        "pk", "title", "is_extra", "holder__number", "holder__checked_in", "holder__disqualified"
    )
)


class Scoreboard:
    def __init__(self, event: Event) -> None:
        self.state = state = read_state(event)
        # Struck-out ones too.
        self.throws: list[Throw] = (throws := _throws(event))
        prefetch_related_objects(throws, "category")
        games = zip(state.games, state.record.games, strict=True)
        self.record = replace(
            state.record,
            games=tuple(with_throws(played, [t for t in throws if t.game_id == game.pk]) for game, played in games),
            throws=tuple(t.as_fact(state.people) for t in throws if t.game_id is None and not t.struck_out),
        )
        self.prize_plan: PrizePlan = next(iter(_prize_plans(event)), None) or PrizePlan()
        self.prize_rules = _prize_rules(event, self.prize_plan)
        self._left_after_the_cut = _left_after_the_cut(state)

    @cached_property
    def prizes(self) -> Prizes:
        return Prizes(self.record, self.standings, self.prize_rules)

    @cached_property
    def standings(self) -> Standings:
        return score(self.record)

    @cached_property
    def games(self) -> list[ScoredGame]:
        state, left = self.state, self._left_after_the_cut
        parts = zip(state.games, self.record.games, self.standings.games, state.in_play, strict=True)
        return [ScoredGame(at, *own, left.get(own[0].pk, {})) for at, own in enumerate(parts)]

    def game(self, stored: Game) -> ScoredGame:
        return self.games[self.state.position(stored)]

    def game_of(self, of: Classification) -> ScoredGame | None:
        return None if of.game is None else self.games[of.game]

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
        standings = self.standings
        rankings: list[tuple[int | None, Standings | GameRanking | CategoryRanking]]
        rankings = [(None, standings), *enumerate(standings.games), *((t.game, t) for t in standings.categories)]
        for at, ranking in rankings:
            played = None if at is None else self.record.games[at]
            yield at, throws_stored_under(played, played.reached) if played else None, ranking.counted_throws
        for game in self.games:
            for index, groups in game.orders_at_cuts.items():
                at_the_cut = throws_counted(placings(stage_order(groups, game.played.stages[index - 1].throws)))
                counted = at_the_cut | game.ranking.stages[index - 1].counted_throws
                yield game.position, throws_stored_under(game.played, index - 1), counted

    @cached_property
    def waiting_throws(self) -> set[Throw]:
        """Those that do not count yet, and may once play goes on. Any other that does not count is void."""
        idle = (throw for throw in self.throws if not throw.struck_out and throw not in self.counted_throws)
        return {t for t in idle if self.classification_of(t) in self.standings.unready and not self._is_behind(t)}

    def _is_behind(self, throw: Throw) -> bool:
        """Whether it was thrown in a stage that the game has left."""
        game = self.classification_of(throw).game
        return game is not None and throw.stage is not None and throw.stage <= self.record.games[game].reached

    def classification(self, game_key: int | None, category: Category | None) -> Classification:
        position = None if game_key is None else [game.pk for game in self.state.games].index(game_key)
        return Classification(position, category.name if category else None)

    def classification_of(self, throw: Throw) -> Classification:
        return self.classification(throw.game_id, throw.category)

    @cached_property
    def _games_with_results(self) -> set[int]:
        decided = {match.game for match in self.state.matches if not match.facts.is_open}
        return decided | {position for position, ranking in enumerate(self.standings.games) if ranking.winner}

    def has_results(self, of: Classification) -> bool:
        return bool(self._games_with_results) if of.game is None else of.game in self._games_with_results

    def place_shown(self, of: Classification, row: Row | TeamRow) -> int | None:
        """The row's place on pages and paper. Before any result everyone is first, which tells nothing."""
        return row.place if self.has_results(of) else None

    def has_gone_home(self, player: int) -> bool:
        """Whether they have left every game that they were in."""
        return all(player in game.withdrawn for game in self.record.games if player in game.players)

    @cached_property
    def hidden(self) -> set[int]:
        """Start numbers of those hidden from the public, who are never shown there with a category or a team."""
        return {number for number, person in self.state.people.items() if person.hidden}


def _prize_rules(event: Event, plan: PrizePlan) -> PrizeRules:
    awards = [
        Award(pk, title, number if checked_in and not disqualified else None, is_extra)
        for pk, title, is_extra, number, checked_in, disqualified in _awards(event)
    ]
    keys = {one.name: category_key(one.pk) for one in event.categories.all()} if plan.pk else {}
    return PrizeRules(plan.one_each, keys, plan.places, plan.priority, plan.ceremony_order, plan.skipped, awards)


def _left_after_the_cut(state: EventState) -> dict[int, dict[int, set[int]]]:
    """Those who left a game after a stage of it was drawn, by the game's key and then that stage's index."""
    games = zip(state.games, state.record.games, strict=True)
    stage_counts = {game.pk: len(played.stages) for game, played in games if played.reached}
    actions = [PlayAction.STAGE_DRAWN, PlayAction.FINALS_DRAWN, PersonAction.GAME_LEFT]
    left: dict[int, dict[int, set[int]]] = {key: {} for key in stage_counts}
    for entry in state.event.history.filter(game__in=left, action__in=actions).order_by("pk") if left else ():
        key = entry.game_id or 0
        if entry.action == PersonAction.GAME_LEFT:
            left[key] = {index: gone.union(entry.numbers) for index, gone in left[key].items()}
        else:
            # A bracket is the last stage.
            left[key][entry.data.get("stage", stage_counts[key]) - 1] = set()
    return left


read_scoreboard = PerStamp(Scoreboard)
