"""The ties that staff are offered to throw for."""

from django.urls import reverse
from django.utils.http import urlencode

from standings.scoreboard import Scoreboard
from standings.scoring.rows import Tie
from standings.words import tie_in_words


def throw_address(scoreboard: Scoreboard, tie: Tie) -> str:
    query = {"players": ",".join(map(str, tie.players))}
    if tie.game is not None:
        query["game"] = str(scoreboard.state.games[tie.game].pk)
    if tie.category:
        query["category"] = str(scoreboard.record.categories.index(tie.category) + 1)
    return f"{reverse('throw', args=[scoreboard.state.event.slug])}?{urlencode(query)}"


def ties_for_prizes(scoreboard: Scoreboard) -> list[tuple[str, str]]:
    """The ties that need no throw, and yet share a prize under the organiser's own rules."""
    is_offered = scoreboard.prize_rules.is_set and not scoreboard.state.event.locked
    names, prizes = scoreboard.state.names(), scoreboard.prizes
    return [
        (tie_in_words(scoreboard, tie, names), throw_address(scoreboard, tie))
        for tie in scoreboard.standings.ties
        if is_offered and not tie.needed and prizes.is_settled(tie.classification) and prizes.is_shared_by(tie)
    ]


def ties_to_throw(scoreboard: Scoreboard, *, needed: bool) -> list[tuple[str, str]]:
    """Each tie in words, with the address of its form. A locked event takes no throw, so it offers none."""
    names = scoreboard.state.names()
    ties = [tie for tie in scoreboard.standings.ties if tie.needed == needed and not scoreboard.state.event.locked]
    return [(tie_in_words(scoreboard, tie, names), throw_address(scoreboard, tie)) for tie in ties]
