"""E-mails. Lines with labels are read like a list. Of prose, only what is certain is taken."""

import re
from collections.abc import Iterator, Sequence
from itertools import count, pairwise

from registration.importing.columns import read_heading
from registration.importing.columns.details import as_ukrainian, whole_phone, written_phones
from registration.importing.columns.notes import resigns
from registration.importing.columns.time import time_of_signup
from registration.importing.findings import MAX_CELLS, MAX_COLUMNS, Cause, Unreadable
from registration.importing.layout import LONGEST_CELL, Layout, Row, Sheet
from registration.importing.listed import AGES, CONSENT_KINDS, NAMES, WHOLE_NAMES, EventFacts, Role
from registration.importing.phrases.game_names import EVERYTHING, EXCEPT
from registration.importing.phrases.names import is_first_name
from registration.importing.phrases.words import ABOUT_CHILD, ABOUT_PARENT, Heading, plain_words
from registration.importing.reading.layouts import layout_under
from registration.phones import readable_phone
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
_MAY_RUN_ON = (Role.GAMES, Role.CONSENTS, *CONSENT_KINDS, *AGES)
_FAMILY = re.compile(rf"\b({ABOUT_PARENT}|{ABOUT_CHILD})")
# What may follow "all" where it means the games.
_ALL_WHAT = ("gry", "cztery", "konkurencje", "games", "four")
# A comma counts as a separator only with no space after it.
SEPARATOR = re.compile(r"[\t;|]|,\S")


class _Line:
    """A line of an e-mail. If it has a label, it has its value and what the label means as a heading."""

    def __init__(self, number: int, raw: str) -> None:
        text = tidy(raw[:_LONGEST_LETTER]).lstrip("> ")
        self.number, self.text, self.folded = number, text, fold(text)
        is_row = SEPARATOR.search(raw[:300].partition(":")[0].strip("0123456789.)•-* \t"))
        match = not is_row and (_LABELLED.fullmatch(text) or _BARE_PHONE.fullmatch(text))
        label, value = match.groups() if match else ("", "")
        role, _rank = read_heading(label) or (None, 0)
        is_label = role or (len(label.split()) <= 4 and f"{label}:" in text)
        # "Zgłaszam syna na gry: warcaby" is a sentence, though it ends like a label.
        if not is_label or _GREETING.match(self.folded) or _SIGNS_UP.search(fold(label)):
            label, value, role = "", "", None
        is_name = plain_words(label) in ("dziecko", "child") and " " in value
        self.label, self.value, self.role = label, value, Role.EITHER_ORDER if is_name else role
        self.is_envelope = bool(_ENVELOPE.match(self.folded))
        self.says_when_sent = self.is_envelope and role == Role.TIME
        polite = _GREETING.match(self.folded) or FAREWELL.match(self.folded)
        is_polite = polite and len(self.folded[polite.end() :].split()) < 3 and not resigns(self.folded)
        self.says_something = bool(text) and not (is_polite or self.is_envelope or _RULER.fullmatch(self.folded))


class Letter:
    """An e-mail in prose, as the fields of the door's form. Each is blank unless the text leaves no doubt."""

    def __init__(self, message: Sequence[_Line], facts: EventFacts) -> None:
        self.line = next(line.number for line in message if line.text)
        self.email_text = "\n".join(line.text for line in message).strip()[:_LONGEST_LETTER]
        body = "\n".join(line.text for line in message if not line.is_envelope)[:_LONGEST_LETTER]
        phones = {None if as_ukrainian(written) else whole_phone(written) for written in written_phones(body)}
        self.phone = readable_phone((len(phones) == 1 and phones.pop()) or "")
        self.games = _certain_games(body, facts)
        sent = next((line.value for line in message if line.says_when_sent), "")
        self.signed_up_at = None if "/" in sent else time_of_signup(sent, False, facts.day)


def has_labelled_name(lines: Sequence[str]) -> bool:
    return any(one.role in NAMES and not re.search(r"[;|]", one.value) for one in map(_Line, range(300), lines))


def has_words_of_a_letter(lines: Sequence[str]) -> bool:
    return any(_GREETING.match(text) or _SIGNS_UP.search(text) for text in map(fold, lines[:300]))


