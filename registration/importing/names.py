"""Splitting a name that came in one cell."""

import re
from collections.abc import Iterable

from tournament.polish import fold

_COMMON = """
    adam adrian agata agnieszka aleksander aleksandra alicja amelia andrzej aneta ania anna antek antoni antonina artur
    barbara bartek bartlomiej bartosz basia beata bogdan bozena celina damian daniel danuta darek dariusz dawid dominik
    dominika dorota edyta elzbieta emilia ewa ewelina filip franciszek franek gabriela gosia grazyna grzegorz halina
    hania hanna helena henryk iga ignacy igor irena iwona izabela jacek jadwiga jakub jan janek janina janusz jaroslaw
    jas jerzy joanna jolanta jozef julia jurek justyna kacper kamil kamila karol karolina kasia katarzyna kazimierz
    kinga klaudia konrad krystyna krzysztof kuba laura lena leon leszek lucja lukasz maciej maciek magda magdalena maja
    malgorzata marcel marcin marek maria marian mariusz marta martyna mateusz michal mikolaj milosz monika natalia
    ola oliwia oskar patrycja patryk paulina pawel piotr pola przemyslaw rafal renata robert roman ryszard sebastian
    slawomir stanislaw stas stefan sylwia szymon tadeusz teresa tomasz tomek tymon urszula weronika wiktor wiktoria
    witold wojciech wojtek zbigniew zofia zosia zuzanna zuzia
    alice ann david emma george jack james jane john mary michael olivia paul peter sarah thomas tom william
"""
FIRST_NAMES = frozenset(_COMMON.split())


def is_first_name(word: str) -> bool:
    return fold(word) in FIRST_NAMES


def surname_comes_first(names: Iterable[str]) -> bool | None:
    """Told by where the common first names stand in a column. None unless they clearly agree."""
    ends = [(is_first_name(words[0]), is_first_name(words[-1])) for name in names if (words := name.split())]
    before, after = ends.count((True, False)), ends.count((False, True))
    return False if before > 9 * after else True if after > 9 * before else None


def split_name(text: str, *, surname_first: bool) -> tuple[str, str]:
    """The first name and the surname. A word in the middle goes with the surname, unless it is a common first name."""
    text = re.sub(r"^\d+[.)] ", "", re.sub(r" ?[-–] ?", "-", text))
    if text.count(",") == 1:
        last, first = text.split(",")
        return first.strip(), last.strip()
    words = text.split()
    step = -1 if surname_first else 1
    words, count = words[::step], 1
    while count < len(words) - 1 and is_first_name(words[count]):
        count += 1
    return " ".join(words[:count][::step]), " ".join(words[count:][::step])
