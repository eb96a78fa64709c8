from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.models import drawn_seats, has_rounds, seats_with_results
        from games.reporting.accepting import accept_reports_when_due
        from games.services.adjustments import forget
        from games.state import games_to_join
        from games.waiting import may_still_play
        from registration.models import only_drawn, only_with_results
        from registration.privacy.lifetime import forget_in_adjustments, has_matches_left
        from tournament.hooks import accept_reports
        from tournament.models.event import has_a_round, joinable_games

        has_a_round.register(has_rounds)
        joinable_games.register(games_to_join)
        has_matches_left.register(may_still_play)
        only_drawn.register(drawn_seats)
        only_with_results.register(seats_with_results)
        forget_in_adjustments.register(forget)
        accept_reports.register(accept_reports_when_due)
