"""Consents. One is recorded only when the whole cell, and the heading above it, are understood."""

import re
from collections import defaultdict
from collections.abc import Collection

from django.utils.translation import gettext as _

from registration.importing.columns.base import NO, Cell, Column, Difference, PersonCells, Reader, match_heading
from registration.importing.findings import Cause, Finding, Topic
from registration.importing.listed import CONSENT_KINDS, ListedPerson, Role
from registration.importing.phrases.marks import AGREES, NO_MARKS, NOT_APPLICABLE, read_mark
from registration.importing.phrases.words import ABOUT_PARENT, has_only_words, heading_words, plain_words
from registration.models import Consent, Person
from registration.requirements import in_force
from registration.services.consents import give_consent, withdraw_consent
from tournament.models import Staff

_CONSENT = r"(zgod[aeyz]?\b|zgadzam|zezw[oa]l|pozwol|consent|agree|approv|permi)"
_DATA = r"(rodo|gdpr|przetwarz|processing|data protection|ochron\w+ danych|privacy)"
_IMAGE = r"(wizerun|zdjec|foto|image|photo|likeness|picture)"
_PROMOTION = r"(promoc|promow|promot|marketing|reklam|sponsor|publicity)"
_NOTICE = r"(klauzul|notice|informac)"
_REFUSAL = (
    r"(nie (wyrazam|zgadzam|chce|zezwalam)|brak|bez\b|sprzeciw|zakaz|odmow|wycof|cofni|no\b|not\b|don t|opt out"
    r"|without|withdr|refus|object|declin)"
)
SPEAKS_OF_CONSENT = re.compile(r"(?i)zgod|zgadzam|agree|consent")
_CONSENT_WORDS = (
    r"zgod[aey]|akceptacja|oswiadczenie|regulaminu?|rodo|gdpr|dan(e|ych)|osobow(e|ych)|przetw(arzanie|arzania)?|ochrona"
    r"|wizerun(ek|ku)|zdje(cia|c)|foto|fotografi\w+|publikacj\w|wykorzystanie|promocj\w|marketing\w*|organizacj\w"
    r"|rodzic(a|ow)?|opiekuna?|prawnego|udzial|turnieju|(nie)?pelnoletni\w*|dorosl\w+|consent|approval|acceptance"
    r"|rules|terms|data|processing|privacy|photos?|image|use|promotion|organi[sz]ing|parent(al)?|guardian"
)
_ASKS_CONSENT = re.compile(
    r"(\d+ )?(czy |do you |i |niniejszym )?(wyraza\w+( pani?)* zgode|zgadza\w* sie|akceptuj|zezwala|agree|consent"
    r"|accept|zgoda (\w+ ){0,3}na|(oswiadczam ze )?zapoznal[\w ]* (akceptuje|wyrazam zgode))"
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
_WHOSE = r"( (mojego|moich|mego|moj|moje|my))?"
_CHILD = r"( (mojego )?(dziecka|syna)| (mojej )?corki)?"
_EVENT = r"( (turnieju|wydarzenia|zawodow|of the (event|tournament)))?"
# What each consent is for, as a form's tick box or a clerk names it.
_SUBJECTS = {
    Role.RULES: rf"(akceptacja )?(regulaminu?|(the )?(rules|terms)){_EVENT}",
    Role.APPROVAL: rf"(udzial{_CHILD}( w (turnieju|wydarzeniu|zawodach))?|zgoda (rodzica|opiekuna))",
    Role.ORGANISING: (
        rf"(rodo|gdpr|dane osobowe|przetwarzanie{_WHOSE} danych( osobowych)?{_CHILD}"
        rf"( (w celu|do celow|na potrzeby) organizacji{_EVENT})?|(the )?processing of{_WHOSE}( personal)? data)"
    ),
    Role.PROMOTION: rf"(promocj[ae]{_EVENT}|promotion|marketing)",
    Role.IMAGE: (
        rf"(wizerunek{_CHILD}|zdjecia|photos?|image|(the )?use of{_WHOSE} image"
        rf"|(nieodplatn[ea] )?(wykorzystanie|publikacj[ae]|rozpowszechnianie){_WHOSE} (wizerunku|zdjec){_CHILD})"
    ),
}
_GIVES = {kind: re.compile(rf"(({AGREES}|zgoda)( (na|to))? )?{subject}") for kind, subject in _SUBJECTS.items()}


class Consents(Column):
    role, attribute = Role.CONSENTS, "verdicts"
    exports = (Role.APPROVAL, Role.RULES, Role.ORGANISING, Role.PROMOTION, Role.IMAGE)
    headings = (
        # A tick under "No photos" is the opposite of consent.
        (Role.IGNORED, rf"^(\S+ ){{0,3}}{_REFUSAL}", rf"({_CONSENT}|{_DATA}|{_IMAGE}|{_PROMOTION})"),
        # Having read the notice is not consent either.
        (Role.IGNORED, _NOTICE, _DATA, rf"^(?!.*\b{_CONSENT})"),
        (Role.ORGANISING, rf"(rodo|gdpr|dan\w+|osobow\w+|data) (i|oraz|and|\+) (\w+ ){{0,2}}{_IMAGE}"),
        (Role.IMAGE, _IMAGE),
        (Role.ORGANISING, _ORGANISING, rf"({_DATA}|{_CONSENT}|dan[ey]|data)"),
        (Role.PROMOTION, _PROMOTION),
        (Role.ORGANISING, _CONSENT, rf"({_DATA}|dan[ey])"),
        (Role.ORGANISING, rf"({_DATA}|data consent|consent (\w+ )*data)"),
        (Role.APPROVAL, rf"({_CONSENT}|oswiadczenie)", rf"({ABOUT_PARENT}|dzieck|child)"),
        (Role.RULES, r"(regulamin|rules|terms)"),
        (role, r"^(zgody|consents|oswiadczenia)$"),
    )

    def read(self, cells: PersonCells, listed: ListedPerson) -> None:
        reader = cells.reader
        # For each consent that the list asks about, the answers that are not blank.
        said: dict[str, list[bool]] = defaultdict(list)
        for kind in CONSENT_KINDS:
            asked = cells.under(kind)
            given = {cell: _gives(cell, listed, kind) for cell in asked if cell.key not in NOT_APPLICABLE}
            for cell in asked:
                for one in (kind, *_further_consents(cell, listed, is_given=given.get(cell, False))):
                    said[one] += [given[cell]] if cell in given else []
            columns = (cell.column for cell in asked)
            if given and not all(cell.text for cell in asked) and reader.once(_answered_together, reader, *columns):
                said[kind].append(False)
        for cell in cells.under(Role.CONSENTS):
            named = _named_in(cell, listed)
            for kind in CONSENT_KINDS:
                said[kind] += [True] if kind in named else []
        listed.verdicts = {kind: all(answers) if answers else None for kind, answers in said.items()}
        listed.remarks += [Finding(Cause.CONSENTS_DISAGREE) for answers in said.values() if len(set(answers)) > 1]

    def differences(self, earlier: ListedPerson, later: ListedPerson) -> list[Difference]:
        asked = [kind for kind in CONSENT_KINDS if kind in later.verdicts]
        answers = ((kind, bool(earlier.verdicts.get(kind)), bool(later.verdicts[kind])) for kind in asked)
        return [Difference(self, Consent.Kind(kind), was, now) for kind, was, now in answers if was != now]

    def export(self, person: Person, listed: ListedPerson) -> list[str]:
        """An approval given online must not come back from a file as a confirmed one, so it is neither yes nor no."""
        given = in_force(person)
        waiting = [kind for kind, consent in given.items() if consent.awaits_confirmation]
        return [_("to be confirmed") if kind in waiting else self.text(kind in given) for kind in self.exports]

    def save(self, person: Person, actor: Staff | None, difference: Difference) -> None:
        if difference.withdraws:
            withdraw_consent(person=person, actor=actor, kind=difference.about.value)
        else:
            give_consent(person=person, actor=actor, kind=difference.about.value, how=Consent.How.IMPORT)


def is_outdated(difference: Difference, person: Person, listed: ListedPerson) -> bool:
    """Whether the person has said otherwise since, which an old list imported again must not undo."""
    if difference.withdraws:
        consent = in_force(person)[difference.about]
        # The export writes such an approval as neither yes nor no.
        is_blank = listed.verdicts[difference.about] is None
        return consent.awaits_confirmation or (is_blank and consent.how != Consent.How.IMPORT)
    withdrawals = [c.withdrawn_at for c in person.consents.all() if c.kind == difference.about and c.withdrawn_at]
    return bool(withdrawals) and (listed.signed_up_at is None or listed.signed_up_at < max(withdrawals))


def _gives(cell: Cell, listed: ListedPerson, kind: Role) -> bool:
    """Whether the cell gives that consent. A mark or a heading that is not plain is asked about."""
    if not cell.settle(cell.reader.once(_understood, cell, kind), (listed.remarks, Cause.UNKNOWN_MARK)):
        return False
    is_plain = cell.reader.once(_is_plain, cell.reader, cell.subject, kind)
    # Having read a notice is no consent, but an answer under it can be one.
    answers_a_notice = SPEAKS_OF_CONSENT.search(cell.text) and cell.reader.once(is_notice, cell.heading)
    return is_plain or answers_a_notice or cell.confirm_heading(listed.remarks)


def _is_plain(reader: Reader, heading: str, kind: Role) -> bool:
    """Whether a yes under it can only give consent: it asks for that, or has no other subject, and nothing turns it."""
    words, lines = heading_words(heading), (plain_words(r.text) for r in reader.layout.sheet.rows if len(r.cells) == 1)
    # Such as "x = brak zgody", above or below the list.
    legends = (one for one in lines if re.search(r"\bx\b|=|\b(oznacz|zaznacz|means)", one) and _TURNS_ROUND.search(one))
    is_turned = _TURNS_ROUND.search(words) or any(kind in consents_mentioned(legend) for legend in legends)
    return not is_turned and (has_only_words(heading, _CONSENT_WORDS) or bool(_ASKS_CONSENT.match(words)))


def _further_consents(cell: Cell, listed: ListedPerson, *, is_given: bool) -> list[Role]:
    """The other consents that the column's heading names, if staff say that it stands for them too."""
    until = (listed.remarks, Cause.SECOND_CONSENT) if is_given else None
    named = cell.reader.once(_without_a_column, cell.reader, cell.heading)
    return [kind for kind in named if cell.reader.confirm(Topic.SECOND_CONSENT, cell.column, kind.label, until, kind)]


def _without_a_column(reader: Reader, heading: str) -> list[Role]:
    """The consents that the heading joins, less those that have a column of their own, which decides."""
    pieces = map(plain_words, _NEXT_SUBJECT.split(heading[:600]))
    rules = (match_heading(piece, Consents.headings) for piece in pieces if not _DESCRIBES.search(piece))
    joined = {rule[0] for rule in rules if rule}.intersection(CONSENT_KINDS)
    return [kind for kind in CONSENT_KINDS if len(joined) > 1 and kind in joined and not reader.columns(kind)]


def _understood(cell: Cell, kind: Role) -> bool | None:
    """The cell as a yes or a no, or None unless all of it is understood."""
    if (mark := read_mark(cell.key)) is False or cell.is_own_heading:
        return mark is not False
    # A star points to a footnote.
    if cell.is_cross_among_ticks or re.search(r"[?*]", cell.text):
        return None
    words = plain_words(cell.text)
    return True if mark or (re.match(AGREES, words) and _GIVES[kind].fullmatch(words)) else None


def _answered_together(reader: Reader, *columns: int) -> bool:
    """Whether these are separate questions, so that each needs a yes, and not one question in a form's branches."""
    return any(sum(bool(row.cell(column)) for column in columns) > 1 for row in reader.body)


def _named_in(cell: Cell, listed: ListedPerson) -> Collection[str]:
    """The consents that a cell lists. If anything else is in it, staff are asked which of an adult's it gives."""
    if plain_words(cell.text) in NO_MARKS | NOT_APPLICABLE:
        return ()
    pieces = filter(None, map(plain_words, re.split(r"[;,+]|\. | (?:i|oraz|and) ", cell.text)))
    named = [next((kind.value for kind, gives in _GIVES.items() if gives.fullmatch(one)), NO) for one in pieces]
    if NO in named or re.search(r"[?*]", cell.text):
        options = {kind: label for kind, label in Consent.Kind.choices if kind != Role.APPROVAL} | {NO: _("No consent")}
        named = cell.ask(Topic.CONSENTS, options, (listed.remarks, Cause.UNCLEAR_CONSENTS)).split("+")
    # "No consent" stands, whatever is ticked beside it.
    return () if NO in named else named


def is_notice(text: str) -> bool:
    words = plain_words(text)
    return bool(re.search(_NOTICE, words) and re.search(_DATA, words) and not _TURNS_ROUND.search(words))


def consents_mentioned(text: str) -> set[Role]:
    """The consents that a note may be about. One that speaks of consent and names none may be about any."""
    words = plain_words(text)
    subjects = {Role.IMAGE: rf"{_IMAGE}|film|nagryw", Role.PROMOTION: _PROMOTION, Role.ORGANISING: _DATA}
    if re.search(_NOTICE, words) and not _TURNS_ROUND.search(words):
        return set()
    found = {kind for kind, pattern in subjects.items() if re.search(rf"\b({pattern})", words)}
    if not found and re.search(rf"\b({_CONSENT}|zgod\b)", words) and _TURNS_ROUND.search(words):
        return set(CONSENT_KINDS)
    return found
