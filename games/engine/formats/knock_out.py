"""A knock-out: seeded players, whose matches come as the results make them known."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from games.engine.facts import GameRecord, Match, Stage
from games.engine.formats.base import Amendment, Format, entrants
from games.engine.formats.bracket import Course, course
from games.engine.formats.duels import sides_in
from games.engine.ranking.levels import Level
from tournament.untranslated import gettext_noop

# Less progress than anyone has who came.
_ABSENT, _NOT_SEEDED = 0, -1


class _KnockOut(Format):
    is_bracket = True

    def is_over(self, game: GameRecord) -> bool:
        return course(game.stage).is_over if game.stage.is_seeded else game.ended

    def undrawn_matches(self, game: GameRecord, stage: Stage, in_play: Sequence[int]) -> int:
        if not stage.is_seeded:
            stage = replace(stage, seeds=tuple(in_play[: entrants(len(in_play), stage.rules)]))
        return sum(not slot.order and (slot.undrawn or not slot.match) for slot in course(stage).slots)

    def follow_results(self, game: GameRecord) -> list[Amendment]:
        """Matches now known come, and those that a correction has unfounded go."""
        rounds = game.stage.rounds
        slots = [slot for slot in course(game.stage).slots if slot.match]
        found = []
        for number in range(1, max([len(rounds), *(slot.round for slot in slots)]) + 1):
            due = [(slot.match, slot.undrawn) for slot in slots if slot.round == number and slot.match]
            kept, added = (tuple(match for match, undrawn in due if undrawn == new) for new in (False, True))
            if added and game.stage.rules.sides:
                sides = sides_in(game.rounds[: game.rounds_before + number - 1])
                added = tuple(_with_starter_first(match, sides) for match in added)
            if added or (number <= len(rounds) and len(kept) < len(rounds[number - 1].matches)):
                found.append(Amendment(number, kept, added))
        return found

    def reorder(self, stage: Stage, levels: list[Level]) -> list[Level]:
        """Whoever went further is first. Among those who went equally far, the earlier order holds."""
        bracket = course(stage)
        progress = bracket.progress | dict.fromkeys(bracket.absentees, _ABSENT)
        parts = [
            part
            for level in levels
            for part in level.parted("progress", {p: progress.get(p, _NOT_SEEDED) for p in level.players})
        ]
        progress_first = [part._replace(trail=(part.trail[-1], *part.trail[:-1])) for part in parts]
        return sorted(progress_first, key=lambda level: -level.trail[0][1])

    def course(self, stage: Stage) -> Course | None:
        return course(stage) if stage.is_seeded else None


def _with_starter_first(match: Match, sides: Mapping[int, list[bool]]) -> Match:
    """Whoever has started less often starts, then whoever did not last time, then the better seed, who comes first."""
    order = sorted(match.players, key=lambda player: (sum(sides.get(player, [])), any(sides.get(player, [])[-1:])))
    return replace(match, players=tuple(order))


KNOCK_OUT = _KnockOut(gettext_noop("Knock-out"), draw=lambda *_: (), undrawn_rounds=lambda _: 0)
