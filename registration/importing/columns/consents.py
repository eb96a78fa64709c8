"""Consents. One is recorded only when the whole cell, and the heading above it, are understood."""

import re
from collections.abc import Mapping
from itertools import combinations

from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from registration.importing.columns.base import Column, Difference, Turn, match_heading
from registration.importing.columns.reader import IGNORED, NO, YES, YES_OR_NO, PersonCells, Reader, Role
from registration.importing.files.sheets import letter
from registration.importing.findings import Cause, Finding, Topic
from registration.importing.listed import ListedPerson
from registration.importing.phrases.words import ABOUT_PARENT, LITTLE_WORDS, OF_THE_PLAYER, heading_words, plain_words
from registration.importing.phrases.yes_or_no import AGREES, NO_MARKS, NOT_APPLICABLE, read_mark
from registration.models import Consent, Person
from registration.requirements import in_force
from registration.services.consents import give_consent, withdraw_consent
from tournament.models import Staff
from tournament.polish import fold

_CONSENT = r"(zgod[aeyz]?\b|zgadzam|zezw[oa]l|pozwol|consent|agree|approv|permi)"
_DATA = r"(rodo|gdpr|przetwarz|processing|data protection|ochron\w+ danych|privacy)"
_IMAGE = r"(wizerun|zdjec|foto|image|photo|likeness|picture)"
_PROMOTION = r"(promoc|promow|promot|marketing|reklam|sponsor|publicity)"
_NOTICE = r"(klauzul|notice|informac)"
_REFUSAL = (
    r"(nie (wyrazam|zgadzam|chce|zezwalam)|brak|bez\b|sprzeciw|zakaz|odmow|wycof|cofni|no\b|not\b|don t|opt out"
    r"|without|withdr|refus|object|declin)"
)
_CONSENT_WORDS = re.compile(
    rf"{OF_THE_PLAYER}|zgod[aey]|akceptacja|oswiadczenie|regulaminu?|rodo|gdpr|dan(e|ych)"
    r"|osobow(e|ych)|przetw(arzanie|arzania)?"
    r"|ochrona|wizerun(ek|ku)|zdje(cia|c)|foto|fotografi\w+|publikacj\w|wykorzystanie"
    r"|promocj\w|marketing\w*|organizacj\w"
    r"|rodzic(a|ow)?|opiekuna?|prawnego|udzial|turnieju|(nie)?pelnoletni\w*|dorosl\w+"
    r"|consent|approval|acceptance|rules|terms"
    r"|data|processing|privacy|photos?|image|use|promotion|organi[sz]ing|parent(al)?|guardian"
)
_ASKS_CONSENT = re.compile(
    r"(\d+ )?(czy |do you |i |niniejszym )?(wyraza\w+( pani?)* zgode|zgadza\w* sie"
    r"|akceptuj|zezwala|agree|consent|accept"
    r"|zgoda (\w+ ){0,3}na|(oswiadczam ze )?zapoznal[\w ]* (akceptuje|wyrazam zgode))"
)
_TURNS_ROUND = re.compile(
    rf"\b({_REFUSAL}|nie(?!odplat|pelnolet|letn|zbedn)|oprocz|procz|poza\b|wyjatk|wylacz|zastrze|usun|ukry|except|but\b)"
    r"|cofn"
)
# Where a heading goes on to its next subject. "Rodzica/opiekuna" and "promocyjnych i reklamowych" are each one.
_NEXT_SUBJECT = re.compile(
    r"(?i)[,;+&]|/(?! ?(?:opiekun|guardian))|(?<!informacyjnych)(?<!promocyjnych) (?:i|oraz|a także|and) "
)
# A part that only describes the consent beside it: "zgodnie z RODO", or "na przetwarzanie" before "i publikację zdjęć".
_DESCRIBES = re.compile(r"^(zgodnie|na podstawie|w rozumieniu|w cel\w+|do celow|under|in accordance)\b|przetwarzanie$")
_ORGANISING = r"(organizac|organizacyj|organizow|zorganizow|przeprowadz|organi[sz](e|ing|ation)\b)"


