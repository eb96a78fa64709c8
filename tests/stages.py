"""Events with a game in stages. `tests.formats.play_on` plays them."""

from games.setup.stage_services import set_seeded, set_stages
from tests.formats import event_of

GROUPS = {"pairing": "all_play_all", "groups": 2, "annul_leavers": True}
GROUPS_AND_BRACKET = [GROUPS | {"groups": 4}, {"pairing": "knock_out", "field": 8}]
THREE_STAGES = [
    {"pairing": "swiss", "rounds": 2, "groups": 2},
    GROUPS | {"field": 6, "carry": True},
    {"pairing": "knock_out", "field": 2},
]


def staged_event(stages=GROUPS_AND_BRACKET, *, players=12, settings=None, seeded=(), slug="stages", **others):
    """Not begun: one game, by default in four groups and then a bracket of eight. `others` go to `event_of`."""
    event = event_of({"Tenis": settings or {}}, players=players, slug=slug, **{"rules": {"general": False}} | others)
    set_stages(game=event.games.get(), actor=None, stages=stages)
    set_seeded(game=event.games.get(), actor=None, players=list(seeded))
    return event
