"""Finding an event's games in what people typed."""

import re
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from functools import lru_cache

from registration.importing.phrases.words import plain_words
from tournament.limits import MAX_NAME_LENGTH

JOINERS = {"w", "na", "i", "oraz", "and", "&", "+", "gry", "games", "•"}
EVERYTHING = {"wszystkie", "wszystko", "all", "everything"}
EXCEPT = {"oprocz", "procz", "bez", "poza", "wyjatkiem", "except", "without", "but"}
# Nobody can tell which games these are about, so the whole cell is asked.
_NEGATIONS = {"nie", "no", "not", "zamiast", "albo", "lub", "or"}
# Beside the catalogue's names.
OTHER_FORMS = {
    "mlynek": ("nine mens morris",),
    "kolko i krzyzyk": ("kolko krzyzyk", "kolko", "kik", "tictactoe"),
}


class GameNames:
    def __init__(self, names: Sequence[str], synonyms: Mapping[str, Sequence[str]]) -> None:
        self.names = tuple(names)
        forms = ((name, (one, *OTHER_FORMS.get(one, ()))) for name in names for one in synonyms.get(name, ()))
        self._spellings = {_words(form): name for name, spellings in forms for form in spellings}
        # A game's own name beats another game's synonym.
        self._spellings |= {_words(name): name for name in names}
        # A name in any case of the noun, unless two games differ only in their endings.
        stems: dict[tuple[str, ...], set[str]] = {}
        for words, name in self._spellings.items():
            stems.setdefault(tuple(map(_stem, words)), set()).add(name)
        self._stems = {words: found.pop() for words, found in stems.items() if len(found) == 1}
        # Words that only count the games, as in "wszystkie cztery".
        self._counts = {"4", "cztery", "four"} if len(names) == 4 else {str(len(names))}
        # Anything longer is prose, and not a choice of games.
        self._most_words = 30 + sum(len(name.split()) for name in names)
        self._lengths = sorted({len(words) for words in self._spellings if words}, reverse=True)

    def named(self, text: str) -> str | None:
        return self._spellings.get(_words(text)) if 0 < len(text) <= MAX_NAME_LENGTH else None

    def find(self, text: str) -> tuple[set[str], list[str]]:
        """The games that a cell chooses, and its parts that name none.

        Longer names are tried first and separators are not needed, so "i" can both join names and be in one.
        """
        pieces = re.findall(r"([^\s,;/|]+)\s*([,;/|])?", re.sub(r"(?i)\bza? (?=wyj[aą]tkiem)", "", text))
        if len(pieces) > self._most_words:
            return set(), [text]
        typed = [(word, piece, separator) for piece, separator in pieces for word in _words(piece)]
        words = tuple(word for word, _, _ in typed)
        chosen: set[str] = set()
        excluded: set[str] = set()
        unknown: list[list[str]] = [[]]
        position, excluding, has_exception, runs_on = 0, False, False, False
        while position < len(words):
            name, length = self.at(words, position)
            word, piece, separator = typed[position]
            position += length or 1
            if name:
                runs_on = runs_on or (excluding and bool(excluded) and bool(typed[position - length - 1][2]))
                (excluded if excluding else chosen).add(name)
            elif word in EVERYTHING:
                chosen.update(self.names)
                excluding = False
            elif word in EXCEPT:
                excluding = has_exception = True
            elif word not in JOINERS and not (word in self._counts and len(chosen) == len(self.names)):
                if has_exception or word in _NEGATIONS:
                    # An answer could only add that game, when it may be meant to be left out.
                    return set(), [text]
                unknown[-1] += [piece] if unknown[-1][-1:] != [piece] else []
                if not separator:
                    continue
            unknown.append([])
        # In "bez chińczyka, warcaby, młynek" it is not clear where the exception ends.
        is_unclear = has_exception and (not excluded or (runs_on and len(chosen) < len(self.names)))
        if is_unclear or ("?" in text and chosen):
            return set(), [text]
        games = (chosen or set(self.names)) - excluded if has_exception else chosen
        return games, [" ".join(pieces) for pieces in unknown if pieces]

    def mentioned(self, text: str) -> set[str]:
        """The games whose names stand anywhere in the text."""
        words = plain_words(text).split()
        return {self.at(words, position)[0] for position in range(len(words))} - {""}

    def at(self, words: Sequence[str], position: int) -> tuple[str, int]:
        """The game whose name starts at that plain word, and its length in words; or a blank and 0."""
        for length in self._lengths:
            start = tuple(words[position : position + length])
            if name := self._spellings.get(start) or self._stems.get(tuple(map(_stem, start))):
                return name, len(start)
        return "", 0


def may_stand_for(heading: str, game: str) -> bool:
    """Whether a heading may be a game's initials, a short form or a slip: "CH", "Warc.", "Warcby"."""
    short, name = (plain_words(text).replace(" ", "") for text in (heading, game))
    letters = iter(name)
    is_short_form = bool(short) and short[0] == name[:1] and all(letter in letters for letter in short)
    return is_short_form or SequenceMatcher(None, short[:100], name).ratio() > 0.75


@lru_cache(maxsize=4096)
def _stem(word: str) -> str:
    """A word without its ending: the same for "młynek", "młynka" and "młynkiem". Short words stay whole."""
    return re.sub(r"(?<=\w{4})(ami|ach|ow|om|i?em|[aeiouy])$", "", re.sub(r"(?<=\w{3})ek$", "k", word))


def _words(text: str) -> tuple[str, ...]:
    return tuple(plain_words(text).replace("&", "and").split())
