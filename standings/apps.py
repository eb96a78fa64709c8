from django.apps import AppConfig


class StandingsConfig(AppConfig):
    name = "standings"

    def ready(self) -> None:
        from registration.privacy.lifetime import forget_in_awards, forget_in_seasons, keep_teams_in_seasons
        from registration.terms.wording import season_notice
        from standings.prizes import services as prizes
        from standings.seasons.privacy import notice_of
        from standings.seasons.services import forget, keep_teams_together
        from standings.seasons.standings import public_stamps
        from tournament.hooks import season_stamps

        forget_in_seasons.register(forget)
        keep_teams_in_seasons.register(keep_teams_together)
        forget_in_awards.register(prizes.forget)
        season_notice.register(notice_of)
        season_stamps.register(public_stamps)
