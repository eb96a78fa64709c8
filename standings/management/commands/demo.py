from django.conf import settings
from django.core.management import CommandError

from standings.demo.club_night import build_club_night
from standings.demo.evening import build_demo
from tournament.management.commands import serve
from tournament.storage.data_folder import DATABASE_FILE
from tournament.storage.database import uses_sqlite
from tournament.terminal import announcements


class Command(serve.Command):
    help = "Starts the app on an invented evening, half played. Your own data is not touched."
    link_caption = announcements.DEMO

    def prepare(self) -> None:
        # tournament.cli makes the throwaway folder. django-admin and call_command go round it.
        if not settings.DEMO or not uses_sqlite() or (settings.DATA_DIR / DATABASE_FILE).exists():
            raise CommandError("start the demo as `turniej demo`, which gives it a folder of its own")
        super().prepare()

    def first_link(self) -> str:
        # The newest event is listed first, and the link opens it.
        build_club_night()
        return build_demo()