class Consents(Column):
    RULES = Role("rules", pgettext_lazy("column", "Acceptance of the rules"))
    GUARDIAN = Role("guardian", pgettext_lazy("column", "Guardian's approval"))
    ORGANISING = Role("organising", pgettext_lazy("column", "Consent for organising (GDPR)"))
    PROMOTION = Role("promotion", pgettext_lazy("column", "Consent for promotion"))
    IMAGE = Role("image", pgettext_lazy("column", "Consent to use of image"))
    role = Role("consents", pgettext_lazy("column", "Consents, named in one cell"))
    KINDS = (RULES, GUARDIAN, ORGANISING, PROMOTION, IMAGE)
    exports = (GUARDIAN, RULES, ORGANISING, PROMOTION, IMAGE)
    attribute, precedence, adds_up, saved_in = "consents", 3, True, Turn.FIRST
    headings = (
        # A tick under "No photos" is the opposite of consent.
        (IGNORED, rf"^(\S+ ){{0,3}}{_REFUSAL}", rf"({_CONSENT}|{_DATA}|{_IMAGE}|{_PROMOTION})"),
        # Having read the notice is not consent either.
        (IGNORED, _NOTICE, _DATA, rf"^(?!.*\b{_CONSENT})"),
        (ORGANISING, rf"(rodo|gdpr|dan\w+|osobow\w+|data) (i|oraz|and|\+) (\w+ ){{0,2}}{_IMAGE}"),
        (IMAGE, _IMAGE),
        (ORGANISING, _ORGANISING, rf"({_DATA}|{_CONSENT}|dan[ey]|data)"),
        (PROMOTION, _PROMOTION),
        (ORGANISING, _CONSENT, rf"({_DATA}|dan[ey])"),
        (ORGANISING, rf"({_DATA}|data consent|consent (\w+ )*data)"),
        (GUARDIAN, rf"({_CONSENT}|oswiadczenie)", rf"({ABOUT_PARENT}|dzieck|child)"),
        (RULES, r"(regulamin|rules|terms)"),
        (role, r"^(zgody|consents|oswiadczenia)$"),
    )

    def read(self, cells: PersonCells, listed: ListedPerson) -> None:
        """Sorts the consents that the list asks about into given, refused and unticked."""
        reader = cells.reader
        verdicts: dict[Role, list[bool]] = {kind: [] for kind in Consents.KINDS}
        asked = set()
        for kind in Consents.KINDS:
            columns = _put_to(cells, kind)
            given = {
                column: _gives(reader, listed, kind, column, cell)
                for column, cell in columns.items()
                if reader.key(cell) not in NOT_APPLICABLE
            }
            verdicts[kind] += given.values()
            if given and not all(columns.values()) and reader.once(_answered_together, reader, tuple(columns)):
                verdicts[kind].append(False)
            for column in columns:
                further = _further_consents(reader, listed, column, is_given=given.get(column, False))
                asked |= {kind, *further}
                for other in further if column in given else ():
                    verdicts[other].append(given[column])
        for column, cell in _put_to(cells, Consents.role).items():
            named = reader.once(_named_in, cell)
            if named is None:
                named = _ask_which(reader, listed, column, cell)
            asked |= set(Consents.KINDS)
            for kind in named:
                verdicts[kind].append(True)
        for kind, found in verdicts.items():
            if found or kind in asked:
                (listed.unticked if not found else listed.consents if all(found) else listed.refused).append(str(kind))
            if len(set(found)) > 1:
                listed.remarks.append(Finding(Cause.CONSENTS_DISAGREE))

    def stored(self, person: Person) -> list[str]:
        return list(in_force(person))

    def differences(self, earlier: ListedPerson, later: ListedPerson) -> list[Difference]:
        withheld = (*later.refused, *later.unticked)
        changed = [kind for kind in self.KINDS if kind in (withheld if kind in earlier.consents else later.consents)]
        return [Difference(self, kind, kind in earlier.consents, kind not in earlier.consents) for kind in changed]

    def describe(self, difference: Difference, labels: Mapping[str, str]) -> str:
        return super().describe(difference._replace(about=Role(difference.about, _label(difference.about))), labels)

    def export(self, person: Person) -> list[str]:
        """An approval given online must not come back from a file as a confirmed one, so it is neither yes nor no."""
        given = in_force(person)
        waiting = [kind for kind, consent in given.items() if consent.awaits_confirmation]
        return [_("to be confirmed") if kind in waiting else self.text(kind in given) for kind in self.exports]

    def save(self, person: Person, actor: Staff | None, difference: Difference) -> None:
        if difference.withdraws:
            withdraw_consent(person=person, actor=actor, kind=str(difference.about))
        else:
            give_consent(person=person, actor=actor, kind=str(difference.about), how=Consent.How.IMPORT)


