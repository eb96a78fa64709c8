"""Whether a typed text seems to name someone."""

import re

from tournament.polish import fold

_SOFTENED = {"t": "cie", "st": "scie", "k": "ce", "g": "dze", "ch": "sze"}


def words_in(text: str) -> set[str]:
    return set(re.findall(r"\w+", fold(text)))


def seems_to_name(text: str, first_name: str, last_name: str) -> bool:
    names = [name for name in words_in(f"{first_name} {last_name}") if len(name) > 2]
    stems = tuple(stem for name in names for stem in _stems(name))
    forms = {form for name in names for form in _other_forms(name)}
    return any(word.startswith(stems) or word in forms for word in words_in(text))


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


def _stems(name: str) -> tuple[str, str]:
    """Polish inflects names: "Halinę" is Halina, "Kowalscy" are Kowalski, and "Pawła" is Paweł."""
    ending, fleeting_vowel = r"(?<=\w{3})(e[kc]|(?<=[scz])k[ai]|[aeiouy])$", r"(?<=\w{3})(i?e|io)(?=[lnr]$)"
    return re.sub(ending, "", name), re.sub(fleeting_vowel, "", name)


def _other_forms(name: str) -> set[str]:
    """Those whose stem changes, as in "Marcie", or would begin too many words, as in "Oli"."""
    stem = name.removesuffix("a")
    forms = {stem.removesuffix(hard) + soft for hard, soft in _SOFTENED.items() if stem.endswith(hard)}
    # Without its accent, "Alę" is the word for "but".
    return forms.union(stem + ending for ending in ("y", "i", "e", "ie", "o", "u")) - {"ale"}