def read_mail(lines: Sequence[str], facts: EventFacts) -> tuple[Layout, list[Letter]]:
    """Splits the lines into rows and e-mails in prose. Each person's row has the number of the line with their name."""
    labels, answers, letters = {_NOTES: _NOTES}, [], []
    for message in _messages(lines):
        if any(line.role in NAMES for line in message):
            parts = [part for lines_of_one in _people(message) for part in _without_repeats(lines_of_one)]
            shared = _shared_lines(message)
            answers += [_answers(shared + part, labels) for part in parts]
        elif any(line.says_something for line in message):
            letters.append(Letter(message, facts))
    if len(labels) > MAX_COLUMNS or len(labels) * len(answers) > MAX_CELLS:
        raise Unreadable(Cause.SHEET_TOO_LARGE)
    keys = [*list(labels)[1:], _NOTES]
    rows = [Row(number, dict(enumerate(cells.get(key, "") for key in keys)), len(keys)) for number, cells in answers]
    return layout_under([labels[key] for key in keys], Sheet("", rows, is_mail=True), facts), letters


def _messages(lines: Sequence[str]) -> Iterator[list[_Line]]:
    """Splits the lines into e-mails, at "From:", a ruled line or a greeting, once the last one has said something."""
    message: list[_Line] = []
    has_body = False
    for line in map(_Line, count(1), lines):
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
        if line.role not in NAMES:
            continue
        whom = Heading(line.label).whom
        parts = {(part, whom) for part in (Role.FIRST, Role.LAST) if line.role in (part, *WHOLE_NAMES)}
        between = range(last_name + 1, index)
        breaks = [i for i in between if not message[i].text]
        is_complete = bool(breaks) and any(message[i].role == Role.GAMES for i in between)
        if parts & seen or (seen and is_complete):
            # Where every person's lines open with the same label, such as the date, that is where they start.
            reopened = [i for i in between if message[i].label == opening.label and opening.role not in NAMES]
            starts.append((reopened or breaks or [index])[-1])
            seen = set()
        seen, last_name = seen | parts, index
    return [message[start:end] for start, end in pairwise([*starts, len(message)])]


def _without_repeats(lines: list[_Line]) -> Iterator[list[_Line]]:
    """Splits where a label comes round again: that is someone whose name was not found, with answers of their own."""
    start, previous = 0, 0
    seen: dict[str, int] = {}
    for index, line in enumerate(lines):
        if line.role in (None, Role.IGNORED, Role.PHONE, Role.TIME):
            continue
        if seen.get(line.label, -1) >= start and lines[previous].label != line.label:
            between = range(seen[line.label] + 1, index)
            breaks = [i for i in between if not lines[i].text][-1:]
            names = [i for i in between if lines[i].role in NAMES] if lines[previous].role in NAMES else []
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
        if line.label and (line.role == Role.TIME or not line.is_envelope):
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
    number = min(lines, key=lambda line: (line.role not in NAMES, line.role in (None, Role.TIME))).number
    return number, {key: "; ".join(dict.fromkeys(filter(None, said)))[:LONGEST_CELL] for key, said in cells.items()}


def _shared_lines(message: Sequence[_Line]) -> list[_Line]:
    """When it was sent, and its only phone and guardian if it speaks of a parent or children, or repeats a surname."""
    names = [word for line in message if line.role in NAMES for word in line.value.split()]
    # Without the last letter, in which Kowalski and Kowalska differ.
    surnames = [fold(word)[:-1] for word in names if not is_first_name(word)]
    is_family = len(set(surnames)) < len(surnames) or any(_FAMILY.search(line.folded) for line in message)
    found = ([line for line in message if line.role == role] for role in (Role.PHONE, Role.GUARDIAN))
    sent = [line for line in message if line.says_when_sent][:1]
    return sent + [lines[0] for lines in found if is_family and len(lines) == 1 and lines[0].value]


def _certain_games(text: str, facts: EventFacts) -> list[int]:
    """The keys of the games that one sentence names, in one run, with no word that could take one back."""
    games, choices = facts.games, []
    for sentence in re.split(r"(?<=[.!?])\s+(?=[A-ZŁŚŻ])|\n\n", text):
        words = plain_words(sentence).split()
        spans = [(start, start + length) for start in range(len(words)) if (length := games.at(words, start)[1])]
        spans += [(i, i + 2) for i, (one, two) in enumerate(pairwise(words)) if one in EVERYTHING and two in _ALL_WHAT]
        if spans:
            start, end = min(spans)[0], max(end for _, end in spans)
            found, unknown = games.find(" ".join(word for word in words[start:end] if word != "konkurencje"))
            is_hedged = "?" in sentence or _HEDGES.intersection(words[:start] + words[end:])
            choices.append(set() if unknown or is_hedged else found)
    return [one.pk for one in facts.on_offer if len(games.names) == 1 or (len(choices) == 1 and one.name in choices[0])]
