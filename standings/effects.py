"""Shows what an action would do, by doing it in a transaction that is rolled back."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.services.pairs import bye_offers
from games.snapshot import MatchRow
from games.words import missing_in_words
from standings.evening import Evening, read_evening
from standings.sentences import tell
from standings.tables import Names, podium_in_words, scores_in_words, tie_in_words, title_of
from tournament.changes import change
from tournament.models import Event, Staff
from tournament.points import Exact, as_text


class PointsChange(NamedTuple):
    name: str
    table: str
    before: Exact
    after: Exact

    @property
    def difference(self) -> str:
        return ("+" if self.after >= self.before else "") + as_text(self.after - self.before)


@dataclass
class Effect:
    happenings: list[str]
    points: list[PointsChange]
    consequences: list[str]
    # Then "nobody's points change" would be true, and misleading.
    removes_matches: bool = False


def preview(event: Event, actor: Staff, action: Callable[[], object]) -> Effect:
    try:
        with transaction.atomic():
            with change(event, actor) as this:
                before = read_evening(event)
                action()
            after = read_evening(event)
            names = before.play.names() | after.play.names()
            finders = (_removals, _interruptions, _cut_short, _corrections, _fields, _titles, _places, _throws)
            effect = Effect(
                [told.sentence for told in tell(event, this.entries)],
                list(_points(before, after, names)),
                [line for find in finders for line in find(before, after, names)],
                removes_matches=any(_removed(before, after, game) for game in range(len(after.play.games))),
            )
            transaction.set_rollback(True)
            return effect
    finally:
        event.refresh_from_db()


def _points(before: Evening, after: Evening, names: Names) -> Iterator[PointsChange]:
    tables = zip([*before.standings.games, None], [*after.standings.games, None], strict=True)
    for position, (old, new) in enumerate(tables):
        old_rows = {n: row.points for n, row in (old.rows if old else before.standings.general).items()}
        for number, row in (new.rows if new else after.standings.general).items():
            if old_rows.get(number, 0) != row.points:
                title = title_of(after, position if new else None)
                yield PointsChange(names[number], title, old_rows.get(number, 0), row.points)


def _removed(before: Evening, after: Evening, position: int) -> list[MatchRow]:
    """The open matches that go with a game's end or an undone draw, as opposed to being drawn again."""
    old, new = before.record.games[position], after.record.games[position]
    if not new.ended and len(new.rounds) >= len(old.rounds):
        return []
    kept = {match.pk for match in after.play.matches}
    return [match for match in before.play.open_matches if match.game == position and match.pk not in kept]


def _removals(before: Evening, after: Evening, names: Names) -> Iterator[str]:
    for position, (old, new) in enumerate(zip(before.play.games, after.play.games, strict=True)):
        if count := len(_removed(before, after, position)):
            yield ngettext(
                "%(game)s: %(count)d match without a result is removed.",
                "%(game)s: %(count)d matches without a result are removed.",
                count,
            ) % {"game": new.label, "count": count}
        if new.ended and (undrawn := before.record.games[position].undrawn_rounds(before.record.rules)):
            yield _("%(game)s: rounds that will not be drawn: %(count)d.") % {"game": new.label, "count": undrawn}
        if after.play.event.auto_draw and new.auto_draw_paused and not old.auto_draw_paused:
            yield _("%(game)s: automatic draws stop until a round is drawn by hand.") % {"game": new.label}


def _interruptions(before: Evening, after: Evening, names: Names) -> Iterator[str]:
    undisturbed = {match.pk for match in after.play.matches if match.begun}
    stopped = [match for match in before.play.open_matches if match.board and match.pk not in undisturbed]
    for match in sorted(stopped, key=lambda match: (match.game, match.board)):
        pair = f"{names[match.facts.a]} – {names[match.facts.b]}"
        words = {"game": title_of(after, match.game), "board": match.board, "pair": pair}
        yield _("%(game)s, board %(board)d: this match is under way, and will be stopped: %(pair)s.") % words


