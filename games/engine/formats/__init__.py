"""The ways to play a stage. Only this package asks for one by name; everyone else asks `format_of(rules)`.

`rules` are one stage's, or a game's, which are also its first stage's.
"""

from games.engine.facts import GameRecord, stages_for
from games.engine.formats.all_play_all import AllPlayAll
from games.engine.formats.base import Format
from games.engine.formats.double_knock_out import DoubleKnockOut
from games.engine.formats.duels import DuelsByLots, SwissDuels
from games.engine.formats.final_tables import FinalTables
from games.engine.formats.knock_out import KnockOut
from games.engine.formats.tables import SwissTables, TablesByLots
from games.engine.ranking.tie_breaks.results import Results
from tournament.rules import SETTINGS, Rules, Trait

FORMATS = {
    "swiss": SwissDuels(),
    "lots": DuelsByLots(),
    "all_play_all": AllPlayAll(),
    "knock_out": KnockOut(),
    "double_knock_out": DoubleKnockOut(),
}
# Those that a game at tables can begin with. `setting_faults` refuses the others.
AT_TABLES = {"swiss": SwissTables(), "lots": TablesByLots()}
_ANY_STAGE_AT_TABLES = {**FORMATS, **AT_TABLES, "knock_out": FinalTables()}


def format_of(rules: Rules) -> Format:
    return (_ANY_STAGE_AT_TABLES if rules.at_tables else FORMATS)[rules.pairing]


def results_of(game: GameRecord) -> Results:
    """The game's rounds, as its format has the tie-breaks read them."""
    return Results(game, format_of(game.stages[0].rules).fixed_opponents)


def traits(rules: Rules) -> set[Trait]:
    """What the game has, of all that a setting may need. static/css/setup.css has a line for each."""
    format_ = format_of(rules)
    has: dict[Trait, bool] = {
        "duels": not rules.at_tables,
        "tables": rules.at_tables,
        "rounds": not rules.is_bracket,
        "set-rounds": format_.has_set_rounds,
        "fixed-opponents": format_.fixed_opponents,
        # Tables that are filled in order of standing leave no choice.
        "free-pairs": not (rules.at_tables and format_.waits_for_results),
        "finals": stages_for(rules)[-1].rules.is_bracket,
        "general": rules.general,
    }
    return {trait for trait, found in has.items() if found}


def applies(setting: str, rules: Rules) -> bool:
    """Whether the setting means anything beside the game's others."""
    return traits(rules).issuperset(SETTINGS[setting].needs)
