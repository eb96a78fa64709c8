"""Pasted e-mails. Labelled lines become the rows of a sheet; of prose, only what is certain is taken."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from registration.importing.columns import read_heading
from registration.importing.columns.age import Age
from registration.importing.columns.consents import Consents
from registration.importing.columns.games import Games
from registration.importing.columns.name import Guardian, Name
from registration.importing.columns.notes import resigns
from registration.importing.columns.phone import Phone, as_ukrainian, whole_phone, written_phones
from registration.importing.columns.reader import IGNORED, Layout, Role
from registration.importing.columns.time import Time
from registration.importing.files.sheets import LONGEST_CELL, Row, Sheet, has_columns
from registration.importing.findings import MAX_CELLS, MAX_COLUMNS, Cause, Unreadable
from registration.importing.phrases.game_names import EVERYTHING, EXCEPT, GameNames
from registration.importing.phrases.names import is_first_name
from registration.importing.phrases.words import ABOUT_CHILD, ABOUT_PARENT, plain_words, whom
from registration.importing.reading.layouts import layout_under
from tournament.polish import fold, tidy

_LONGEST_LETTER = 5000
# The column for lines without a label has no heading.
_NOTES = ""
_LABELLED = re.compile(r"(?:[-•*] |\d{1,2}[.)] )?\*?([^\W\d][^:]{0,300}?)\*?(?::\*?(?![;,|/])|(?<=\?) | [-–—=] ) ?(.*)")
_BARE_PHONE = re.compile(r"(?i)(tel|telefon|kom)\.? ?([+(\d].*)")
_ENVELOPE = re.compile(r"(od|from|do|to|dw|cc|temat|subject|wyslan[eo]|sent|data|date):")
_RULER = re.compile(r"[-_=*]{3,}.*|(w dniu|on) .* (napisal\S*|pisze|wrote):")
_GREETING = re.compile(
    r"(dzien dobry|dobry wieczor|witam( serdecznie)?|szanown\w+ \w+|czesc|hello|hi|dear \w+|good \w+)\b"
)
_OPENING = re.compile(rf"(od|from):|{_GREETING.pattern}")
FAREWELL = re.compile(
    r"(pozdrawiam\w*|pozdrowienia|z powazaniem|z wyrazami|dziekuje\w*|((kind|best) )?regards|thanks?)\b"
)
_SIGNS_UP = re.compile(r"\b(zglaszam|zapisuje|zglosic|zapisac|prosze o|chcial\w*|sign (\w+ ){0,3}up|would like)")
_HEDGES = {"nie", "albo", "lub", "moze", "jesli", "jezeli", "zamiast", "czy", "not", "t", "or", "if", "maybe", *EXCEPT}
_MAY_RUN_ON = (Games.role, Consents.role, *Consents.KINDS, *Age.ALL)
_FAMILY = re.compile(rf"\b({ABOUT_PARENT}|{ABOUT_CHILD})")
# What may follow "all" where it means the games.
_ALL_WHAT = ("gry", "cztery", "konkurencje", "games", "four")


@dataclass(frozen=True)
class Letter:
    """An e-mail in prose."""

    line: int
    text: str
    # Blank and empty unless the text leaves no doubt.
    phone: str
    games: list[str]
    # As the e-mail's header gives it.
    sent: str


class _Line(NamedTuple):
    number: int
    text: str
    folded: str
    label: str = ""
    value: str = ""
    role: Role | None = None

    @property
    def is_envelope(self) -> bool:
        return bool(_ENVELOPE.match(self.folded))

    @property
    def says_something(self) -> bool:
        """Whether it is more than a blank, a ruled line, the envelope, a greeting or a farewell."""
        polite = None if resigns(self.folded) else _GREETING.match(self.folded) or FAREWELL.match(self.folded)
        is_polite = polite and len(self.folded[polite.end() :].split()) < 3
        return bool(self.text) and not (is_polite or self.is_envelope or _RULER.fullmatch(self.folded))


def has_labelled_names(lines: Sequence[str]) -> bool:
    return any(line.role in Name.ALL and not re.search(r"[;|]", line.value) for line in _parse(lines[:300]))


def sounds_like_a_letter(lines: Sequence[str]) -> bool:
    return any(_GREETING.match(text) or _SIGNS_UP.search(text) for text in map(fold, lines[:300]))


def read_mail(lines: Sequence[str], games: GameNames) -> tuple[Layout, list[Letter]]:
    """Splits the lines into rows and e-mails in prose. Each person's row has the number of the line with their name."""
    labels, answers, letters = {_NOTES: _NOTES}, [], []
    for message in _messages(list(_parse(lines))):
        if any(line.role in Name.ALL for line in message):
            parts = [part for lines_of_one in _people(message) for part in _without_repeats(lines_of_one)]
            shared = _when_sent(message) + _of_the_family(message)
            answers += [_answers(shared + part, labels) for part in parts]
        elif any(line.says_something for line in message):
            letters.append(_letter(message, games))
    if len(labels) > MAX_COLUMNS or len(labels) * len(answers) > MAX_CELLS:
        raise Unreadable(Cause.SHEET_TOO_LARGE)
    keys = [*list(labels)[1:], _NOTES]
    rows = [Row(number, tuple(cells.get(key, "") for key in keys), len(keys)) for number, cells in answers]
    return replace(layout_under([labels[key] for key in keys], Sheet("", rows), games), is_mail=True), letters


