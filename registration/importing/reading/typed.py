"""A list typed a person to a line, which is cut into the cells of a table."""

import re
from collections.abc import Sequence

from registration.importing.columns.details import written_phones
from registration.importing.layout import LONGEST_CELL, Layout, Row, Sheet
from registration.importing.listed import EventFacts
from registration.importing.phrases.names import AMONG_WORDS, looks_reversed, split_members, take_class
from registration.importing.phrases.words import plain_words
from registration.importing.reading.layouts import layout_under
from registration.importing.reading.mail import FAREWELL, SEPARATOR
from tournament.polish import fold, tidy

_BULLET = re.compile(r"\s*(\d{1,4}[.)](\s+|(?=[^\W\d]))|[-–•*·]\s+|[1-9]\d?\s+(?=[A-ZŁŚŻ]\w))")
# "Gawron, Witold" is one name.
_SURNAME_FIRST = re.compile(r"([^\W\d][\w'’-]+), (?=[A-ZĆŁŚŹŻ])")
_BREAK = re.compile(r" [-–—] |[–—,;:()]")
_AGE = re.compile(r"\b(\d\d? ?(lata?\b|l\.|years( old)?)|lat \d\d?\b)")
_PHONE_LABEL = re.compile(r"(?i)\b(nr )?(tel|telefon|kom|phone)\b\.?:?")


def is_typed_list(lines: Sequence[str], facts: EventFacts, *, numbered: bool) -> bool:
    """Whether most lines start with a whole name and have no columns. `numbered` looks at numbered lines alone."""
    sample = [line for line in lines[:100] if take_class(line[:LONGEST_CELL])[0].strip()]
    if len(bulleted := [line for line in sample if _BULLET.match(line)]) > 1:
        sample = bulleted
    elif numbered:
        return False
    people = [line for line in sample if not ('"' in line or SEPARATOR.search(_BULLET.sub("", line, 1).strip()))]
    return sum(_is_name(_bare(_cells(line, facts)[0], facts)) for line in people) >= max(1, len(sample) / 2)


def read_typed_list(lines: Sequence[str], facts: EventFacts) -> Layout:
    """Reads lines such as "2. Olek Sroka (12 lat) – tel. 600 100 202 – wszystkie"."""
    rows, has_begun, is_signed = [], False, False
    for number, line in ((number, line) for number, line in enumerate(lines, 1) if tidy(line)):
        name, _age, phone, chosen, _notes = cells = _cells(line, facts)
        name, whole, is_numbered = _bare(name, facts), tidy(line[:LONGEST_CELL]), bool(_BULLET.match(line))
        is_person = _is_name(name) and (phone or chosen or looks_reversed(name) is not None or name.istitle())
        has_begun = bool(has_begun or is_person or is_numbered)
        # The sender's name under "Pozdrawiam" is not a player.
        is_signed = not (chosen or is_numbered) and (is_signed or bool(FAREWELL.match(fold(line))))
        if has_begun and not is_signed:
            # Any other line is kept whole, since it may head a block.
            shown = dict(enumerate(cells)) if is_person or is_numbered or phone or chosen else {0: whole}
            rows.append(Row(number, shown, len(cells), numbered=is_numbered))
        else:
            rows.append(Row(number, {0: whole}, len(cells), is_title=True))
    return layout_under(["Uczestnik", "Wiek", "Telefon", "Gry", "Uwagi"], Sheet("", rows), facts)


def _bare(name: str, facts: EventFacts) -> str:
    """The first person's name, without a class or a rating."""
    name = "".join(split_members(name)[1][:1]) if facts.members else name
    return re.sub(r" \d{3,4}$", "", take_class(name)[0].partition(" + ")[0])


def _is_name(text: str) -> bool:
    words = text.split()
    capitals = all(word[0].isupper() for word in words)
    is_shaped = capitals or (len(words) == 2 and looks_reversed(text) is not None)
    return 1 < len(words) < 5 and is_shaped and not re.search(r"\d", text)


def _cells(line: str, facts: EventFacts) -> tuple[str, str, str, str, str]:
    text = tidy(line[bullet.end() if (bullet := _BULLET.match(line)) else 0 :][:LONGEST_CELL])
    phones, ages = list(written_phones(text)), [found[0] for found in _AGE.finditer(text)]
    for found in phones + ages:
        text = text.replace(found, ",")
    is_whole_class = bool(AMONG_WORDS.match(text))
    text, its_class = take_class(text)
    start = surname.end() if (surname := _SURNAME_FIRST.match(text)) else 0
    name, *pieces = (piece.strip(" .") for piece in _BREAK.split(_PHONE_LABEL.sub(",", text[start:])))
    # "Klasa 3a: Lena Czajka, Igor Dudek" has no single name.
    name = " + ".join([text[:start] + name, *(piece for piece in pieces if is_whole_class and _is_name(piece))])
    words = name.split()
    # The games or a school may follow the name with nothing between.
    for position in range(2, min(len(words), 5)):
        is_school = words[position].isupper() and not words[0].isupper() and words[-1].isdigit() and len(words[-1]) < 4
        is_game = facts.games.at(plain_words(" ".join(words[position:])).split(), 0)[0]
        if is_school or is_game or words[position].startswith("wszystk"):
            name, pieces = " ".join(words[:position]), [" ".join(words[position:]), *pieces]
            break
    pieces = [piece for piece in pieces if plain_words(piece) not in ("", "gry")]
    chosen = [piece for piece in pieces if facts.games.find(piece)[0] or facts.games.mentioned(piece)]
    if facts.members:
        mates = [one for one in pieces if one not in chosen and any(map(_is_name, split_members(one)[1]))]
        is_own_name = mates and text.startswith(f"{name}:")
        name = f"{name}: {' + '.join(mates)}" if is_own_name else " + ".join([name, *mates])
        pieces = [piece for piece in pieces if piece not in mates]
    age = ", ".join(re.sub(r"lat (\d+)", r"\1 lat", age) for age in ages)
    name = f"{name} kl. {its_class}" if its_class else name
    return name, age, ", ".join(phones), ", ".join(chosen), ", ".join(p for p in pieces if p not in chosen)
