from django.http import HttpResponseBase, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from games.setup.cautions import about_points
from games.setup.stored_settings import applies
from tournament.events.views import save_settings
from tournament.models import Event
from tournament.rules import RULE_NAMES
from tournament.web.access import StaffRequest, for_organiser
from tournament.web.forms import EditForm, posted
from tournament.web.point_fields import PointsListField

# The event's settings that a game takes unless it has its own, each with the name of that one.
_INHERITED = {name: name for name in ("rounds", "pairing", "win", "loss", "bye")} | {
    "opponents_points_break_ties": "tie_breaks"
}
_OF_GENERAL = ["winner_bonus", "minimum_games", "counted_games", "dropped_games_break_ties", "general_place_points"]


class RulesForm(EditForm):
    """The event's own rules, without those that have no effect on its games."""

    def __init__(self, data: QueryDict | None, event: Event) -> None:
        self.frozen = event.has_begun()
        self.games = [game for game in event.games.all() if self.frozen or not game.ended]
        names = [] if event.single_game and len(self.games) == 1 else self._over_games(event)
        names += ["podium", "team_counted"] if event.team_counted or event.teams.exists() else ["podium"]
        # A page opened before the games changed may have shown more, and what was typed there still counts.
        names += [name for name in RULE_NAMES if data and name in data and name not in names]
        super().__init__(data, event, names)
        self.initial["general"] = event.rules.general
        if "general_place_points" in names:
            self.fields["general_place_points"] = PointsListField(
                label=self.fields["general_place_points"].label,
                required=False,
                show_hidden_initial=True,
                help_text=_("Such as 10; 8; 6. Blank adds up the points won in the games."),
            )

    def _over_games(self, event: Event) -> list[str]:
        inherited = [
            name
            for name, own in _INHERITED.items()
            if any(own not in game.settings and applies(own, game.rules) for game in self.games)
        ]
        return [*inherited, "general", *([] if self.frozen and not event.rules.general else _OF_GENERAL)]


@for_organiser
def rules(request: StaffRequest, event: Event) -> HttpResponseBase:
    form = RulesForm(posted(request), event)
    context = {"form": form, "frozen": form.frozen, "games": form.games, "cautions": list(about_points(event))}
    return save_settings(request, event, form) or render(request, "games/setup/event_rules.html", context)
