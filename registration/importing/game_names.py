"""Finding an event's games in what people typed."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from registration.importing.sheets import plain_words
from tournament.limits import MAX_NAME_LENGTH

JOINERS = {"i", "oraz", "and", "&", "+", "gry", "games", "•"}
EVERYTHING = {"wszystkie", "wszystko", "all", "everything"}
EXCEPT = {"oprocz", "procz", "bez", "poza", "except", "without", "but"}
# Beside the catalogue's names: short forms, and the case that "oprócz" and "bez" take.
OTHER_FORMS = {
    "chinczyk": ("chinczyka",),
    "warcaby": ("warcabow",),
    "mlynek": ("mlynka", "nine mens morris"),
    "kolko i krzyzyk": ("kolko krzyzyk", "kolko", "kik", "kolka i krzyzyka", "kolka", "tictactoe"),
}


class Choice(NamedTuple):
    games: set[str]
    unknown: list[str]


class GameNames:
    def __init__(self, names: Sequence[str], synonyms: Mapping[str, Sequence[str]]) -> None:
        self.names = tuple(names)
        self._spellings: dict[tuple[str, ...], str] = {}
        for name in names:
            for synonym in synonyms.get(name, ()):
                for form in (synonym, *OTHER_FORMS.get(synonym, ())):
                    self._spellings[_words(form)] = name
        # A game's own name beats another game's synonym.
        self._spellings |= {_words(name): name for name in names}
        # Anything longer is prose, and not a choice of games.
        self._most_words = 30 + sum(len(name.split()) for name in names)
        self._lengths = sorted({len(words) for words in self._spellings if words}, reverse=True)

    def named(self, text: str) -> str | None:
        return self._spellings.get(_words(text)) if len(text) <= MAX_NAME_LENGTH else None

    def find(self, text: str) -> Choice:
        """Longer names are tried first and separators are not needed, so "i" can both join names and be in one."""
        pieces = re.findall(r"([^\s,;/|]+)\s*([,;/|])?", text)
        if len(pieces) > self._most_words:
            return Choice(set(), [text])
        typed = [(word, piece, separator) for piece, separator in pieces for word in _words(piece)]
        words = tuple(word for word, _, _ in typed)
        chosen: set[str] = set()
        unknown: list[list[str]] = [[]]
        position, excluding = 0, False
        while position < len(words):
            starts = (words[position : position + length] for length in self._lengths)
            spelling = next((start for start in starts if start in self._spellings), ())
            word, piece, separator = typed[position]
            position += len(spelling) or 1
            if spelling:
                (chosen.discard if excluding else chosen.add)(self._spellings[spelling])
            elif word in EVERYTHING:
                chosen.update(self.names)
            elif word in EXCEPT:
                excluding = True
            elif word not in JOINERS and not _is_count(word, len(self.names), chosen):
                if excluding:
                    # An answer could only add that game, when it was meant to be left out.
                    return Choice(set(), [text])
                unknown[-1] += [piece] if unknown[-1][-1:] != [piece] else []
                if not separator:
                    continue
            unknown.append([])
        return Choice(chosen, [" ".join(pieces) for pieces in unknown if pieces])


def _words(text: str) -> tuple[str, ...]:
    return tuple(plain_words(text).replace("&", "and").split())


def _is_count(word: str, count: int, chosen: set[str]) -> bool:
    """The last word of "wszystkie cztery"."""
    return len(chosen) == count and word in {str(count), *(("cztery", "four") if count == 4 else ())}