_WHOSE = r"( (mojego|moich|mego|moj|moje|my))?"
_CHILD = r"( (mojego )?(dziecka|syna)| (mojej )?corki)?"
_EVENT = r"( (turnieju|wydarzenia|zawodow|of the (event|tournament)))?"
# What each consent is for, as a form's tick box or a clerk names it.
_SUBJECTS = {
    Consents.RULES: rf"(akceptacja )?(regulaminu?|(the )?(rules|terms)){_EVENT}",
    Consents.GUARDIAN: rf"(udzial{_CHILD}( w (turnieju|wydarzeniu|zawodach))?|zgoda (rodzica|opiekuna))",
    Consents.ORGANISING: (
        rf"(rodo|gdpr|dane osobowe|przetwarzanie{_WHOSE} danych( osobowych)?{_CHILD}"
        rf"( (w celu|do celow|na potrzeby) organizacji{_EVENT})?|(the )?processing of{_WHOSE}( personal)? data)"
    ),
    Consents.PROMOTION: rf"(promocj[ae]{_EVENT}|promotion|marketing)",
    Consents.IMAGE: (
        rf"(wizerunek{_CHILD}|zdjecia|photos?|image|(the )?use of{_WHOSE} image"
        rf"|(nieodplatn[ea] )?(wykorzystanie|publikacj[ae]|rozpowszechnianie){_WHOSE} (wizerunku|zdjec){_CHILD})"
    ),
}
_GIVES = {kind: re.compile(rf"(({AGREES}|zgoda)( (na|to))? )?{subject}") for kind, subject in _SUBJECTS.items()}


def is_outdated(difference: Difference, person: Person, listed: ListedPerson) -> bool:
    """Whether the person has said otherwise since, which an old list imported again must not undo."""
    if difference.withdraws:
        consent = in_force(person)[difference.about]
        # The export writes such an approval as neither yes nor no.
        return consent.awaits_confirmation or (
            difference.about in listed.unticked and consent.how != Consent.How.IMPORT
        )
    withdrawals = [c.withdrawn_at for c in person.consents.all() if c.kind == difference.about and c.withdrawn_at]
    return bool(withdrawals) and (listed.signed_up_at is None or listed.signed_up_at < max(withdrawals))


def _put_to(cells: PersonCells, role: Role) -> dict[int, str]:
    """The cells that the person was asked to fill. A table asks everyone; a label that an e-mail lacks says nothing."""
    layout = cells.reader.layout
    return {column: cell for column, cell in cells.under(role) if cell or layout.header or column in layout.chosen}


def _gives(reader: Reader, listed: ListedPerson, kind: Role, column: int, cell: str) -> bool:
    """Whether the cell gives that consent. A mark or a heading that is not plain is asked about."""
    mark = reader.once(_understood, reader, kind, column, cell)
    if mark is None:
        mark = reader.settle_mark(listed, column, cell)
    heading = reader.layout.headings[column]
    is_plain = reader.once(_is_plain_heading, heading) and kind not in reader.once(_explained_away, reader)
    if not mark or is_plain or column in reader.layout.chosen:
        return mark
    # Having read a notice is no consent, but an answer under it can be one.
    return (is_notice(heading) and speaks_of_consent(cell)) or reader.settle_heading(listed, column, kind)


def _further_consents(reader: Reader, listed: ListedPerson, column: int, *, is_given: bool) -> list[Role]:
    """The other consents that the column's heading names, if staff say that it stands for them too."""
    further = []
    for kind in reader.once(_without_a_column, reader, column):
        answer = reader.ask(Topic.SECOND_CONSENT, column, kind.label, YES_OR_NO, kind)
        remark = Finding(Cause.SECOND_CONSENT, "", letter(column))
        if answer == YES:
            further.append(kind)
        elif is_given and not answer and remark not in listed.remarks:
            listed.remarks.append(remark)
    return further


def _without_a_column(reader: Reader, column: int) -> list[Role]:
    """The consents that the heading joins, less those that have a column of their own, which decides."""
    pieces = map(plain_words, _NEXT_SUBJECT.split(reader.layout.headings[column][:600]))
    rules = (match_heading(piece, Consents.headings) for piece in pieces if not _DESCRIBES.search(piece))
    joined = {rule[0] for rule in rules if rule}.intersection(Consents.KINDS)
    return [kind for kind in Consents.KINDS if len(joined) > 1 and kind in joined and not reader.columns(kind)]


