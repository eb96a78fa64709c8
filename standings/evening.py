"""The whole evening at one moment: the play, the throws and the standings that follow from them."""

from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from games.formats import format_of
from games.per_stamp import PerStamp
from games.public_names import consenting_to_promotion, names_on_public_pages
from games.snapshot import Play, read_play
from standings.models import Throw
from standings.rows import CategoryTable, GameTable
from standings.scoring import Standings, score
from tournament import record as facts
from tournament.models import Event


@dataclass(frozen=True)
class Evening:
    play: Play
    # Struck-out ones too.
    throws: list[Throw]
    record: facts.Record

    @cached_property
    def standings(self) -> Standings:
        return score(self.record)

    @cached_property
    def counted_throws(self) -> set[Throw]:
        standings, games = self.standings, self.play.games
        tables: list[tuple[int | None, Standings | GameTable | CategoryTable]]
        tables = [(None, standings), *enumerate(standings.games), *((t.game, t) for t in standings.categories)]
        counted = {
            (None if game is None else games[game].pk, position)
            for game, table in tables
            for position in table.counted_throws
        }
        return {
            throw
            for game_id in {throw.game_id for throw in self.throws}
            for position, throw in enumerate(t for t in self.throws if t.game_id == game_id and not t.struck_out)
            if (game_id, position) in counted
        }

    def has_points(self, position: int | None) -> bool:
        """Whether that game pays points: a knock-out does not. None is the general classification."""
        return position is None or not format_of(self.play.rules[position]).finals_only

    def has_gone_home(self, player: int) -> bool:
        """Whether they have left every game that they were in."""
        return all(player in game.withdrawn for game in self.record.games if player in game.players)

    @cached_property
    def promoted(self) -> frozenset[int]:
        """Start numbers of those who consented to promotion."""
        return consenting_to_promotion(self.play.event)

    @cached_property
    def short_names(self) -> dict[int, str]:
        """As public pages show them, for those checked in. A blank stands for a name that must not be shown."""
        return names_on_public_pages(self.play)


def _load_evening(event: Event) -> Evening:
    play = read_play(event)
    throws = list(event.throws.prefetch_related("category"))

    def throws_in(game_id: int | None, players: set[int]) -> tuple[facts.Throw, ...]:
        return tuple(throw.as_fact(players) for throw in throws if throw.game_id == game_id and not throw.struck_out)

    games = zip(play.games, play.record.games, strict=True)
    record = replace(
        play.record,
        games=tuple(replace(played, throws=throws_in(game.pk, set(played.players))) for game, played in games),
        throws=throws_in(None, set(play.people)),
    )
    return Evening(play, throws, record)


read_evening = PerStamp(_load_evening)
