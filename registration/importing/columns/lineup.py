"""The name or number that joins rows into a pair or team, and the headings that only such an event knows."""

import re
from collections.abc import Mapping
from dataclasses import replace

from django.utils.translation import pgettext_lazy

from registration.importing.columns.base import Column, Difference
from registration.importing.columns.groups import named_among
from registration.importing.columns.name import Name
from registration.importing.columns.reader import IGNORED, NOTES, Layout, PersonCells, Role
from registration.importing.findings import Cause, Finding, Words
from registration.importing.listed import EventFacts, ListedPerson
from registration.importing.phrases.names import has_first_name
from registration.importing.phrases.words import ALONE, LINEUP_WORD, MEMBER_WORD, plain_words
from registration.models import Person
from registration.services.lineups import rename_lineup
from tournament.limits import MAX_NAME_LENGTH
from tournament.models import Staff

_NUMBER = r"(nr|numer|no|number)"
_MEMBERS = r"para(?! \d)|sklad|zawodnicy|gracze|uczestnicy|czlon(ek|kowie)|pair(?! \d)|members?|players"
HEADS_MEMBERS = re.compile(rf"((zawodni\w+|gracz) )?({MEMBER_WORD}|{_MEMBERS})( (\d+|partnerka|ka|{LINEUP_WORD}))?")


class Lineup(Column):
    NUMBER = Role("lineup_number", pgettext_lazy("column", "Number of the pair or team"))
    role = Role("lineup_name", pgettext_lazy("column", "Name of the pair or team"))
    exports, attribute = (NUMBER, role), "own_name"

    def roles(self, facts: EventFacts) -> Mapping[str, Words]:
        return super().roles(facts) if facts.members else {}

    def read(self, cells: PersonCells, listed: ListedPerson) -> None:
        """The number joins rows, or else the name. "Para 3" is no name."""
        filled = cells.filled(self.NUMBER) + cells.filled(self.role)
        for cell in (cell for cell in reversed(filled) if not ALONE.fullmatch(plain_words(cell.text))):
            listed.lineup = plain_words(cell.text) or cell.text
            is_number = cell is filled[0] and re.fullmatch(rf"{LINEUP_WORD}( {_NUMBER})? \d+", listed.lineup)
            if cell.role == self.role and not is_number:
                listed.own_name = cell.text[:MAX_NAME_LENGTH]
                listed.remarks += [cell.finding(Cause.CUT_SHORT)] if listed.own_name != cell.text else []
                # A line over a block may be someone with a rare name.
                if cell.is_chosen and " " in cell.text and cell.text.istitle():
                    listed.remarks.append(Finding(Cause.LINEUP_OR_PERSON, cell.text))

    def stored(self, person: Person) -> str:
        return person.player.own_name

    def export(self, person: Person) -> list[str]:
        return [str(person.start_number), self.stored(person)]

    def save(self, person: Person, actor: Staff | None, difference: Difference) -> None:
        rename_lineup(lineup=person.player, actor=actor, own_name=difference.after)


def with_lineup_columns(layout: Layout, facts: EventFacts) -> Layout:
    roles = [(facts.members and _lineup_role(layout, c, facts)) or role for c, role in enumerate(layout.roles)]
    return replace(layout, roles=roles)


def _lineup_role(layout: Layout, column: int, facts: EventFacts) -> Role | None:
    if layout.roles[column] not in (IGNORED, NOTES, Name.EITHER_ORDER):
        return None
    words, cells = plain_words(layout.headings[column]), layout.values(column)[:100]
    are_numbers = bool(cells) and all(re.fullmatch(r"\d+\.?", cell) for cell in cells)
    if re.fullmatch(rf"{_NUMBER}( of the)? {LINEUP_WORD}.*|{LINEUP_WORD} {_NUMBER}", words):
        return Lineup.NUMBER
    # A row's number that is merged over a pair, or written twice.
    if re.fullmatch(rf"l ?p|{_NUMBER}", words):
        pairs = zip(layout.body, layout.body[1:], strict=False)
        twice = sum(column in low.repeats or top.cell(column) == low.cell(column) != "" for top, low in pairs)
        return Lineup.NUMBER if twice > len(cells) / 2 else None
    if found := re.fullmatch(rf"(nazwa |name of the )?{LINEUP_WORD}( .*?)??( name)?|nazwa", words):
        is_name = words.startswith(("nazwa", "name")) or words.endswith("name")
        is_team = not is_name or any(named_among(facts.teams, "", cell) for cell in cells)
        if facts.teams and is_team and not re.search(r"\b(par[ay]|pair|sklad)", found[0]):
            return None
        if is_name or sum(has_first_name(cell) and " " in cell for cell in cells) <= len(cells) / 2:
            return Lineup.NUMBER if are_numbers and not is_name else Lineup.role
    if found or HEADS_MEMBERS.fullmatch(words):
        # Under "Kapitan" there may be ticks.
        return Name.EITHER_ORDER if not cells or any(" " in cell for cell in cells) else NOTES
    return None
