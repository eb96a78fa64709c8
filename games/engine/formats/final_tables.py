"""A knock-out at tables: one final table, or semi-final tables that fill it."""

from collections.abc import Iterator

from games.engine.formats.bracket import STILL_IN, Course, Recorded, Slot, snake
from games.engine.formats.knock_out import KnockOut
from tournament.rules import Rules
from tournament.untranslated import Translate


class _Tables(Course):
    def name_of(self, slot: Slot, _: Translate) -> str:
        return _("semi-final tables") if slot.round < self.rounds else _("final table")


class FinalTables(KnockOut):
    def _lay_out(self, recorded: Recorded, rules: Rules) -> Course:
        seeds, size = recorded.seeds, rules.table_size
        count = max(1, len(seeds) // size)
        progress = dict.fromkeys(seeds, STILL_IN)
        slots: list[Slot] = []
        finalists: tuple[int | None, ...] = seeds
        if count > 1:
            tables = [tuple(p for rank, p in enumerate(seeds) if snake(rank, count) == at) for at in range(count)]
            sent = size // count
            slots = [recorded.slot(1, table, table=True)._replace(sends=sent) for table in tables]
            finalists = tuple(player for slot in slots for player in slot.order[:sent] or (None,) * sent)
            progress |= {player: 1 for slot in slots for player in slot.order[sent:]}
        final = recorded.slot(2 if slots else 1, finalists, table=True)
        progress |= {player: 2 + size - place for place, player in enumerate(final.order) if place}
        return _Tables([*slots, final], final.round, progress)

    def described(self, rules: Rules, _: Translate) -> Iterator[str]:
        yield from ()

    def ending_described(self, rules: Rules, _: Translate) -> Iterator[str]:
        if (rules.field or 0) > rules.table_size:
            words = _("After the rounds the best %(count)d play at semi-final tables, and their best at the final one.")
        else:
            words = _("After the rounds the best %(count)d play at the final table, which decides their places.")
        yield words % {"count": rules.field}
        yield _("A shared place there goes to whoever stood higher after the rounds, by lot among equals.")

    def by_hand(self, rules: Rules, _: Translate) -> Iterator[str]:
        if (rules.field or 0) > rules.table_size:
            yield _("Deal them out to the semi-final tables there and back. The best of each fill the final table.")
