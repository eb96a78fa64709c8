"""Whether a typed text seems to name someone."""

import re

from tournament.polish import fold


def words_in(text: str) -> set[str]:
    return set(re.findall(r"\w+", fold(text)))


def seems_to_name(text: str, first_name: str, last_name: str) -> bool:
    stems = _stems(f"{first_name} {last_name}")
    return any(word.startswith(stems) for word in words_in(text))


def has_surname(text: str, last_name: str) -> bool:
    """Stricter, for acting unasked: "Lisowie" and "Rodzina Lisów" are the Lis family, and "SP Lisków" is not."""
    forms = set()
    for name in words_in(last_name):
        if re.search(r"[scz]k[ai]$", name):
            forms |= {name[:-2] + ending for ending in ("ki", "ka", "kich", "cy")}
        elif len(name) > 2:
            # A last "e" may drop out: Marek and Markowie, Wróbel and Wróblowie.
            stems = {name.rstrip("aeioy"), re.sub(r"i?e(?=[kcl]$)", "", name)}
            forms |= {name, *(stem + ending for stem in stems for ending in ("owie", "ow", "i", "y", "e", "ych", "s"))}
    return not forms.isdisjoint(words_in(text))


def _stems(names: str) -> tuple[str, ...]:
    """Polish inflects names: "Halinę" is Halina, and "Kowalscy" are Kowalski."""
    ending = r"(?<=\w{3})(e[kc]|(?<=[scz])k[ai]|[aeiouy])$"
    return tuple(re.sub(ending, "", name) for name in words_in(names) if len(name) > 2)
