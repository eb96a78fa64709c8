"""By lots, rounds are drawn ahead. What nobody has been called to in them follows the field."""

from collections.abc import Iterator, Sequence

from games.engine.facts import Match, Record, Round
from games.engine.formats.base import Amendment, Begun, RoundByRound, about_team_mates, with_rounds
from tournament.rules import Rules
from tournament.untranslated import Translate, gettext_noop


def current_round(rounds: Sequence[Round]) -> int:
    """The first round with an open match, or else the latest. Any after it were drawn ahead, or are partial."""
    rounds = [round_ for round_ in rounds if not round_.partial] or rounds
    unfinished = (n for n, round_ in enumerate(rounds, 1) if any(match.is_open for match in round_.matches))
    return next(unfinished, len(rounds))


class ByLots(RoundByRound):
    """Rounds that do not depend on the results."""

    label = gettext_noop("Lots alone")

    def follow_field(self, record: Record, position: int, begun: Begun) -> list[Amendment]:
        """Draws again whatever has not begun in the rounds drawn ahead."""
        game = record.games[position]
        in_play, rounds = set(record.in_play(game)), game.stage.rounds
        emptied = []
        for number in range(current_round(rounds) + 1, len(rounds) + 1):
            kept = tuple(match for its_round, match in begun if its_round == number)
            if _has_a_part_to_draw(game.stage.rounds[number - 1], kept):
                emptied.append(Amendment(number, kept, (), (), _asked_to_sit_out(rounds[number - 1], game.stage.rules)))
                rounds = emptied[-1].applied_to(rounds)
        amendments = []
        for number, kept, *_rest in emptied:
            round_ = rounds[number - 1]
            # A lone player would collect a bye in every round.
            pool = in_play.difference(round_.players, round_.requested_byes) if len(in_play) > 1 else set()
            fresh = self.pair(with_rounds(record, position, rounds), position, number, pool)
            # A leaver who had already played on past their bye has earned it.
            played_on = {player for later, match in begun if later > number for player in match.players}
            byes = fresh.byes or tuple(played_on.intersection(game.stage.rounds[number - 1].byes) - in_play)
            sitting_out = round_.requested_byes | fresh.requested_byes
            amendments.append(Amendment(number, kept, fresh.matches, byes, sitting_out))
            rounds = amendments[-1].applied_to(rounds)
        return amendments

    def described(self, rules: Rules, _: Translate) -> Iterator[str]:
        yield from super().described(rules, _)
        yield _("Whom you meet is drawn by lot.")
        yield from about_team_mates(rules, _)


def _asked_to_sit_out(round_: Round, rules: Rules) -> dict[int, float]:
    """Those who sit out only because they could not be seated are drawn again with the rest."""
    return {
        p: points for p, points in round_.requested_byes.items() if rules.least_at_table == 2 or points != rules.bye
    }


def _has_a_part_to_draw(round_: Round, kept: tuple[Match, ...]) -> bool:
    """Whether the round is drawn again. One that is over, or wholly under way, must not give or take back a bye."""
    is_over = bool(round_.matches) and not any(match.is_open for match in round_.matches)
    return not is_over and (len(kept) < len(round_.matches) or bool(round_.byes) or not kept)
