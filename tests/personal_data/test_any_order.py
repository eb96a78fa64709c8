"""People sign up, are imported, copied, erased and deleted in any order, and each name is where the ledger allows.

An action that the app refuses fails the test, unless the test goes on to take the way forward that the refusal leaves.
"""

import io
import os
import shutil
import zipfile
from collections import Counter
from datetime import timedelta
from pathlib import Path

import pytest
from django.conf import settings as app_settings
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from hypothesis import Phase, given, note, seed, settings
from hypothesis import strategies as st

from registration.extras import EXTRA_NAMES, SWITCHES
from registration.services import attendance, consents
from registration.services.partners import join_partner
from registration.services.signup import edit_person
from standings.copying.services import copy_event
from standings.results.services import set_locked
from standings.seasons import services as seasons
from standings.seasons.players import open_proposals, players_of
from tests.factories import EventFactory, StaffFactory, sign_up
from tests.filling import form_on, save, send
from tests.formats import play_on
from tests.pages import at
from tests.personal_data.ledger import DAYS_IN_BACKUPS, Entry, Ledger, Meeting, Player
from tournament.models import Event
from tournament.refusals import Refused
from tournament.storage.backups.automatic import catch_up

# More are worth trying after a change to what happens to people's data: TURNIEJ_EXAMPLES=20.
EXAMPLES = int(os.environ.get("TURNIEJ_EXAMPLES", "1"))
MOST_MEETINGS = 7

STAFF_PAGES = "home desk history rankings protocol diplomas results_xlsx results_csv people"
STAFF_PAGES += " people_export check_in_list"
PUBLIC_PAGES = "public players screen standings_json"
STAFF_SEASON_PAGES = "season season_people season_printout season_workbook season_diplomas"
PUBLIC_SEASON_PAGES = "season_public season_screen"

index = range(60)
either = (False, True)
# For each action, the values that its arguments may take.
ACTIONS = {}
# Each action as many times as it happens in a run. Those that take everything away are few.
DECK = []


class NothingToPickError(Exception):
    pass


def pick(items, position):
    if not (items := list(items)):
        raise NothingToPickError
    return items[position % len(items)]


def action(times=1, **choices):
    def enlist(method):
        ACTIONS[method.__name__] = choices
        DECK.extend([method.__name__] * times)
        return method

    return enlist


def event_of(meeting):
    return Event.objects.get(slug=meeting.slug)


def text_of(response):
    assert response.status_code == 200
    content = response.getvalue()
    if zipfile.is_zipfile(io.BytesIO(content)):
        with zipfile.ZipFile(io.BytesIO(content)) as workbook:
            content = b"".join(map(workbook.read, workbook.namelist()))
    return content.decode()


