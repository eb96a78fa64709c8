"""What the settings of a game or of its stages cannot combine."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.engine.facts import Stage
from games.engine.formats import AT_TABLES, format_of
from games.engine.ranking.tie_breaks import TIE_BREAKS
from tournament.limits import MAX_TABLE_SIZE
from tournament.rules import Rules
from tournament.untranslated import gettext_noop

_IF_LACKING = {
    "duels": gettext_noop("The tie-break %(name)s is for matches of two only."),
    "tables": gettext_noop("The tie-break %(name)s is for tables only."),
    "scores": gettext_noop("The tie-break %(name)s needs scores to be recorded."),
}


class Fault(NamedTuple):
    setting: str
    # To be translated, and then filled with `values`.
    message: str
    values: dict[str, object] = {}


def setting_faults(rules: Rules) -> Iterator[Fault]:
    """Whatever is wrong with one game's settings."""
    if rules.finalists == 1:
        yield Fault("finalists", gettext_noop("Finals need at least two players."))
    if rules.at_tables:
        yield from _table_faults(rules)
    yield from unknown_tie_breaks(rules)
    has = {"duels": not rules.at_tables, "tables": rules.at_tables, "scores": rules.scores}
    for index, name in enumerate(rules.tie_break_names):
        if name in rules.tie_break_names[:index]:
            yield Fault("tie_breaks", gettext_noop("The tie-break %(name)s is listed twice."), {"name": name})
        elif name in TIE_BREAKS and (lacking := [need for need in TIE_BREAKS[name].needs if not has[need]]):
            yield Fault("tie_breaks", _IF_LACKING[lacking[0]], {"name": name})


def unknown_tie_breaks(rules: Rules) -> Iterator[Fault]:
    for name in rules.tie_break_names:
        if name not in TIE_BREAKS:
            values: dict[str, object] = {"name": name, "known": ", ".join(TIE_BREAKS)}
            yield Fault("tie_breaks", gettext_noop("There is no tie-break %(name)s. There are: %(known)s."), values)


def plan_faults(stages: Sequence[Stage]) -> Iterator[tuple[int, Fault]]:
    """Whatever is wrong with the settings of a game in stages, each with its stage's index."""
    for index, stage in enumerate(stages):
        rules = stage.rules
        usual = _later_bracket_faults(rules) if index and rules.is_bracket else setting_faults(rules)
        for fault in (*_stage_setting_faults(rules, is_first=not index, is_last=index == len(stages) - 1), *usual):
            yield index, fault


def _stage_setting_faults(rules: Rules, *, is_first: bool, is_last: bool) -> Iterator[Fault]:
    if rules.is_bracket and not is_last:
        yield Fault("pairing", gettext_noop("A bracket can only be the last stage."))
    if rules.is_bracket and rules.groups > 1:
        yield Fault("groups", gettext_noop("A bracket has no groups."))
    if rules.field and is_first:
        yield Fault("field", gettext_noop("Everyone enters the first stage."))
    if rules.carry and (is_first or rules.is_bracket):
        yield Fault("carry", gettext_noop("Points cannot be carried into the first stage, or into a bracket."))
    if rules.annul_leavers and not format_of(rules).fixed_opponents:
        yield Fault("annul_leavers", gettext_noop("Matches are annulled only where everyone meets everyone."))
    if rules.least_at_table > rules.table_size:
        yield Fault("least_at_table", gettext_noop("A match has only %(size)d players."), {"size": rules.table_size})


def _later_bracket_faults(rules: Rules) -> Iterator[Fault]:
    """It pays no points and uses no tie-break, so those need not fit it."""
    yield from unknown_tie_breaks(rules)
    if rules.at_tables and rules.pairing != "knock_out":
        yield Fault("pairing", gettext_noop("At tables, the only bracket is a single knock-out."))
    if rules.at_tables:
        yield from _final_table_faults("field", rules.field, rules.table_size)


def _table_faults(rules: Rules) -> Iterator[Fault]:
    size = rules.table_size
    if rules.pairing not in AT_TABLES:
        yield Fault("pairing", gettext_noop("Tables are filled by the Swiss system or by lots."))
    if rules.place_points is None:
        if not rules.scores:
            yield Fault("place_points", gettext_noop("A table game needs points for places, or else scores."))
    elif size not in rules.place_points:
        message = gettext_noop("The points for places at a table of %(size)d are missing.")
        yield Fault("place_points", message, {"size": size})
    for count, points in (rules.place_points or {}).items():
        if len(points) != count or not 1 <= count <= MAX_TABLE_SIZE:
            message = gettext_noop("A table of %(size)d needs points for exactly that many places, and has %(count)d.")
            yield Fault("place_points", message, {"size": count, "count": len(points)})
    if rules.finalists:
        yield from _final_table_faults("finalists", rules.finalists, size)


def _final_table_faults(setting: str, finalists: int | None, size: int) -> Iterator[Fault]:
    if finalists not in _finalists_at_tables(size):
        message = gettext_noop("At tables of %(size)d the number of finalists can be: %(choices)s.")
        yield Fault(setting, message, {"size": size, "choices": ", ".join(map(str, _finalists_at_tables(size)))})


def _finalists_at_tables(size: int) -> list[int]:
    """The numbers of finalists that are possible. Each table must send as many to the final one."""
    return [tables * size for tables in range(1, size + 1) if size % tables == 0]
