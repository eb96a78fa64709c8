import getpass
import sys
from typing import Any

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.management import CommandError, CommandParser
from django.utils.translation import gettext as _

from tournament.management.base import DatabaseCommand, can_ask
from tournament.models import Staff
from tournament.polish import tidy
from tournament.staff.services import reset_password, staff_named
from tournament.terminal.launcher import command_on_this_data


class Command(DatabaseCommand):
    help = "Sets a new password for an account. Without a terminal, it reads the password from standard input."
    for_organisers = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", nargs="*", help="the account's name; leave it out to see the names")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            staff = self.choose_account(" ".join(options["name"]))
            password = self.ask_for_password(staff) if can_ask() else _piped_password()
        except (EOFError, KeyboardInterrupt, UnicodeError):
            raise CommandError(_("Nothing was changed.")) from None
        reset_password(staff=staff, password=password)
        self.tell(_("Done. Sign in as %(name)s with the new password.") % {"name": staff.username})

    def choose_account(self, name: str) -> Staff:
        team = list(Staff.objects.filter(is_active=True))
        if not team:
            raise CommandError(_("There is no account yet. Start turniej, and it shows a link that creates one."))
        if not name and len(team) == 1:
            return team[0]
        by_number = {str(number): member for number, member in enumerate(team, 1)}
        staff = staff_named(name)
        while staff is None or not staff.is_active:
            if tidy(name):
                self.tell(_("There is no account called “%(name)s”.") % {"name": tidy(name)})
            for number, member in by_number.items():
                self.tell(f"  {number}. {member.username}  ({member.get_role_display()})")
            if not can_ask():
                raise CommandError(_("Give one of these names after:") + f" {command_on_this_data('resetpassword')}")
            name = self.ask(_("Whose password? Type the number or the name, and press Enter:"))
            staff = staff_named(name) or by_number.get(name.strip(" ."))
        return staff

    def ask_for_password(self, staff: Staff) -> str:
        self.tell(_("Account: %(name)s. Nothing shows as you type.") % {"name": staff.username})
        while True:
            password = getpass.getpass(_("New password:") + " ")
            if fault := _fault_in(password):
                self.tell(fault)
            elif getpass.getpass(_("The same again:") + " ") != password:
                self.tell(_("The two passwords differ. Try again."))
            else:
                return password


def _piped_password() -> str:
    line = sys.stdin.buffer.readline(1000) if sys.stdin else b""
    password = line.decode("utf-8-sig").rstrip("\r\n")
    if not password:
        raise CommandError(_("Run this in a terminal window, or give the new password on standard input."))
    if fault := _fault_in(password):
        raise CommandError(fault)
    return password


def _fault_in(password: str) -> str:
    try:
        validate_password(password)
    except ValidationError as error:
        return " ".join(error.messages)
    return ""