def _parse(lines: Sequence[str]) -> Iterator[_Line]:
    for number, raw in enumerate(lines, 1):
        text = tidy(raw[:_LONGEST_LETTER]).lstrip("> ")
        is_row = has_columns(raw[:300].partition(":")[0].strip("0123456789.)•-* \t"))
        match = None if is_row else _LABELLED.fullmatch(text) or _BARE_PHONE.fullmatch(text)
        role, _rank = (read_heading(match[1]) if match else None) or (None, 0)
        is_label = match and (role or (len(match[1].split()) <= 4 and f"{match[1]}:" in text))
        # "Zgłaszam syna na gry: warcaby" is a sentence, though it ends like a label.
        if not match or not is_label or _GREETING.match(fold(text)) or _SIGNS_UP.search(fold(match[1])):
            yield _Line(number, text, fold(text))
        else:
            is_name = plain_words(match[1]) in ("dziecko", "child") and " " in match[2]
            yield _Line(number, text, fold(text), match[1], match[2], Name.EITHER_ORDER if is_name else role)


def _messages(lines: Sequence[_Line]) -> Iterator[list[_Line]]:
    """Splits the lines into e-mails, at "From:", a ruled line or a greeting, once the last one has said something."""
    message: list[_Line] = []
    has_body = False
    for line in lines:
        if has_body and (_OPENING.match(line.folded) or _RULER.fullmatch(line.folded)):
            yield message
            message, has_body = [], False
        message.append(line)
        has_body = has_body or line.says_something
    yield message


def _people(message: list[_Line]) -> list[list[_Line]]:
    """Splits a message where a name is given a second time, at the start of that name's paragraph."""
    starts, last_name = [0], 0
    seen: set[tuple[Role, tuple[bool, int]]] = set()
    opening = next(line for line in message if line.role and not line.is_envelope)
    for index, line in enumerate(message):
        if line.role not in Name.ALL:
            continue
        parts = {(part, whom(line.label)) for part in (Name.FIRST, Name.LAST) if line.role in (part, *Name.WHOLE)}
        between = range(last_name + 1, index)
        breaks = [i for i in between if not message[i].text]
        is_complete = bool(breaks) and any(message[i].role == Games.role for i in between)
        if parts & seen or (seen and is_complete):
            # Where every person's lines open with the same label, such as the date, that is where they start.
            reopened = [i for i in between if message[i].label == opening.label and opening.role not in Name.ALL]
            starts.append((reopened or breaks or [index])[-1])
            seen = set()
        seen, last_name = seen | parts, index
    return [message[start:end] for start, end in pairwise([*starts, len(message)])]


def _without_repeats(lines: list[_Line]) -> Iterator[list[_Line]]:
    """Splits where a label comes round again: that is someone whose name was not found, with answers of their own."""
    start, previous = 0, 0
    seen: dict[str, int] = {}
    for index, line in enumerate(lines):
        if line.role in (None, IGNORED, Phone.role, Time.role):
            continue
        if seen.get(line.label, -1) >= start and lines[previous].label != line.label:
            between = range(seen[line.label] + 1, index)
            breaks = [i for i in between if not lines[i].text][-1:]
            names = [i for i in between if lines[i].role in Name.ALL] if lines[previous].role in Name.ALL else []
            end = min(breaks + names[:1], default=index)
            yield lines[start:end]
            start = end
        seen[line.label] = previous = index
    yield lines[start:]


