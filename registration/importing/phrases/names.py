"""What people write in a name's cell: both names in either order, a whole pair, a school class ("3a", "III a")."""

import re

from tournament.polish import fold

_COMMON = """
    ada adam adas adrian agata agatka agnieszka ala alan albert alek aleks aleksander aleksandra alice alicja alina
    amelia anastazja anatol andrii andrzej aneta ania aniela ann anna antek antoni antonina arek arkadiusz artur asia
    barbara bartek bartlomiej bartosz basia beata bernard blanka blazej bogdan bogumila boguslaw boguslawa boleslaw
    borys bozena bronislaw bruno cecylia celina cezary czeslaw czeslawa damian daniel danuta darek dariusz david dawid
    diana dmytro dominik dominika dorota edward edyta ela eliza elzbieta emil emilia emma eryk eugeniusz ewa ewelina
    fabian felicja feliks filip franciszek franek gabriel gabriela gabrysia genowefa george gosia grazyna grzegorz
    gustaw halina hania hanna helena henryk hubert ida iga ignacy igor ilona irena ireneusz iryna ivan iwo iwona
    izabela jacek jack jadwiga jagoda jakub james jan jane janek janina janusz jaroslaw jas jasiek jedrzej jerzy
    joanna john jolanta jozef jozefa judyta julek julia julian julita julka jurek justyna kacper kaja kajetan kalina
    kamil kamila karol karolina kasia katarzyna kateryna kazik kazimierz kinga klara klaudia konrad kornel kornelia
    krystian krystyna krzys krzysiek krzysztof ksawery kuba laura lech lena leokadia leon leszek lidia liliana lucja
    lucyna ludwik lukasz maciej maciek magda magdalena maja maks maksym maksymilian malgorzata marcel marcelina marcin
    marek maria marian marianna mariola mariusz marlena marta martyna mary marysia marzena mateusz matylda michael
    michal michalina mieczyslaw mikolaj milena milosz mirek miroslaw miroslawa monika nadia natalia natan nela nikodem
    nikola nina norbert oksana ola olaf oleh olek oleksandr olena olga olha olivia oliwia oliwier oskar patrycja
    patryk paul paulina pawel peter piotr piotrek piotrus pola przemek przemyslaw radek radoslaw rafal regina renata
    robert roman roza ryszard sabina sandra sara sarah sebastian serhii slawomir sofiia sonia stanislaw stanislawa
    stas staszek stefan stefania svitlana sylwester sylwia szymon tadek tadeusz taras teresa tetiana thomas tom tomasz
    tomek tosia tymek tymon tymoteusz ula urszula wacek waclaw waldemar wanda weronika wieslaw wieslawa wiktor
    wiktoria william wioletta witek witold wladyslaw wlodzimierz wojciech wojtek yulia zbigniew zbyszek zdzislaw zenon
    zofia zosia zuzanna zuzia zygmunt андріи анна богдан дмитро катерина максим марія оксана олег олександр олена
    ольга сергіи софія тарас іван ірина
"""
FIRST_NAMES = frozenset(_COMMON.split())
_SURNAME = re.compile(r".{2,}([sc]k[ia]|dzk[ia]|wicz|czyk|czak|[ai]ak|owa?ak|[cs]huk|czuk|enko|енко|чук|ськ(ии|а))")
_BETWEEN_MEMBERS = re.compile(r"(?:[/&+;]|(?:^| )(?:i|oraz|and|[-–—]) )(?![^(]*\))")
ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")
CLASS_WORD = r"(?:kl|klas[ay]?|class|classes|grades?)"
YEAR = rf"([0-9]{{1,2}}|{'|'.join(reversed(ROMAN[:8]))})"
_ALONE = re.compile(rf"(?i)(?:{CLASS_WORD}[.: ]*)?{YEAR}[ .-]?([a-h]?)\.?")
# Among other words it needs "klasa" or its letter, or it could be any number. "Via" and "Iva" are names.
AMONG_WORDS = re.compile(
    rf"\b((?i:{CLASS_WORD}[.: ]*{YEAR}( ?[a-h])?)|[0-8] ?[a-hA-H]|(I{{1,3}}|IV|VI{{0,3}}) ?[a-h]|[IV]{{1,4}} [A-H])"
    r"\b(?![-–/]\w| [-–] [\dIV]+\b)"
)


