from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from standings.demo import build_demo
from tournament.datafolder import DATABASE_FILE
from tournament.management.commands import serve
from tournament.server import window


class Command(serve.Command):
    help = "Starts the app on an invented evening, half played. Your own data is not touched."
    link_caption = window.DEMO

    def prepare(self) -> None:
        # tournament.cli makes the throwaway folder. django-admin and call_command go round it.
        if not settings.DEMO or connection.vendor != "sqlite" or (settings.DATA_DIR / DATABASE_FILE).exists():
            raise CommandError("start the demo as `turniej demo`, which gives it a folder of its own")
        super().prepare()

    def first_link(self) -> str:
        return build_demo()
