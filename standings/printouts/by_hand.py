"""How to draw each format with slips of paper, for the fallback sheet."""

from collections.abc import Iterable, Iterator

from django.utils.translation import gettext as _

from games.engine.formats import applies, format_of, has_bracket
from tournament.models import Game
from tournament.rules import Rules


def drawing_by_hand(games: Iterable[tuple[Game, Rules]]) -> list[tuple[str, tuple[str, ...]]]:
    """The names of games that are drawn alike, and the steps. The names are blank if that is all of them."""
    alike: dict[tuple[str, ...], list[str]] = {}
    for game, rules in games:
        alike.setdefault((*_rounds(rules), *_finals(rules)), []).append(game.label)
    return [(", ".join(names) if len(alike) > 1 else "", steps) for steps, names in alike.items()]


def _rounds(rules: Rules) -> Iterator[str]:
    format_ = format_of(rules)
    if format_.is_bracket:
        return
    if format_.fixed_opponents:
        yield _(
            "All the rounds are drawn at once, and the game's table lists them. If they are not drawn yet, "
            "seat the players in two facing rows, with an empty chair if their count is odd. "
            "After each round one chair stays put and the others move one place round."
        )
        return
    yield _("Write on slips the start numbers of everyone still playing that game.")
    yield from _tables(rules) if rules.at_tables else _duels(rules)
    if rules.team_mates_apart and applies("team_mates_apart", rules):
        yield _("Team-mates are kept apart where possible.")


def _duels(rules: Rules) -> Iterator[str]:
    if format_of(rules).waits_for_results:
        yield _(
            "If their count is odd, draw the bye among those with the fewest points who have not had one in this game."
        )
        yield _(
            "Group the slips by points and draw pairs within each group, from the top. "
            "Someone left over joins the next group."
        )
    else:
        yield _("If their count is odd, draw the bye among those who have not had one in this game.")
        yield _("Mix the other slips and draw them in pairs. Points play no part.")
    yield _(
        "If a pair has already met in this game, draw again or swap with the nearest pair. "
        "Allow a repeat only when there is no other way."
    )
    if rules.sides:
        yield _("Whoever has started less often starts. If that is level, change sides from the last round, or toss.")


def _tables(rules: Rules) -> Iterator[str]:
    yield _("Use as few tables of up to %(size)d as will seat everyone, with sizes that differ by one at most.") % {
        "size": rules.table_size
    }
    if format_of(rules).waits_for_results:
        yield _("Fill the tables in order of standing, the smaller ones last. Draw the seats by lot.")
    else:
        yield _("Mix the slips and deal them out to the tables. Swap slips so that few people meet again.")


def _finals(rules: Rules) -> Iterator[str]:
    if not has_bracket(rules):
        return
    if format_of(rules).is_bracket:
        yield _("If the bracket is not drawn yet, number the players by lot.")
    else:
        yield _("Finals: number the best %(count)d in the table's order. A tie across that cut throws first.") % {
            "count": rules.finalists
        }
    if not rules.at_tables:
        yield _(
            "In a bracket of 4, 8, 16 or more the first meets the last (1–8, 4–5, 2–7, 3–6), "
            "and an empty line is a free pass. Write each winner into the next box."
        )
    elif rules.finalists > rules.table_size:
        yield _("Deal them out to the semi-final tables there and back. The best of each fill the final table.")
