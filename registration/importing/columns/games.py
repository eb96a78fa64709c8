"""A person's games, from a cell that names them or from a column for each."""

from django.utils.translation import pgettext_lazy

from registration.importing.columns.base import OR_NONE, Cell, Column, Difference, PersonCells
from registration.importing.findings import Cause, Topic, Words
from registration.importing.listed import ONE_GAME, EventFacts, ListedPerson, Role
from registration.importing.phrases.game_names import may_stand_for
from registration.importing.phrases.marks import mark_key, read_game_mark
from registration.models import Person, Seat
from registration.services.seats import change_games
from tournament.models import Staff


class Games(Column):
    role, attribute = Role.GAMES, "games"
    headings = ((role, r"(gry|gra|gier|grach|z?a?grac|games?|konkurencj\w+|dyscyplin\w+|play)\b"),)

    def read(self, cells: PersonCells, listed: ListedPerson) -> None:
        reader, games = cells.reader, cells.reader.facts.games
        chosen = set(() if reader.facts.needs_games or reader.layout.has_games else games.names)
        for cell in cells.filled(Role.GAMES):
            found, unknown = reader.once(games.find, cell.text)
            chosen |= found
            for text in list(dict.fromkeys(unknown))[:5]:
                options, until = {**reader.facts.labels, **OR_NONE}, (listed.problems, Cause.UNKNOWN_GAME)
                chosen.add(reader.ask(Topic.GAME, None, text, options, until, mark_key(text)))
        for cell in cells.filled(Role.SOME_GAME, *(ONE_GAME + name for name in games.names)):
            if cell.settle(reader.once(_game_mark, cell), (listed.problems, Cause.UNKNOWN_GAME_MARK)):
                chosen.add(_game_of(cell, listed))
        listed.games = [name for name in games.names if name in chosen]

    def exported(self, facts: EventFacts, *, blank: bool) -> list[Words]:
        each: list[Words] = [game.label for game in facts.on_offer]
        return each if blank else [self.role.label, pgettext_lazy("column", "Waiting list")]

    def export(self, person: Person, listed: ListedPerson) -> list[str]:
        held = list(person.player.seats.all())
        waiting = [seat for seat in held if seat.status == Seat.Status.WAITING]
        return [", ".join(seat.game.label for seat in seats) for seats in (held, waiting)]

    def save(self, person: Person, actor: Staff | None, difference: Difference) -> None:
        games = list(person.event.games.filter(name__in=difference.after))
        change_games(person=person.player, actor=actor, games=games)


def _game_mark(cell: Cell) -> bool | None:
    if cell.is_own_heading or cell.reader.facts.games.find(cell.text) == ({cell.role.removeprefix(ONE_GAME)}, []):
        return True
    return None if cell.is_cross_among_ticks else read_game_mark(cell.key)


def _game_of(cell: Cell, listed: ListedPerson) -> str:
    if cell.role != Role.SOME_GAME:
        return cell.role.removeprefix(ONE_GAME)
    reader, labels = cell.reader, cell.reader.facts.labels
    likeliest = sorted(labels, key=lambda name: not reader.once(may_stand_for, cell.heading, name))
    options = {**{name: labels[name] for name in likeliest}, **OR_NONE}
    return reader.ask(Topic.GAME_COLUMN, cell.column, cell.heading, options, (listed.problems, Cause.MAYBE_A_GAME))
