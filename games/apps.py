from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.models import drawn_seats, has_rounds
        from games.reporting.accepting import accept_reports_when_due
        from games.state import games_to_join
        from registration.models import only_drawn
        from tournament.hooks import accept_reports
        from tournament.models.event import has_a_round, joinable_games

        has_a_round.register(has_rounds)
        joinable_games.register(games_to_join)
        only_drawn.register(drawn_seats)
        accept_reports.register(accept_reports_when_due)
