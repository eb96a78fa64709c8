from django.apps import AppConfig


class StandingsConfig(AppConfig):
    name = "standings"

    def ready(self) -> None:
        from registration.lifetime import erasure_requested
        from standings.seasons.services import forget

        erasure_requested.connect(forget)