class Club:
    def __init__(self, clock, scratch, done):
        """Two meetings played, 50 days apart, the first one's people in pairs, and copies of both with their people."""
        self.ledger, self.people, self.lists, self.made = Ledger(), {}, [], 0
        self.scratch, self.done, clock.ledger = scratch, done, self.ledger
        self.organiser, self.staff = StaffFactory(username="Olga"), Client()
        self.sign_in()
        self.season = seasons.create_season(actor=None, name="Liga")
        first = self.new_meeting()
        self.join(first)
        self.import_new_list(first)
        for minor in (False, True):
            self.register_in(first, minor=minor, consenting=True)
        self.play_in(first, absentee=None)
        self.ledger.day = 50
        self.sign_in()
        self.copy_of(first, with_people=True, in_season=True)
        second = self.new_meeting(of_lineups=True)
        self.join(second)
        self.import_an_old_list(-1, 0, insist=False)
        for minor in (True, False, False):
            self.register_in(second, minor=minor, consenting=True)
        self.play_in(second, absentee=second.kept[0])
        self.copy_of(second, with_people=True, in_season=True)
        self.confirm_who_is_who()

    def sign_in(self):
        self.staff.force_login(self.organiser, "django.contrib.auth.backends.ModelBackend")

    def next_details(self):
        if len(self.ledger.meetings) >= MOST_MEETINGS:
            raise NothingToPickError
        self.made += 1
        return {"name": f"Spotkanie {self.made}", "starts_at": timezone.now()}

    def note_meeting(self, event, **facts):
        self.ledger.meetings.append(Meeting(event.slug, self.ledger.day, bool(event.members), **facts))
        return self.ledger.meetings[-1]

    def note_entry(self, meeting, entry):
        meeting.entries.append(entry)
        self.people[entry] = event_of(meeting).people.get(last_name=entry.name.last)

    def person(self, entry):
        return type(self.people[entry]).objects.get(pk=self.people[entry].pk)

    def unplayed(self, position):
        return pick((meeting for meeting in self.ledger.meetings if not meeting.played), position)

    def entry(self, position, within, fits=lambda entry: True):
        meeting = pick((one for one in self.ledger.meetings if any(map(fits, one.kept))), position)
        return meeting, pick(filter(fits, meeting.kept), within)

    # What happens

    def new_meeting(self, *, of_lineups=False):
        """One member is enough to play, so that whose name may be where does not depend on a partner."""
        details = dict.fromkeys(SWITCHES, True) | self.next_details()
        return self.note_meeting(EventFactory(games=1, rounds=1, members=[1, 2] if of_lineups else None, **details))

    @action(of_lineups=either)
    def make_an_event(self, of_lineups):
        self.new_meeting(of_lineups=of_lineups)

    def pair_up(self, meeting):
        """Joins those who are alone, under a name that holds both surnames."""
        lineups = event_of(meeting).people.lineups().filter(cancelled=False)
        alone = [lineup for lineup in lineups if len(lineup.current_members) == 1]
        for lineup, loner in zip(alone[::2], alone[1::2], strict=False):
            own_name = " & ".join(one.current_members[0].last_name for one in (lineup, loner))
            join_partner(lineup=lineup, loner=loner, actor=None)
            edit_person(person=lineup, actor=None, own_name=own_name)

    def register_in(self, meeting, *, minor, consenting):
        name, guardian = self.ledger.new_name(), self.ledger.new_name() if minor else None
        details = {"guardian": f"{guardian.first} {guardian.last}", "minor": True} if minor else {}
        sign_up(
            event_of(meeting),
            first_name=name.first,
            last_name=name.last,
            phone=f"+48{(guardian or name).phone}",
            consents=["rules", "organising", *["guardian"] * minor] * consenting,
            **dict.fromkeys(EXTRA_NAMES, f"{name.last}@example.org"),
            **details,
        )
        self.note_entry(meeting, Entry(name, consenting, guardian))

    @action(2, position=index, minor=either, consenting=either)
    def register(self, position, minor, consenting):
        self.register_in(self.unplayed(position), minor=minor, consenting=consenting)

    def import_list(self, meeting, rows, *options):
        lines = [f"{name.first};{name.last};{name.phone};wszystkie;nie;{'tak' * yes}" for name, yes in rows]
        file = self.scratch / "list.csv"
        file.write_text("\n".join(["Imię;Nazwisko;Telefon;Gry;Niepełnoletni;RODO", *lines]), "utf-8")
        call_command("signups", file, "--event", meeting.slug, *options, stdout=io.StringIO(), stderr=io.StringIO())

    def import_new_list(self, meeting):
        self.lists.append([(self.ledger.new_name(), consenting) for consenting in (True, True, False)])
        self.import_list(meeting, self.lists[-1])
        for name, consenting in self.lists[-1]:
            self.note_entry(meeting, Entry(name, consenting))

    @action(position=index)
    def import_a_list(self, position):
        self.import_new_list(self.unplayed(position))

    @action(3, position=index, which=index, insist=either)
    def import_an_old_list(self, position, which, insist):
        outdated = [rows for rows in self.lists if any(self.ledger.is_barred(name) for name, _consenting in rows)]
        meeting, rows = self.unplayed(position), pick(outdated or self.lists, which)
        absent = [(line, *row) for line, row in enumerate(rows, 2) if row[0] not in meeting.names]
        self.import_list(meeting, rows)
        for _line, name, consenting in absent:
            if not self.ledger.is_barred(name):
                self.note_entry(meeting, Entry(name, consenting))
        waiting = {line: name for line, name, _consenting in absent if self.ledger.is_barred(name)}
        self.done["held a row back"] += len(waiting)
        if waiting and insist:
            self.check_files()
            self.import_list(meeting, rows, *(f"--answer=row:{line}=import" for line in waiting))
            for name in waiting.values():
                self.note_entry(meeting, Entry(name, consents=False))

    def play_in(self, meeting, absentee):
        coming = [entry for entry in meeting.kept if not (entry.withdrew or entry.cancelled or entry is absentee)]
        if len(coming) < 2 + meeting.of_lineups:
            raise NothingToPickError
        self.pair_up(meeting)
        for entry in coming:
            person = self.person(entry)
            for kind in ("organising", *["guardian"] * person.minor):
                consents.give_consent(person=person, actor=None, kind=kind, how="paper")
            attendance.check_in(person=person, actor=None, guardian_confirmed=True)
            entry.consents = entry.played = True
        play_on(event_of(meeting))
        set_locked(event=event_of(meeting), actor=None, locked=True)
        meeting.played = True

    @action(2, position=index, within=index)
    def play(self, position, within):
        meeting = self.unplayed(position)
        self.play_in(meeting, absentee=pick([None, *meeting.kept], within))

    def copy_of(self, source, *, with_people, in_season):
        details = self.next_details()
        details |= {"event": event_of(source), "actor": None, "key": details["name"], "in_seasons": in_season}
        if with_people and self.ledger.has_expired(source):
            with pytest.raises(Refused):
                copy_event(with_people=True, **details)
            with_people = False
        copy = self.note_meeting(copy_event(with_people=with_people, **details))
        copy.in_season = in_season and source.in_season
        for old in self.ledger.to_carry(source) if with_people else ():
            linked = source.in_season or old.linked
            player = old.player if linked else Player()
            self.note_entry(copy, Entry(old.name, consents=False, guardian=old.guardian, player=player, linked=linked))

    @action(3, position=index, with_people=(True, True, False), apart=either)
    def copy(self, position, with_people, apart):
        self.copy_of(pick(self.ledger.meetings, position), with_people=with_people, in_season=not apart)

    def join(self, meeting):
        seasons.add_event(season=self.season, event=event_of(meeting), actor=None)
        meeting.in_season = True

    @action(2, position=index)
    def join_the_season(self, position):
        self.join(pick((meeting for meeting in self.ledger.meetings if not meeting.in_season), position))

    def confirm_who_is_who(self):
        proposed = open_proposals(self.season, players_of(self.season))
        likely = [proposal.keys for proposal in proposed if proposal.why in ("name_and_phone", "name")]
        seasons.join_players(season=self.season, groups=likely)
        self.ledger.confirm_who_is_who()

    @action(position=index, within=index)
    def withdraw(self, position, within):
        _meeting, entry = self.entry(position, within, lambda entry: entry.consents)
        consents.withdraw_consent(person=self.person(entry), actor=None, kind="organising")
        entry.consents, entry.withdrew = False, True

    @action(2, position=index, within=index)
    def cancel(self, position, within):
        meeting = pick((one for one in self.ledger.meetings if one.kept and not one.played), position)
        entry = pick(meeting.kept, within)
        attendance.cancel(person=self.person(entry), actor=None)
        entry.cancelled = True

    @action(4, position=index, within=index, everywhere=either)
    def erase_a_person(self, position, within, everywhere):
        meeting, entry = self.entry(position, within)
        person = self.person(entry)
        form = form_on(self.staff, at("erase_person", person.event, person.number))
        theirs = [(one, own) for one in self.ledger.meetings for own in one.kept if own.name == entry.name]
        erased = theirs if everywhere else [(meeting, entry)]
        ticked = [self.people[own].pk for _meeting, own in erased if own is not entry]
        assert send(self.staff, form, elsewhere=ticked).redirect_chain
        for one, own in erased:
            own.erased = True
            one.barred.add(own.name)
            own.player.asked_for_erasure |= one.in_season or own.linked

    @action(position=index, within=index)
    def erase_a_parent(self, position, within):
        _meeting, child = self.entry(position, within, lambda entry: entry.guardian is not None)
        person, parent = self.person(child), child.guardian
        save(self.staff, at("erase_guardian", person.event, person.number))
        for meeting in self.ledger.meetings:
            for entry in meeting.entries:
                entry.guardian = None if entry.guardian == parent else entry.guardian

    @action(position=index)
    def erase_everyone(self, position):
        meeting = pick((one for one in self.ledger.meetings if one.kept), position)
        event = event_of(meeting)
        save(self.staff, at("erasure", event), typed_name=event.name)
        meeting.barred.clear()
        for entry in meeting.entries:
            entry.erased = True

    def delete(self, meeting, *, at_once):
        event = event_of(meeting)
        save(self.staff, at("delete_event", event), typed_name=event.name, from_backups=at_once)
        self.ledger.meetings.remove(meeting)
        if not at_once:
            self.ledger.deleted.append((meeting.names_and_guardians, [0]))

    @action(position=index, at_once=either)
    def delete_an_event(self, position, at_once):
        self.delete(pick(self.ledger.meetings, position), at_once=at_once)

    @action(3, days=(45, 45, 15, 5))
    def let_time_pass(self, days):
        self.ledger.day += days
        for _names, breaks in self.ledger.deleted:
            breaks.append(days)
        assert catch_up()
        self.sign_in()

    def let_everything_happen(self, chance):
        """Deals the whole deck. Hypothesis's own state machines leave most rules out of a run this short."""
        too_early = [name for name in chance.sample(DECK, len(DECK)) if not self.happens(name, chance)]
        for name in too_early:
            self.happens(name, chance)
        self.check_every_page()

    def close_down(self):
        """With every event deleted, a break and two more weeks leave no name anywhere."""
        for meeting in [*self.ledger.meetings]:
            self.delete(meeting, at_once=False)
        self.let_time_pass(45)
        self.let_time_pass(DAYS_IN_BACKUPS)
        self.check_files()

    def happens(self, name, chance):
        arguments = {argument: chance.choice(values) for argument, values in ACTIONS[name].items()}
        note(f"{name}({arguments})")
        try:
            getattr(self, name)(**arguments)
        except NothingToPickError:
            return False
        self.done[name] += 1
        self.confirm_who_is_who()
        self.check_files()
        self.check_main_pages()
        return True

    # What must hold

    def check_files(self):
        # The server takes this step every half minute.
        assert catch_up()
        ledger, database = self.ledger, Path(connection.settings_dict["NAME"])
        in_database = self.found_in_each(database.parent.glob(f"{database.name}*"))
        in_backups = self.found_in_each(app_settings.DATA_DIR.rglob("*"))
        assert set().union(*in_database) == ledger.stored
        assert set().union(*in_backups) <= ledger.may_be_in_backups
        assert any(names >= ledger.stored for names in in_backups)
        for meeting in ledger.meetings:
            fields = ("first_name", "last_name", "phone", "guardian", "own_name", *EXTRA_NAMES)
            rows = event_of(meeting).people.values_list(*fields)
            assert ledger.found_in(str(list(rows))) == meeting.names_and_guardians

    def found_in_each(self, paths):
        return [self.ledger.found_in(path.read_bytes().decode("latin-1")) for path in paths if path.is_file()]

    def shown(self, address, client=None):
        return self.ledger.found_in(text_of((client or self.staff).get(address, follow=True)))

    def check_main_pages(self):
        for meeting in self.ledger.meetings:
            assert self.shown(reverse("standings_json", args=[meeting.slug]), Client()) == self.ledger.public(meeting)
        assert self.shown(reverse("season", args=[self.season.slug])) >= self.ledger.in_season_table
        public = self.shown(reverse("season_public", args=[self.season.slug]), Client())
        assert public == self.ledger.in_public_season_table

    def check_every_page(self):
        ledger = self.ledger
        in_season = {entry.name for entry in ledger.naming_in_season}
        for meeting in ledger.meetings:
            event = event_of(meeting)
            for route in STAFF_PAGES.split():
                assert self.shown(at(route, event)) <= meeting.names_and_guardians, route
            for route in PUBLIC_PAGES.split():
                assert self.shown(at(route, event), Client()) <= ledger.public(meeting), route
            assert self.shown(at("people", event)) >= {entry.name for entry in meeting.kept if not entry.cancelled}
        for entry in (entry for meeting in ledger.meetings if meeting.of_lineups for entry in meeting.kept):
            person = self.person(entry)
            assert self.shown(at("person_data", person.event, person.number)) == {entry.name, entry.guardian} - {None}
        for meeting in ledger.season[-1:]:
            for name in set(ledger.planted) - in_season - meeting.names:
                found = text_of(self.staff.get(at("returning", event_of(meeting), query=f"q={name.first}")))
                assert name.last not in found
        for route in STAFF_SEASON_PAGES.split():
            assert self.shown(reverse(route, args=[self.season.slug])) <= in_season, route
        for route in PUBLIC_SEASON_PAGES.split():
            assert self.shown(reverse(route, args=[self.season.slug]), Client()) <= ledger.in_public_season_table, route
        download = self.staff.get(reverse("download_fresh_backup")).getvalue()
        assert ledger.found_in(download.decode("latin-1")) == ledger.stored


def start_afresh():
    call_command("flush", interactive=False)
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    shutil.rmtree(app_settings.DATA_DIR)
    app_settings.DATA_DIR.mkdir()


class Clock:
    """Runs as many days ahead as the ledger says."""

    def __init__(self):
        self.real, self.ledger = timezone.now, Ledger()

    def __call__(self):
        return self.real() + timedelta(days=self.ledger.day)


@pytest.fixture
def own_data_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path / "data"
    settings.DATA_DIR.mkdir()


@pytest.mark.sqlite_only
@pytest.mark.django_db(transaction=True)
def test_a_name_stays_while_it_should_and_then_is_nowhere(own_data_folder, tmp_path, monkeypatch):
    clock, done = Clock(), Counter()
    monkeypatch.setattr(timezone, "now", clock)

    @seed(1)
    @settings(max_examples=EXAMPLES, phases=[Phase.generate])
    @given(st.randoms(use_true_random=True))
    def run(chance):
        start_afresh()
        club = Club(clock, tmp_path, done)
        club.let_everything_happen(chance)
        club.close_down()

    run()
    assert not {*ACTIONS, "held a row back"} - set(+done), "these never happened"