def is_first_name(word: str) -> bool:
    return fold(word) in FIRST_NAMES


def has_first_name(text: str) -> bool:
    return any(map(is_first_name, text.split()))


def looks_reversed(name: str) -> bool | None:
    """Whether the surname comes first, by common first names and surnames' endings. None if neither tells."""
    words = fold(name).split() or [""]
    first, last = ((word in FIRST_NAMES) - bool(_SURNAME.fullmatch(word)) for word in (words[0], words[-1]))
    return None if first == last else first < last


def split_name(text: str, *, surname_first: bool) -> tuple[str, str]:
    """The first name and the surname. A word in the middle goes with the surname, unless it is a common first name."""
    text = re.sub(r" ?[-–] ?", "-", text)
    if text.count(",") == 1:
        last, first = text.split(",")
        return first.strip(), last.strip()
    words = text.split()
    step = -1 if surname_first else 1
    words, count = words[::step], 1
    while count < len(words) - 1 and is_first_name(words[count]):
        count += 1
    return " ".join(words[:count][::step]), " ".join(words[count:][::step])


def split_members(text: str) -> tuple[str, list[str]]:
    """The lineup's name and its members', from "Orły: Jan Sowa / Ola Kos" or "Ola i Jan Kos"."""
    own_name, text = found.groups() if (found := re.fullmatch(r"(?:\d+[.)] ?)?([^:(]+): (.+)", text)) else ("", text)
    names: list[str] = []
    for piece in filter(None, map(str.strip, _BETWEEN_MEMBERS.split(re.sub(r"^\d+[.)] ?", "", text)))):
        parts, words = re.split(r", ?(?![^(]*\))", piece), piece.split()
        if parts[1:]:
            # "Kos, Jan" is one name, and so is "Jan Kos, 12 lat".
            is_list = all(part[:1].isupper() and (" " in part or is_first_name(part)) for part in parts)
            has_whole_names = " " in parts[-1] or (is_first_name(parts[0]) and " " not in parts[0])
            names += parts if is_list and has_whole_names else [piece]
        elif words[3:] and len(words) % 2 == 0 and any(all(map(is_first_name, words[at::2])) for at in (0, 1)):
            # Each was on its own line of the cell.
            names += map(" ".join, zip(words[::2], words[1::2], strict=True))
        else:
            names.append(piece)
    if names and " " in names[-1] and not looks_reversed(names[-1]):
        surname = split_name(names[-1].partition(" (")[0], surname_first=False)[1]
        names = [f"{name} {surname}" if is_first_name(name) else name for name in names]
    return own_name, names


def numeral(written: str) -> int:
    return ROMAN.index(written.lower()) + 1 if written.isalpha() else int(written)


def school_years(text: str) -> range:
    """The years of a name such as "klasy iv–vi", or none."""
    span = re.fullmatch(rf"{CLASS_WORD}\.? ?{YEAR} ?[-–—] ?{YEAR}", text)
    return range(numeral(span[1]), numeral(span[2]) + 1) if span else range(0)


def school_class(text: str) -> str:
    """The class in one spelling, "3a", or a blank if the text is anything else."""
    found = _ALONE.fullmatch(text) if text.isascii() else None
    return f"{numeral(found[1])}{found[2].lower()}" if found else ""


def take_class(text: str) -> tuple[str, str]:
    """The text without the class that it mentions, and that class."""
    if (found := AMONG_WORDS.search(text)) and (name := school_class(found[0])):
        return f"{text[: found.start()]} {text[found.end() :].lstrip('.')}".replace("( )", "").strip(" ,:-–—"), name
    return text, ""