def _cut_short(before: Evening, after: Evening, names: Names) -> Iterator[str]:
    """Who loses a match of a round that stays, and so has had fewer chances than the others."""
    for position, game in enumerate(after.record.games):
        if not game.ended:
            continue
        unplayed = {player for match in _removed(before, after, position) for player in match.facts.pair}
        short = [player for player in sorted(unplayed) if any(player not in one.players for one in game.rounds)]
        beaten = {p for one in game.rounds for match in one.matches for p in match.pair if p != match.winner}
        has_won = {match.winner for one in game.rounds for match in one.matches}
        unbeaten = [p for p in short if p in has_won - beaten and p != after.standings.games[position].winner]
        for sentence, players in (
            (_("%(game)s: left with fewer rounds than the others: %(names)s."), short),
            (_("%(game)s: unbeaten, but with no chance to play that round for the title: %(names)s."), unbeaten),
        ):
            if players:
                yield sentence % {"game": title_of(after, position), "names": ", ".join(names[p] for p in players)}


def _corrections(before: Evening, after: Evening, names: Names) -> Iterator[str]:
    decided = {match.pk: match.outcome for match in before.play.matches if not match.facts.is_open}
    for match in after.play.matches:
        if decided.get(match.pk, match.outcome) == match.outcome:
            continue
        if after.record.rules.pairing == "swiss" and len(after.record.games[match.game].rounds) > match.round:
            words = {"game": title_of(after, match.game), "round": match.round + 1}
            yield _("%(game)s: round %(round)d was drawn with the earlier result, and its pairs stay.") % words
        if missing := missing_in_words(after.play, match):
            yield f"{_('The match will wait.')} {missing}"


def _fields(before: Evening, after: Evening, names: Names) -> Iterator[str]:
    for position, (old, new) in enumerate(zip(before.record.games, after.record.games, strict=True)):
        for player in sorted(set(after.record.in_play(new)).difference(before.record.in_play(old))):
            words = {
                "game": title_of(after, position),
                "name": names[player],
                "round": _first_round(after, position, player),
            }
            if words["round"]:
                yield _("%(game)s: %(name)s plays from round %(round)d.") % words
            else:
                yield _("%(game)s: no round is left to draw for %(name)s.") % words
            for _round, holder, latecomer, _rematch in bye_offers(after.play, position):
                if latecomer == player:
                    offer = _("%(game)s: the desk is offered the bye holder, %(holder)s, as an opponent right now.")
                    yield offer % {"game": words["game"], "holder": names[holder]}


def _first_round(evening: Evening, position: int, player: int) -> int | None:
    game = evening.record.games[position]
    waiting = (m.round for m in evening.play.open_matches if m.game == position and player in m.facts.pair)
    return next(waiting, len(game.rounds) + 1 if game.undrawn_rounds(evening.record.rules) else None)


def _titles(before: Evening, after: Evening, names: Names) -> Iterator[str]:
    for position, (old, new) in enumerate(zip(before.standings.games, after.standings.games, strict=True)):
        if old.winner != new.winner:
            was, now = (names[table.winner] if table.winner else _("nobody yet") for table in (old, new))
            yield _("%(game)s is won by: %(now)s (before: %(was)s).") % {
                "game": title_of(after, position),
                "now": now,
                "was": was,
            }


def _places(before: Evening, after: Evening, names: Names) -> Iterator[str]:
    for number, row in after.standings.general.items():
        had_place = number in before.standings.general and before.standings.general[number].place is not None
        if had_place and row.place is None:
            yield _("%(name)s will have no place in the general classification.") % {"name": names[number]}
        elif row.place is not None and not had_place:
            yield _("%(name)s will have a place in the general classification.") % {"name": names[number]}
    was, now = podium_in_words(before), podium_in_words(after)
    if was != now:
        yield _("The podium: %(now)s (before: %(was)s).") % {"now": now or "–", "was": was or "–"}


def _throws(before: Evening, after: Evening, names: Names) -> Iterator[str]:
    for throw in before.throws:
        if throw in before.counted_throws - after.counted_throws:
            yield _("This throw no longer counts: %(scores)s.") % {"scores": scores_in_words(throw.by_player, names)}
    for tie in after.standings.dice_needed:
        if tie not in before.standings.dice_needed:
            yield _("A throw will be needed. %(tie)s.") % {"tie": tie_in_words(after, tie, names)}
