"""An event at one moment: its state, its throws, and the standings that follow from them."""

from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from games.actions import PlayAction
from games.cache import PerStamp
from games.engine import facts
from games.engine.formats import format_of
from games.public_names import consenting_to_promotion, names_on_public_pages
from games.state import EventState, read_state
from games.stored_stages import with_throws
from registration.actions import PersonAction
from standings.models import PrizePlan, Throw, category_key
from standings.scoring.game import game_ranking
from standings.scoring.honours import Award, PrizeRules, Prizes
from standings.scoring.rows import CategoryRanking, Classification, GameRanking, Row, TeamRow
from standings.scoring.standings import Standings, score
from tournament.models import Event


@dataclass(frozen=True)
class Scoreboard:
    state: EventState
    # Struck-out ones too.
    throws: list[Throw]
    record: facts.Record
    # Those who left a game after its present stage was seeded, by the game's position.
    left_after_the_cut: dict[int, set[int]]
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
            position: game_ranking(
                game.with_stage(game.reached, seeds=None, rounds=()), self.record.rules_of(game), disqualified
            )
            for position, game in enumerate(self.record.games)
            if game.reached
        }

    @cached_property
    def counted_throws(self) -> set[Throw]:
        standings, games = self.standings, self.state.games
        rankings: list[tuple[int | None, Standings | GameRanking | CategoryRanking]]
        rankings = [(None, standings), *enumerate(standings.games), *((t.game, t) for t in standings.categories)]
        # A throw at the cut parts nobody in the finished ranking, and yet it decided who went through.
        rankings += self.before_the_cut.items() if self.throws else ()
        counted = {
            (None if game is None else games[game].pk, position)
            for game, ranking in rankings
            for position in ranking.counted_throws
        }
        return {
            throw
            for game_id in {throw.game_id for throw in self.throws}
            for position, throw in enumerate(t for t in self.throws if t.game_id == game_id and not t.struck_out)
            if (game_id, position) in counted
        }

    @cached_property
    def waiting_throws(self) -> set[Throw]:
        """Those that do not count yet, and may once play goes on. Any other that does not count is void."""
        idle = (throw for throw in self.throws if not throw.struck_out and throw not in self.counted_throws)
        return {throw for throw in idle if self.classification_of(throw) in self.standings.unready}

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
        return position is None or not format_of(self.state.rules[position]).is_bracket

    def has_gone_home(self, player: int) -> bool:
        """Whether they have left every game that they were in."""
        return all(player in game.withdrawn for game in self.record.games if player in game.players)

    @property
    def hidden(self) -> set[int]:
        """Start numbers of those hidden from the public, who are never shown there with a category or a team."""
        return {number for number, person in self.state.people.items() if person.hidden}

    @cached_property
    def promoted(self) -> frozenset[int]:
        """Start numbers of those who consented to promotion."""
        return consenting_to_promotion(self.state.event)

    @cached_property
    def short_names(self) -> dict[int, str]:
        """As public pages show them, for those checked in. A blank stands for a name that must not be shown."""
        return names_on_public_pages(self.state)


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


def _left_after_the_cut(state: EventState) -> dict[int, set[int]]:
    positions = {game.pk: position for position, game in enumerate(state.games) if state.record.games[position].reached}
    entries = state.event.history.filter(
        game__in=positions, action__in=[PlayAction.FINALS_DRAWN, PersonAction.GAME_LEFT]
    )
    left: dict[int, set[int]] = {}
    for entry in entries.order_by("pk"):
        position = positions[entry.game_id or 0]
        if entry.action == PlayAction.FINALS_DRAWN:
            left[position] = set()
        elif position in left:
            left[position].update(entry.numbers)
    return left


read_scoreboard = PerStamp(_load_scoreboard)
