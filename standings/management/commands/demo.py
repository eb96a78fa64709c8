from django.conf import settings
from django.core.management import CommandError

from standings.demo import build_demo
from standings.demo_club import build_club_night
from tournament.backups.state import uses_sqlite
from tournament.datafolder import DATABASE_FILE
from tournament.management.commands import serve
from tournament.server import window


class Command(serve.Command):
    help = "Starts the app on an invented evening, half played. Your own data is not touched."
    link_caption = window.DEMO

    def prepare(self) -> None:
        # tournament.cli makes the throwaway folder. django-admin and call_command go round it.
        if not settings.DEMO or not uses_sqlite() or (settings.DATA_DIR / DATABASE_FILE).exists():
            raise CommandError("start the demo as `turniej demo`, which gives it a folder of its own")
        super().prepare()

    def first_link(self) -> str:
        # The newest event is listed first, and the link opens it.
        build_club_night()
        return build_demo()
