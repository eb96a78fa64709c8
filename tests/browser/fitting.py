"""Names that are long and alike, and a check that every word of a page can be read."""

from registration.models import Consent
from tests.factories import arrive
from tournament.changes import change
from tournament.events.services import edit_event

FIRST_NAMES = ["Małgorzata", "Przemysław", "Włodzimierz", "Maria Magdalena"]
LAST_NAMES = ["Wiśniewska-Wojciechowska", "Wiśniewska", "Dąbrowski", "Brzęczyszczykiewicz", "Dąbrowa"]

# DejaVu Sans and Verdana are about the widest that a laptop will choose.
WIDE_FONT = """() => {
    document.body.style.fontFamily = '"DejaVu Sans", Verdana, sans-serif';
    dispatchEvent(new Event("resize"));
}"""

# The words in sight that are broken in the middle, or that leave their cell, their box or the screen.
UNREADABLE_WORDS = """(selector) => [...document.querySelectorAll(selector)].flatMap((root) => {
    const faults = [], texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        const text = texts.currentNode, parent = text.parentElement;
        if (!parent.checkVisibility() || parent.closest(".visually-hidden")) continue;
        // What scrolls sideways may lie beyond the screen.
        const screen = parent.closest(".bracket-scroll, .cross") ? [] : ["body"];
        const frames = ["th, td, .entrant", "[data-fit]", ".slide", ...screen]
            .map((frame) => parent.closest(frame)).filter(Boolean);
        for (const word of text.data.matchAll(/[\\p{L}\\d]+/gu)) {
            const range = new Range();
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            const [own, ...rest] = range.getClientRects(), slack = own.height / 5;
            const inside = frames.map((frame) => frame.getBoundingClientRect()).every((frame) =>
                own.left >= frame.left - 2 && own.right <= frame.right + 2
                && own.top >= frame.top - slack && own.bottom <= frame.bottom + slack);
            if (rest.length || !inside) faults.push(word[0]);
        }
    }
    return faults;
})"""


def long_named_crowd(event, count):
    with change(event, None):
        return [
            arrive(event, first_name=FIRST_NAMES[n % 4], last_name=LAST_NAMES[n % 5], consents=Consent.Kind.values)
            for n in range(count)
        ]


def give_long_names(event):
    """To everyone, and shown in full."""
    for person in event.people.all():
        person.first_name, person.last_name = FIRST_NAMES[person.number % 4], LAST_NAMES[person.number % 5]
        person.save()
        person.consents.create(kind=Consent.Kind.PROMOTION, how=Consent.How.values[0])
    edit_event(event=event, actor=None, full_names=True)
