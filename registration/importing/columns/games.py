"""A person's games, from a cell that names them or from a column for each."""

import re
from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from registration.importing.columns.base import Column, Difference, Turn
from registration.importing.columns.reader import ONE_GAME, OR_NONE, Cell, Layout, PersonCells, Reader, Role
from registration.importing.findings import Cause, Topic, Words
from registration.importing.listed import EventFacts, ListedPerson
from registration.importing.phrases.game_names import may_stand_for
from registration.importing.phrases.words import heading_words
from registration.importing.phrases.yes_or_no import mark_key, read_game_mark
from registration.models import Person, Seat
from registration.services.seats import change_games
from tournament.models import Staff


class Games(Column):
    role = Role("games", pgettext_lazy("column", "Games"))
    UNNAMED = Role("some_game", pgettext_lazy("column", "A game, to be named"))
    # Saved after the categories, which decide the games that are open.
    attribute, precedence, adds_up, saved_in = "games", 9, True, Turn.LATE
    headings = ((role, r"(gry|gra|gier|grach|z?a?grac|games?|konkurencj\w+|dyscyplin\w+|play)\b"),)

    def roles(self, facts: EventFacts) -> Mapping[str, Words]:
        each = {ONE_GAME + name: _("Game: %(game)s") % {"game": facts.label(name)} for name in facts.games.names}
        return {**super().roles(facts), **each}

    def read(self, cells: PersonCells, listed: ListedPerson) -> None:
        reader, games = cells.reader, cells.reader.facts.games
        chosen = set(() if reader.layout.needs_games or has_games(reader.layout) else games.names)
        for cell in cells.filled(Games.role):
            found, unknown = reader.once(games.find, cell.text)
            chosen |= found
            for text in list(dict.fromkeys(unknown))[:5]:
                options, until = _options(reader, games.names), (listed.problems, Cause.UNKNOWN_GAME)
                chosen.add(reader.ask(Topic.GAME, None, text, options, until, mark_key(text)))
        for cell in cells.filled(Games.UNNAMED, *(ONE_GAME + name for name in games.names)):
            if cell.settle(reader.once(_game_mark, cell), (listed.problems, Cause.UNKNOWN_GAME_MARK)):
                chosen.add(_ask_which(cell, listed) if cell.role == Games.UNNAMED else cell.role.removeprefix(ONE_GAME))
        listed.games = [name for name in games.names if name in chosen]

    def stored(self, person: Person) -> list[str]:
        return [seat.game.name for seat in person.player.seats.all() if seat.is_wanted]

    def describe(self, difference: Difference, labels: Mapping[str, str]) -> str:
        before, after = ([labels.get(name, name) for name in names] for names in (difference.before, difference.after))
        return super().describe(difference._replace(before=before, after=after), labels)

    def blank(self, facts: EventFacts) -> list[Words]:
        return [facts.label(name) for name in facts.games.names if name not in facts.ended]

    def exported(self, facts: EventFacts) -> list[Words]:
        return [self.role.label, pgettext_lazy("column", "Waiting list")]

    def export(self, person: Person) -> list[str]:
        held = list(person.player.seats.all())
        waiting = [seat for seat in held if seat.status == Seat.Status.WAITING]
        return [", ".join(seat.game.label for seat in seats) for seats in (held, waiting)]

    def save(self, person: Person, actor: Staff | None, difference: Difference) -> None:
        games = list(person.event.games.filter(name__in=difference.after))
        change_games(person=person.player, actor=actor, games=games)


def has_games(layout: Layout) -> bool:
    return any(role in (Games.role, Games.UNNAMED) or role.startswith(ONE_GAME) for role in layout.roles)


def is_against_games(text: str) -> bool:
    """Whether games under the heading are not chosen ones, as under "Nie chcę grać w" or "Gra rezerwowa"."""
    words = re.sub(r"\b(nie (mniej|wiecej)|not? (fewer|less|more))\b", "", heading_words(text))
    against = r"\b(nie|bez|oprocz|poza|not?|don t|except|(rezygn|rezerw|zapasow|ulubion|favou?r)\w+)\b"
    return bool(re.search(against, words))


def _options(reader: Reader, names: Sequence[str]) -> dict[str, Words]:
    return {**{name: reader.facts.label(name) for name in names}, **OR_NONE}


def _game_mark(cell: Cell) -> bool | None:
    if cell.is_own_heading or cell.reader.facts.games.find(cell.text) == ({cell.role.removeprefix(ONE_GAME)}, []):
        return True
    return None if cell.is_cross_among_ticks else read_game_mark(cell.key)


def _ask_which(cell: Cell, listed: ListedPerson) -> str:
    reader, until = cell.reader, (listed.problems, Cause.MAYBE_A_GAME)
    likeliest = sorted(reader.facts.games.names, key=lambda name: not reader.once(may_stand_for, cell.heading, name))
    return reader.ask(Topic.GAME_COLUMN, cell.column, cell.heading, _options(reader, likeliest), until)
