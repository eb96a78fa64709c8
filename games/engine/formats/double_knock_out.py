"""A double knock-out: a first loss drops a player into the losers' bracket, and a second puts them out."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from games.engine.formats.bracket import STILL_IN, Course, Recorded, Slot
from games.engine.formats.knock_out import KnockOut
from tournament.rules import Rules
from tournament.untranslated import Translate, gettext_noop


class _Arrival(NamedTuple):
    """Whoever comes to one line of a match."""

    # None until known.
    player: int | None
    # The round of the match that they come from.
    after: int
    # That match's number, if they come as its loser from the winners' bracket.
    loser_of: int = 0


# Those who come to one step of the losers' bracket, from the top. None where free passes leave a line empty.
_Arrivals = list[_Arrival | None]


class _TwoSides(Course):
    def name_of(self, slot: Slot, _: Translate) -> str:
        if slot.bracket == "final":
            return _("grand final") if slot.step == 1 else _("second final")
        is_last = slot.step == next(other.step for other in reversed(self.slots) if other.bracket == slot.bracket)
        if slot.bracket == "losers":
            return _("losers' final") if is_last else _("losers' round %(number)d") % {"number": slot.step}
        return _("winners' final") if is_last else _("winners' round %(number)d") % {"number": slot.step}

    def side_of(self, slot: Slot, _: Translate) -> str:
        return _("losers' bracket") if slot.bracket == "losers" else _("winners' bracket")

    def is_below(self, slot: Slot) -> bool:
        return (slot.bracket, slot.step) == ("final", 2)

    def note_on(self, slot: Slot, _: Translate) -> str:
        return _("if needed") if self.is_below(slot) and not slot.match else super().note_on(slot, _)

    def awaited_at(self, slot: Slot, line: int, _: Translate) -> str:
        if slot.losers_of and slot.losers_of[line]:
            return _("loser of no. %(number)d") % {"number": slot.losers_of[line]}
        return _("from the losers' final") if (slot.bracket, slot.step, line) == ("final", 1, 1) else ""


class DoubleKnockOut(KnockOut):
    label = gettext_noop("Double knock-out")
    has_bracket_parts = True
    least_players = 3

    def _lay_out(self, recorded: Recorded, rules: Rules) -> Course:
        single = super()._lay_out(recorded, replace(rules, third_place=False))
        if len(recorded.seeds) < self.least_players:
            return single
        numbers = iter(range(1, len(recorded.seeds)))
        winners = [slot._replace(number=next(numbers)) if len(slot.players) == 2 else slot for slot in single.slots]
        losers = _losers_bracket(recorded, winners)
        finals = _finals(recorded, _winner(winners[-1]), _winner(losers[-1]), rules)
        progress = dict.fromkeys(recorded.seeds, STILL_IN) | {s.order[1]: s.step for s in losers if s.order}
        if finals[-1].order:
            progress[finals[-1].order[1]] = losers[-1].step + 1
        return _TwoSides([*winners, *losers, *finals], finals[-1].round, progress)

    def described(self, rules: Rules, _: Translate) -> Iterator[str]:
        yield _("A double knock-out: after one loss you play on in the losers' bracket, and after two you are out.")

    def ending_described(self, rules: Rules, _: Translate) -> Iterator[str]:
        yield _("The best of the winners' bracket and the best of the losers' play the grand final.")
        if rules.second_final:
            yield _("If it brings the unbeaten player's first loss, a second final decides.")
        else:
            yield _("That one match decides, even if it brings the unbeaten player's first loss.")

    def by_hand(self, rules: Rules, _: Translate) -> Iterator[str]:
        yield from super().by_hand(rules, _)
        yield _(
            "Write each loser of the winners' bracket into the losers' bracket, on the line with that match's number. "
            "With no printed bracket, pair the first round's losers, and let each later round's losers "
            "meet those who are left there, avoiding rematches. A second loss puts a player out."
        )
        yield from self.ending_described(rules, _)


def _winner(slot: Slot) -> _Arrival:
    return _Arrival(slot.order[0] if slot.order else None, slot.round)


def _loser(slot: Slot) -> _Arrival | None:
    return _Arrival(slot.order[1] if slot.order else None, slot.round, slot.number) if slot.number else None


def _losers_bracket(recorded: Recorded, winners: list[Slot]) -> list[Slot]:
    """Its matches. Those left in it play each other, and then the next losers from the winners' bracket, by turns.

    A match is in the round after the later of the two that feed it. So nobody plays twice in a round, and free
    passes leave no round empty.
    """
    slots: list[Slot] = []

    def play(upper: _Arrivals, lower: _Arrivals) -> _Arrivals:
        step = slots[-1].step + 1 if slots else 1
        going_on: _Arrivals = []
        for line, (one, other) in enumerate(zip(upper, lower, strict=True)):
            if one and other:
                slot = recorded.slot(max(one.after, other.after) + 1, (one.player, other.player), bracket="losers")
                losers_of = (one.loser_of, other.loser_of)
                slots.append(slot._replace(step=step, line=line, lines=len(upper), losers_of=losers_of))
            going_on.append(_winner(slots[-1]) if one and other else one or other)
        return going_on

    left = [_loser(slot) for slot in winners if slot.round == 1]
    for number in range(2, winners[-1].round + 1):
        dropping = [_loser(slot) for slot in winners if slot.round == number]
        left = play(_in_dropping_order(dropping, number), play(left[::2], left[1::2]))
    return slots


def _in_dropping_order(losers: _Arrivals, number: int) -> _Arrivals:
    """Sends the losers of that round as far as can be from where the earlier losers of their part of the bracket went.

    Those are the only ones there whom they can have met. Round 2 changes halves, round 3 quarters, round 4 both,
    round 5 eighths, and so on: the count of earlier rounds, with its bits reversed.
    """
    bits = (len(losers) - 1).bit_length()
    change = sum(1 << (bits - 1 - bit) for bit in range(bits) if (number - 1) >> bit & 1)
    return [losers[line ^ change] for line in range(len(losers))]


def _finals(recorded: Recorded, unbeaten: _Arrival, challenger: _Arrival, rules: Rules) -> list[Slot]:
    """The final, and the second one for as long as it may be needed."""
    players = (unbeaten.player, challenger.player)
    final = recorded.slot(challenger.after + 1, players, bracket="final")._replace(step=1)
    if not rules.second_final or final.order == players:
        return [final]
    second = recorded.slot(final.round + 1, players if final.order else (None, None), bracket="final")
    return [final, second._replace(step=2)]