def _answers(lines: Sequence[_Line], labels: dict[str, str]) -> tuple[int, dict[str, str]]:
    """One person's line number, and their answers by label. New labels are added to `labels`."""
    cells: dict[str, list[str]] = {}
    open_key, signed = "", False
    for line in lines:
        text = line.folded
        if line.label and (line.role == Time.role or not line.is_envelope):
            key = plain_words(line.label)
            labels.setdefault(key, line.label)
            cells.setdefault(key, []).append(line.value)
            # An answer may stand on the next line, and a rider to a consent may be wrapped onto it.
            open_key = key if not line.value or line.role in _MAY_RUN_ON else ""
        elif re.match(r"(temat|subject):", text):
            cells.setdefault(_NOTES, []).extend([line.text] if re.search("rezygn|zmian|cancel", text) else [])
        elif not line.says_something:
            open_key, signed = "", bool(FAREWELL.match(text)) or (signed and not line.text)
        elif signed and len(text.split()) <= 3 and line.text.istitle():
            signed = False
        else:
            # A new sentence under an answered label is not more of that answer.
            is_new = open_key and cells[open_key][0] and line.text[0].isupper() and len(text.split()) > 3
            cells.setdefault(_NOTES if is_new else open_key or _NOTES, []).append(line.text.lstrip("-•* "))
    number = min(lines, key=lambda line: (line.role not in Name.ALL, line.role in (None, Time.role))).number
    return number, {key: "; ".join(dict.fromkeys(filter(None, said)))[:LONGEST_CELL] for key, said in cells.items()}


def _when_sent(message: Sequence[_Line]) -> list[_Line]:
    return [line for line in message if line.role == Time.role and line.is_envelope][:1]


def _of_the_family(message: Sequence[_Line]) -> list[_Line]:
    """The only phone and the only guardian of an e-mail that speaks of a parent or children, or repeats a surname."""
    names = [word for line in message if line.role in Name.ALL for word in line.value.split()]
    # Without the last letter, in which Kowalski and Kowalska differ.
    surnames = [fold(word)[:-1] for word in names if not is_first_name(word)]
    is_family = len(set(surnames)) < len(surnames) or any(_FAMILY.search(line.folded) for line in message)
    found = ([line for line in message if line.role == role] for role in (Phone.role, Guardian.role))
    return [lines[0] for lines in found if is_family and len(lines) == 1 and lines[0].value]


def _letter(message: Sequence[_Line], games: GameNames) -> Letter:
    text = "\n".join(line.text for line in message).strip()[:_LONGEST_LETTER]
    body = "\n".join(line.text for line in message if not line.is_envelope)[:_LONGEST_LETTER]
    phones = {None if as_ukrainian(written) else whole_phone(written) for written in written_phones(body)}
    phone = phones.pop() if len(phones) == 1 else None
    sent = "".join(line.value for line in _when_sent(message))
    start = next(line.number for line in message if line.text)
    return Letter(start, text, phone or "", _certain_games(body, games), sent)


def _certain_games(text: str, games: GameNames) -> list[str]:
    """The games that one sentence names, in one run, with no word that could take one back."""
    choices = []
    for sentence in re.split(r"(?<=[.!?])\s+(?=[A-ZŁŚŻ])|\n\n", text):
        words = plain_words(sentence).split()
        spans = [(start, start + length) for start in range(len(words)) if (length := games.at(words, start)[1])]
        spans += [(i, i + 2) for i, (one, two) in enumerate(pairwise(words)) if one in EVERYTHING and two in _ALL_WHAT]
        if spans:
            start, end = min(spans)[0], max(end for _, end in spans)
            found, unknown = games.find(" ".join(word for word in words[start:end] if word != "konkurencje"))
            is_hedged = "?" in sentence or _HEDGES.intersection(words[:start] + words[end:])
            choices.append(set() if unknown or is_hedged else found)
    return [name for name in games.names if len(games.names) == 1 or (len(choices) == 1 and name in choices[0])]
