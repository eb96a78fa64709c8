"""Every tie-break, by the name that the settings use. Higher is better, and finals count in none."""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

from games.engine.ranking.levels import Level
from games.engine.ranking.tie_breaks import among_level, fide, simple
from games.engine.ranking.tie_breaks.results import Results
from tournament.points import Exact
from tournament.untranslated import gettext_noop


class TieBreak(NamedTuple):
    # The words are translated where they are shown.
    label: str
    # Heads its column.
    short: str
    # Stands beside a place that it decided.
    parted_by: str
    # For a parent who has never heard of it.
    explained: str
    # Each player's value. None for a tie-break that only compares those who are still level, which has `part`.
    values: Callable[[Results], Mapping[int, Exact]] | None
    part: Callable[[Results, Level], list[Level]] | None = None
    # It is only for a game that has all of these.
    needs: tuple[Literal["duels", "tables", "scores"], ...] = ()


TIE_BREAKS = {
    "round_wins": TieBreak(
        gettext_noop("Round wins"),
        gettext_noop("Won"),
        gettext_noop("parted by round wins"),
        gettext_noop("Whoever won more rounds goes first."),
        simple.round_wins,
    ),
    "opponents_points": TieBreak(
        gettext_noop("Opponents' points"),
        gettext_noop("Opp."),
        gettext_noop("parted by opponents' points"),
        gettext_noop("The opponents' points added up: whoever met stronger opponents goes first."),
        simple.opponents_points,
    ),
    "buchholz": TieBreak(
        gettext_noop("Buchholz"),
        gettext_noop("BH"),
        gettext_noop("parted by stronger opponents (Buchholz)"),
        gettext_noop("The opponents' points added up, with an allowance for rounds that were not played."),
        fide.buchholz,
        needs=("duels",),
    ),
    "buchholz_cut1": TieBreak(
        gettext_noop("Buchholz cut 1"),
        gettext_noop("BH-1"),
        gettext_noop("parted by stronger opponents (Buchholz cut 1)"),
        gettext_noop("The opponents' points added up, without the weakest opponent."),
        fide.buchholz_cut1,
        needs=("duels",),
    ),
    "buchholz_median": TieBreak(
        gettext_noop("Median Buchholz"),
        gettext_noop("MBH"),
        gettext_noop("parted by stronger opponents (median Buchholz)"),
        gettext_noop("The opponents' points added up, without the weakest and the strongest opponent."),
        fide.buchholz_median,
        needs=("duels",),
    ),
    "sonneborn_berger": TieBreak(
        gettext_noop("Sonneborn-Berger"),
        gettext_noop("SB"),
        gettext_noop("parted by results against stronger opponents (Sonneborn-Berger)"),
        gettext_noop("Each opponent's points times the points won against them: beating the strong counts for more."),
        fide.sonneborn_berger,
        needs=("duels",),
    ),
    "progressive": TieBreak(
        gettext_noop("Progressive"),
        gettext_noop("Prog."),
        gettext_noop("parted by earlier points (progressive)"),
        gettext_noop("The totals after each round added up: whoever scored earlier goes first."),
        simple.progressive,
    ),
    "direct": TieBreak(
        gettext_noop("Direct encounter"),
        gettext_noop("Direct"),
        gettext_noop("parted by their own matches"),
        gettext_noop("The points from matches among those who are level, if they have all played each other."),
        None,
        among_level.direct,
        needs=("duels",),
    ),
    "mini_table": TieBreak(
        gettext_noop("Mini-table"),
        gettext_noop("Mini-table"),
        gettext_noop("parted by the ratio of scores in their own matches"),
        gettext_noop(
            "Only the matches among those who are level count: first the points, then scores won divided by scores "
            "lost, such as sets."
        ),
        None,
        among_level.mini_table,
        needs=("duels", "scores"),
    ),
    "best_places": TieBreak(
        gettext_noop("Best places"),
        gettext_noop("Best places"),
        gettext_noop("parted by how often they took place no. %(place)s,"),
        gettext_noop("Whoever has more first places goes first, then more second places, and so on."),
        None,
        among_level.best_places,
        needs=("tables",),
    ),
    "score": TieBreak(
        gettext_noop("Total score"),
        gettext_noop("Score"),
        gettext_noop("parted by total score"),
        gettext_noop("The scores from all the matches added up."),
        simple.score,
        needs=("scores",),
    ),
    "score_difference": TieBreak(
        gettext_noop("Score difference"),
        gettext_noop("Diff."),
        gettext_noop("parted by score difference"),
        gettext_noop("The player's scores less the opponents'."),
        simple.score_difference,
        needs=("duels", "scores"),
    ),
    "score_share": TieBreak(
        gettext_noop("Share of the scores"),
        gettext_noop("Share"),
        gettext_noop("parted by share of the scores"),
        gettext_noop("Each score as a percentage of all the scores in its match, added up."),
        simple.score_share,
        needs=("scores",),
    ),
}
