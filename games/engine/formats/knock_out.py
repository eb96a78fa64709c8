"""A knock-out: seeded players, whose matches come as the results make them known."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from games.engine.facts import GameRecord, Match, Stage
from games.engine.formats.base import Amendment, Format, entrants
from games.engine.formats.bracket import STILL_IN, Course, Recorded, ranks_by_line
from games.engine.formats.duels import sides_in
from tournament.rules import Rules
from tournament.untranslated import Translate, gettext_noop


class KnockOut(Format):
    label = gettext_noop("Knock-out")

    def is_over(self, game: GameRecord) -> bool:
        return self._course(game.stage).is_over if game.stage.is_seeded else game.ended

    def undrawn_matches(self, game: GameRecord, stage: Stage, in_play: Sequence[int]) -> int:
        if not stage.is_seeded:
            stage = replace(stage, seeds=tuple(in_play[: entrants(len(in_play), stage.rules)]))
        return sum(not slot.order and (slot.undrawn or not slot.match) for slot in self._course(stage).slots)

    def follow_results(self, game: GameRecord) -> list[Amendment]:
        """Matches now known come, and those that a correction has unfounded go."""
        rounds = game.stage.rounds
        slots = [slot for slot in self._course(game.stage).slots if slot.match]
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

    def course(self, stage: Stage) -> Course | None:
        return self._course(stage) if stage.is_seeded else None

    def _course(self, stage: Stage) -> Course:
        recorded = Recorded(stage)
        if len(recorded.seeds) < 2:
            return Course([], 0, dict.fromkeys(recorded.seeds, STILL_IN))
        return self._lay_out(recorded, stage.rules)

    def _lay_out(self, recorded: Recorded, rules: Rules) -> Course:
        rounds = (len(recorded.seeds) - 1).bit_length()
        ranks = ranks_by_line(rounds)
        latest = [
            recorded.slot(1, tuple(recorded.seeds[rank] for rank in pair if rank < len(recorded.seeds)))
            for pair in zip(ranks[::2], ranks[1::2], strict=True)
        ]
        slots = list(latest)
        for number in range(2, rounds + 1):
            earlier, winners = latest, [slot.order[0] if slot.order else None for slot in latest]
            latest = [recorded.slot(number, pair) for pair in zip(winners[::2], winners[1::2], strict=True)]
            slots += latest
            if rules.third_place and number == rounds and all(len(semi.players) == 2 for semi in earlier):
                slots.append(recorded.slot(number, tuple(s.order[1] if s.order else None for s in earlier), third=True))
        progress = dict.fromkeys(recorded.seeds, STILL_IN)
        for slot in slots:
            if slot.third_place and slot.order:
                progress[slot.order[0]] += 1
            elif len(slot.order) == 2:
                progress[slot.order[1]] = 2 * slot.round
        return Course(slots, rounds, progress)

    def described(self, rules: Rules, _: Translate) -> Iterator[str]:
        yield _("A knock-out: whoever loses is out.")

    def ending_described(self, rules: Rules, _: Translate) -> Iterator[str]:
        # A game in stages says who goes on among its stages' own words.
        if rules.finalists:
            words = _(
                "After the rounds the best %(count)d play a knock-out, with no draws, which decides their places."
            )
            yield words % {"count": rules.field}
        if rules.third_place and (rules.field or 4) >= 4:
            yield _("The two who lose the semi-finals play for third place.")

    def by_hand(self, rules: Rules, _: Translate) -> Iterator[str]:
        yield _(
            "In a bracket of 4, 8, 16 or more the first meets the last (1–8, 4–5, 2–7, 3–6), "
            "and an empty line is a free pass. Write each winner into the next box."
        )

    def draw_button(self, game: GameRecord, _: Translate) -> str:
        return _("Draw the bracket")


def _with_starter_first(match: Match, sides: Mapping[int, list[bool]]) -> Match:
    """Whoever has started less often starts, then whoever did not last time, then the better seed, who comes first."""
    order = sorted(match.players, key=lambda player: (sum(sides.get(player, [])), any(sides.get(player, [])[-1:])))
    return replace(match, players=tuple(order))
