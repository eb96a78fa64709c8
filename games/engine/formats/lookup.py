"""Every format by its name in the settings. `rules` are one stage's, or a game's, which are also its first stage's."""

from games.engine.facts import stages_for
from games.engine.formats import duels, tables
from games.engine.formats.all_play_all import ALL_PLAY_ALL
from games.engine.formats.base import Format
from games.engine.formats.knock_out import KNOCK_OUT
from tournament.rules import SETTINGS, Rules, Trait

FORMATS = {"swiss": duels.SWISS, "lots": duels.LOTS, "all_play_all": ALL_PLAY_ALL, "knock_out": KNOCK_OUT}
# Those that can also fill tables, as they do it there. `setting_faults` refuses the others.
AT_TABLES = {"swiss": tables.SWISS, "lots": tables.LOTS}


def format_of(rules: Rules) -> Format:
    return (AT_TABLES if rules.at_tables and rules.pairing in AT_TABLES else FORMATS)[rules.pairing]


def has_bracket(rules: Rules) -> bool:
    """Whether a game with those rules ends in one."""
    return format_of(stages_for(rules)[-1].rules).is_bracket


def traits(rules: Rules) -> set[Trait]:
    """What the game has, of all that a setting may need. static/css/setup.css has a line for each."""
    format_ = format_of(rules)
    has: dict[Trait, bool] = {
        "duels": not rules.at_tables,
        "tables": rules.at_tables,
        "rounds": not format_.is_bracket,
        "set-rounds": format_.has_set_rounds,
        "fixed-opponents": format_.fixed_opponents,
        # Tables that are filled in order of standing leave no choice.
        "free-pairs": not (rules.at_tables and format_.waits_for_results),
        "finals": has_bracket(rules),
        "general": rules.general,
    }
    return {trait for trait, found in has.items() if found}


def applies(setting: str, rules: Rules) -> bool:
    """Whether the setting means anything beside the game's others."""
    return traits(rules).issuperset(SETTINGS[setting].needs)