def _understood(reader: Reader, kind: Role, column: int, cell: str) -> bool | None:
    """The cell as a yes or a no, or None unless all of it is understood."""
    key = reader.key(cell)
    if reader.is_cross_among_ticks(column, cell):
        return None
    # A form's tick box is saved as its own label.
    if key == reader.key(reader.layout.headings[column]) and read_mark(key) is not False:
        return True
    # A star points to a footnote.
    if (mark := read_mark(key)) is False or re.search(r"[?*]", cell):
        return False if mark is False else None
    words = plain_words(cell)
    return True if mark or (re.match(AGREES, words) and _GIVES[kind].fullmatch(words)) else None


def _explained_away(reader: Reader) -> set[Role]:
    """The consents whose marks a line above or below the list gives another meaning."""
    lines = [row.cells[-1] for row in reader.layout.sheet.rows if sum(map(bool, row.cells)) == 1]
    return {kind for line in lines if _is_legend(line) for kind in consents_mentioned(line)}


def _answered_together(reader: Reader, columns: tuple[int, ...]) -> bool:
    """Whether these are separate questions, so that each needs a yes, and not one question in a form's branches."""
    return any(sum(bool(row.cell(column)) for column in columns) > 1 for row in reader.body)


def _named_in(cell: str) -> set[Role] | None:
    """The consents that a cell lists, or None if anything else is in it."""
    if plain_words(cell) in NO_MARKS | NOT_APPLICABLE:
        return set()
    named = set()
    for piece in filter(None, map(plain_words, re.split(r"[;,+]|\. | (?:i|oraz|and) ", cell))):
        kind = next((kind for kind, gives in _GIVES.items() if gives.fullmatch(piece)), None)
        if kind is None:
            return None
        named.add(kind)
    return None if re.search(r"[?*]", cell) else named


def _ask_which(reader: Reader, listed: ListedPerson, column: int, cell: str) -> set[Role]:
    """Asks which consents a cell gives. The options are the choices among an adult's, as in "rules+organising"."""
    kinds = [kind for kind in Consents.KINDS if kind != Consents.GUARDIAN]
    choices = [chosen for count in range(1, 5) for chosen in combinations(kinds, count)]
    options = {NO: _("No consent")} | {"+".join(chosen): ", ".join(map(_label, chosen)) for chosen in choices}
    if not (answer := reader.ask(Topic.CONSENTS, column, cell, options, reader.key(cell))):
        listed.remarks.append(Finding(Cause.UNCLEAR_CONSENTS, cell, letter(column)))
    return {kind for kind in kinds if kind in answer.split("+")}


def _label(kind: str) -> str:
    return str(Consent.Kind(kind).label)


def _is_plain_heading(text: str) -> bool:
    """Whether a yes under it can only give consent: it asks for that, or has no other subject, and nothing turns it."""
    words = heading_words(text)
    is_on_subject = all(word in LITTLE_WORDS.split() or _CONSENT_WORDS.fullmatch(word) for word in words.split())
    return not _TURNS_ROUND.search(words) and (is_on_subject or bool(_ASKS_CONSENT.match(words)))


def _is_legend(text: str) -> bool:
    """A line such as "x = brak zgody", which may turn a column's marks round."""
    words = plain_words(text)
    return bool(re.search(r"\bx\b|=|\b(oznacz|zaznacz|means)", words) and _TURNS_ROUND.search(words))


def is_notice(text: str) -> bool:
    words = plain_words(text)
    return bool(re.search(_NOTICE, words) and re.search(_DATA, words) and not _TURNS_ROUND.search(words))


def speaks_of_consent(text: str) -> bool:
    return bool(re.search("zgod|zgadzam|agree|consent", fold(text)))


def consents_mentioned(text: str) -> set[Role]:
    """The consents that a note may be about. One that speaks of consent and names none may be about any."""
    words = plain_words(text)
    subjects = {Consents.IMAGE: rf"{_IMAGE}|film|nagryw", Consents.PROMOTION: _PROMOTION, Consents.ORGANISING: _DATA}
    if re.search(_NOTICE, words) and not _TURNS_ROUND.search(words):
        return set()
    found = {kind for kind, pattern in subjects.items() if re.search(rf"\b({pattern})", words)}
    if not found and re.search(rf"\b({_CONSENT}|zgod\b)", words) and _TURNS_ROUND.search(words):
        return set(Consents.KINDS)
    return found
