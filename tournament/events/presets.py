"""The answers to "What are you running?", each with its usual settings."""

from itertools import count
from typing import TYPE_CHECKING, Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from tournament.events.proposal import USUALLY_GOING_ON
from tournament.known_games import CHESS, CUP, KNOWN_GAMES, TABLE_GAME, Kind
from tournament.models.game import GOING_ON
from tournament.rules import rounds_to_meet_everyone

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Preset(NamedTuple):
    label: "StrOrPromise"
    about: "StrOrPromise"
    icon: Kind
    # Fields of the event.
    event: dict[str, Any] = {}
    # Fields of its one game. None for the evening, which has the rulebook's four.
    game: dict[str, Any] | None = None
    # The game could be any, so the form asks for its name.
    asks_game: bool = False


EVENING = "evening"
# Games added later are ranked apart, until the organiser asks for a general classification.
_APART = {"general": False}
_ONE_HALF_NIL = _APART | {"rounds": 5, "win": 1, "loss": 0, "bye": 1}
_GROUPS = {"annul_leavers": True, GOING_ON: USUALLY_GOING_ON}
_BRACKET = {"pairing": "knock_out", "field": USUALLY_GOING_ON}

PRESETS = {
    EVENING: Preset(
        _("A board-game evening"),
        _("Four games, one against one, and a general classification."),
        Kind.LUDO,
        {"auto_draw": True},
    ),
    "draughts": Preset(
        _("A draughts tournament"),
        _("Swiss system, 1/½/0. The draw says who has white."),
        Kind.DRAUGHTS,
        _ONE_HALF_NIL,
        {
            "name": Kind.DRAUGHTS.label,
            "minutes": KNOWN_GAMES[Kind.DRAUGHTS].minutes,
            "settings": {"draw": 0.5, "sides": True, "tie_breaks": ["buchholz_median", "buchholz", "round_wins"]},
        },
    ),
    "chess": Preset(
        _("A chess tournament"),
        _("Swiss system, 1/½/0, Buchholz. Not for rated events."),
        Kind.CROWN,
        _ONE_HALF_NIL,
        {
            "name": CHESS,
            "minutes": 20,
            "settings": {
                "draw": 0.5,
                "sides": True,
                "tie_breaks": ["buchholz_cut1", "buchholz", "direct", "round_wins"],
            },
        },
    ),
    "tables": Preset(
        _("A table game"),
        _("Three to six at a table, with points for places."),
        Kind.CARDS,
        _APART | {"rounds": 3},
        {
            "name": TABLE_GAME,
            "minutes": 45,
            "settings": {"table_size": 4, "place_points": {"2": [5, 1], "3": [5, 2.5, 1], "4": [5, 3, 2, 1]}},
        },
        asks_game=True,
    ),
    "cards": Preset(
        _("Cards in pairs"),
        _("Pair against pair, Swiss system, 2/1/0. Those who come alone are given partners by lot."),
        Kind.CARDS,
        _APART | {"members": [2, 2], "rounds": 4, "win": 2, "loss": 0, "bye": 2},
        {"name": Kind.CARDS.label, "minutes": 30, "settings": {"draw": 1, "tie_breaks": ["buchholz", "direct"]}},
        asks_game=True,
    ),
    "table_tennis": Preset(
        _("A table tennis tournament"),
        _("Best of five sets. Groups, then a bracket with a match for third place."),
        Kind.TABLE_TENNIS,
        _APART | {"win": 2},
        {
            "name": Kind.TABLE_TENNIS.label,
            "boards": 4,
            "minutes": 20,
            "sets_to_win": 3,
            "settings": {"pairing": "all_play_all"},
            "stage_settings": [_GROUPS, _BRACKET | {"third_place": True}],
        },
    ),
    "knock_out": Preset(
        _("A knock-out"),
        _("Whoever loses is out. A bracket, with a match for third place."),
        Kind.STAR,
        _APART,
        {"name": CUP, "settings": {"pairing": "knock_out", "third_place": True}},
        asks_game=True,
    ),
    "groups": Preset(
        _("Groups and a bracket"),
        _("All-play-all in groups, and the best go on to a knock-out."),
        Kind.STAR,
        _APART | {"win": 2},
        {
            "name": CUP,
            "settings": {"pairing": "all_play_all", "tie_breaks": ["direct", "sonneborn_berger"]},
            "stage_settings": [_GROUPS, _BRACKET],
        },
        asks_game=True,
    ),
    "double_knock_out": Preset(
        _("A double knock-out"),
        _("Out after two losses: everyone gets a second chance."),
        Kind.STAR,
        _APART,
        {"name": CUP, "settings": {"pairing": "double_knock_out"}},
        asks_game=True,
    ),
}


def suggested_rounds(*, players: int, table_size: int) -> int:
    """One more than it takes to leave a single player unbeaten, but in duels no more than there are opponents."""
    enough = next(rounds for rounds in count(1) if table_size**rounds >= players) + 1
    return enough if table_size > 2 else max(1, min(enough, rounds_to_meet_everyone(players)))
