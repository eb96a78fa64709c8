"""An evening half played, with invented people, for `turniej demo`."""

import random
from datetime import timedelta

from django.db import transaction
from django.utils import timezone, translation

from games.models import Match, Outcome
from games.services.results import enter_result
from games.services.rounds import draw_first_rounds
from registration.models import Consent
from registration.services.attendance import check_in
from registration.services.signup import Details, SignUp, register_all
from tournament.changes import change
from tournament.events.services import create_event
from tournament.models import Event, Role, Staff
from tournament.staff.services import invite

# A child's name ends in "*".
FAMILIES = {
    "Nowak": "Anna Jan Zosia*",
    "Łuczak": "Kuba* Teresa",
    "Śliwa": "Łukasz Ola*",
    "Żak": "Halina Staś* Hania*",
    "Bąk-Wróbel": "Małgorzata",
    "Ćwik": "Ewa Franek*",
    "Król": "Żaneta Paweł Maja*",
    "Mazur": "Józef Krystyna",
    "Sikora": "Marek Lena*",
    "Duda": "Barbara Igor*",
    "Wilk": "Tadeusz Natalia",
    "Zając": "Piotr Antek*",
    "Nowicka": "Anna",
    "Kaczmarek": "Dorota Filip* Zenon",
    "Pawlak": "Irena Michał",
    "Wrona": "Grzegorz Pola*",
    "Lis": "Urszula Ryszard Szymon*",
}
STILL_TO_COME = 2
RESULTS_ENTERED = 110


@transaction.atomic
def build_demo() -> str:
    """Fills an empty database, and returns the path that signs the organiser in."""
    chance = random.Random(2026)
    organiser = Staff.objects.create(username="Demo", role=Role.ORGANISER)
    with translation.override("pl"):
        event = create_event(
            actor=organiser,
            name="Zimowy Turniej Gier Planszowych",
            organiser="Dom Kultury „Pod Lipami”",
            place="Sala kominkowa",
            starts_at=(timezone.now() - timedelta(hours=2)).replace(minute=0, second=0, microsecond=0),
            seed="demo",
            auto_draw=True,
        )
        people = register_all(event=event, actor=organiser, signups=_signups(event, chance), how=Consent.How.PAPER)
    with change(event, organiser):
        for person in people[:-STILL_TO_COME]:
            check_in(person=person, actor=organiser)
    draw_first_rounds(event=event, actor=organiser)
    _play(event, organiser, chance)
    return invite(staff=organiser)


def _signups(event: Event, chance: random.Random) -> list[SignUp]:
    games, kinds, signups = list(event.games.all()), Consent.Kind, []
    for family, (surname, members) in enumerate(FAMILIES.items(), 1):
        adult = next(name for name in members.split() if not name.endswith("*"))
        for name in members.split():
            minor = name.endswith("*")
            optional = [kind for kind in (kinds.PROMOTION, kinds.IMAGE) if chance.random() < 0.7]
            chosen = games if chance.random() < 0.4 else chance.sample(games, 3)
            details = Details(
                first_name=name.rstrip("*"),
                last_name=surname,
                phone=f"+48500000{family:03d}",
                minor=minor,
                guardian=f"{adult} {surname}" if minor else "",
                consents=[kinds.RULES, kinds.ORGANISING, *optional, *([kinds.GUARDIAN] if minor else [])],
            )
            signups.append(SignUp(members=[details], games=chosen))
    return signups


def _play(event: Event, organiser: Staff, chance: random.Random) -> None:
    """Plays on a clock of its own, then writes its times back so that the timers and the forecast look real."""
    at_boards = Match.objects.filter(game__event=event, outcome=Outcome.OPEN).exclude(board=None)
    minute, times = 0.0, dict[int, tuple[float, float]]()
    for entered in range(RESULTS_ENTERED + 1):
        playing = list(at_boards.select_related("game"))
        for match in playing:
            times.setdefault(match.pk, (minute, minute + 1 + match.game.minutes * chance.uniform(0.5, 1.5)))
        if entered < RESULTS_ENTERED:
            match = min(playing, key=lambda match: times[match.pk][1])
            minute = times[match.pk][1]
            how = "dice" if chance.random() < 0.1 else "played"
            enter_result(match=match, actor=organiser, outcome=f"{chance.choice(['first', 'second'])}:{how}")
    start = timezone.now() - timedelta(minutes=minute)
    with change(event, organiser):
        for pk, (called, decided) in times.items():
            stored = Match.objects.filter(pk=pk)
            stored.update(called_at=start + timedelta(minutes=called))
            stored.exclude(decided_at=None).update(decided_at=start + timedelta(minutes=decided))
