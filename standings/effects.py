"""Shows what an action would do, by doing it in a transaction that is rolled back."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from games.services.pairs import bye_offers
from standings.evening import Evening, read_evening
from standings.sentences import tell
from standings.tables import Names, podium_in_words, scores_in_words, tie_in_words, title_of
from tournament.changes import change
from tournament.models import Event, Staff


class PointsChange(NamedTuple):
    name: str
    table: str
    before: int
    after: int

    @property
    def difference(self) -> str:
        return f"{self.after - self.before:+d}".replace("-", "−")


@dataclass
class Effect:
    happenings: list[str]
    points: list[PointsChange]
    consequences: list[str]


def preview(event: Event, actor: Staff, action: Callable[[], object]) -> Effect:
    try:
        with transaction.atomic():
            with change(event, actor) as this:
                before = read_evening(event)
                action()
            after = read_evening(event)
            names = before.play.names() | after.play.names()
            effect = Effect(
                [told.sentence for told in tell(event, this.entries)],
                list(_points(before, after, names)),
                [line for find in (_fields, _titles, _places, _throws) for line in find(before, after, names)],
            )
            transaction.set_rollback(True)
            return effect
    finally:
        event.refresh_from_db()


def _points(before: Evening, after: Evening, names: Names) -> Iterator[PointsChange]:
    tables = zip([*before.standings.games, None], [*after.standings.games, None], strict=True)
    for old, new in tables:
        old_rows = {n: row.points for n, row in (old.rows if old else before.standings.general).items()}
        for number, row in (new.rows if new else after.standings.general).items():
            if old_rows.get(number, 0) != row.points:
                title = new.name if new else title_of(after, None)
                yield PointsChange(names[number], title, old_rows.get(number, 0), row.points)


def _fields(before: Evening, after: Evening, names: Names) -> Iterator[str]:
    for position, (old, new) in enumerate(zip(before.record.games, after.record.games, strict=True)):
        for player in sorted(set(after.record.in_play(new)).difference(before.record.in_play(old))):
            words = {"game": new.name, "name": names[player], "round": _first_round(after, position, player)}
            if words["round"]:
                yield _("%(game)s: %(name)s plays from round %(round)d.") % words
            else:
                yield _("%(game)s: no round is left to draw for %(name)s.") % words
            for _round, holder, latecomer, _rematch in bye_offers(after.play, position):
                if latecomer == player:
                    offer = _("%(game)s: the desk is offered the bye holder, %(holder)s, as an opponent right now.")
                    yield offer % {"game": new.name, "holder": names[holder]}


def _first_round(evening: Evening, position: int, player: int) -> int | None:
    game = evening.record.games[position]
    waiting = (m.round for m in evening.play.open_matches if m.game == position and player in m.facts.pair)
    return next(waiting, len(game.rounds) + 1 if game.undrawn_rounds(evening.record.rules) else None)


def _titles(before: Evening, after: Evening, names: Names) -> Iterator[str]:
    for old, new in zip(before.standings.games, after.standings.games, strict=True):
        if old.winner != new.winner:
            was, now = (names[table.winner] if table.winner else _("nobody yet") for table in (old, new))
            yield _("%(game)s is won by: %(now)s (before: %(was)s).") % {"game": new.name, "now": now, "was": was}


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
