"""The standings in words: titles, ties, throws and podiums."""

from collections.abc import Collection, Mapping

from django.utils.translation import gettext as _

from games.engine.stages import leads_to_a_bracket
from games.words import group_in_words
from registration.naming import seems_to_name
from standings.models import Throw
from standings.scoreboard import Scoreboard
from standings.scoring.honours import Award, Honour
from standings.scoring.rows import Classification, Tie

# How each player is shown, by start number.
Names = Mapping[int, str]


def title_of(scoreboard: Scoreboard, position: Classification | int | None) -> str:
    """The title of a classification. A game's position, or None for the general one, will do too."""
    of = position if isinstance(position, Classification) else Classification(position)
    if of.awards:
        return _("Special awards")
    if of.teams:
        return _("Team classification")
    if of.game is None:
        return of.category or _("General classification")
    label = scoreboard.state.games[of.game].label
    return f"{label} – {of.category}" if of.category else label


def key_of(scoreboard: Scoreboard, of: Classification) -> str:
    """Names a classification in addresses and pages: general, game-2, category-1, game-2-category-1 or teams."""
    parts = [] if of.game is None else [f"game-{of.game + 1}"]
    if of.category is not None:
        parts.append(f"category-{scoreboard.record.categories.index(of.category) + 1}")
    return "-".join(parts) or ("teams" if of.teams else "awards" if of.awards else "general")


def unnamed_in(of: Classification, hidden: Collection[int]) -> Collection[int]:
    """A category or a special award would help to tell who someone hidden is, so there they have not even a number."""
    return hidden if of.category or of.awards else ()


def names_in(of: Classification, names: Names, hidden: Collection[int]) -> Names:
    return {**names, **dict.fromkeys(unnamed_in(of, hidden), _("name hidden"))}


def team_name(scoreboard: Scoreboard, name: str, hidden: Collection[int]) -> str:
    """A team's name as shown. A team of hidden people alone, such as a family, is hidden with them."""
    members = [
        number for number, person in scoreboard.state.people.items() if person.team == name and person.checked_in
    ]
    return _("name hidden") if members and all(number in hidden for number in members) else name


def scores_in_words(scores: Mapping[int, int], names: Names) -> str:
    best_first = sorted(scores, key=lambda player: (-scores[player], player))
    return ", ".join(f"{names.get(player, player)}: {scores[player]}" for player in best_first)


def why_not_counted(scoreboard: Scoreboard, throw: Throw) -> str:
    """What a throw waits for, or that it is void. Blank for one that counts or is struck out."""
    if throw.struck_out or throw in scoreboard.counted_throws:
        return ""
    if throw not in scoreboard.waiting_throws:
        return _("void: the tie that it was thrown for has changed")
    if throw.category:
        return _("waits until the main table is settled")
    return (
        _("waits until every game has its winner") if throw.game_id is None else _("waits until the game is finished")
    )


def stake_in_words(scoreboard: Scoreboard, tie: Tie) -> str:
    words = {"table": title_of(scoreboard, tie.classification), "place": tie.place}
    if tie.group is not None:
        words["table"] = f"{words['table']}, {group_in_words(tie.group)}"
    elif scoreboard.standings.is_at_the_cut(tie):
        if not leads_to_a_bracket(scoreboard.record.games[tie.game or 0]):
            return _("%(table)s, a place in the next stage") % words
        return _("%(table)s, a place in the finals") % words
    return _("%(table)s, place %(place)d") % words


def tie_in_words(scoreboard: Scoreboard, tie: Tie, names: Names) -> str:
    return f"{stake_in_words(scoreboard, tie)}: {', '.join(names[player] for player in tie.players)}"


def award_title(scoreboard: Scoreboard, award: Award | None, hidden: Collection[int]) -> str:
    """A special award's title, unless it may name someone who is hidden or erased. Blank for any other prize."""
    if award is None:
        return ""
    people = (human for number in hidden for human in scoreboard.state.people[number].humans)
    is_secret = (hidden and scoreboard.state.event.is_past_keeping) or any(
        seems_to_name(award.title, person.first_name, person.last_name) for person in people
    )
    return _("Special award") if is_secret or not award.title else award.title


def prize_in_words(scoreboard: Scoreboard, honour: Honour, hidden: Collection[int]) -> str:
    words = {"table": title_of(scoreboard, honour.classification), "place": honour.place}
    return award_title(scoreboard, honour.award, hidden) or _("%(table)s, place %(place)d") % words


def prizes_won(scoreboard: Scoreboard, player: int) -> list[str]:
    """A player's settled prizes. Where the organiser has set nothing, their places say it all."""
    if not scoreboard.prize_rules.is_set:
        return []
    prizes = scoreboard.prizes
    own = (one for one in prizes.all if one.player == player and prizes.is_settled(one.classification))
    return [prize_in_words(scoreboard, one, scoreboard.hidden) for one in own]


def main_podiums(scoreboard: Scoreboard) -> list[str]:
    """The podium of each main classification that has one yet, with its title if there are several."""
    main = scoreboard.standings.main
    return [
        f"{title_of(scoreboard, of)}: {places}" if main[1:] else places
        for of in main
        if (places := one_podium_in_words(scoreboard, of))
    ]


def one_podium_in_words(scoreboard: Scoreboard, of: Classification) -> str:
    """One podium, with full names. Blank while half the field is level at the top, or a bracket is to decide it."""
    state, standings = scoreboard.state, scoreboard.standings
    prizes, rows = scoreboard.prizes.of(of), standings.rows(of)
    is_finished = standings.final if of.game is None else standings.games[of.game].finished
    in_bracket = of.game is not None and state.record.games[of.game].stage.rules.is_bracket
    has_leaders = not (of.awards or in_bracket) and any(
        one.points if one.team else rows[one.player].round_wins for one in prizes
    )
    is_crowded = not of.awards and len(prizes) > scoreboard.prizes.size(of) + 3
    if is_crowded or not (is_finished or (has_leaders and scoreboard.has_results(of))):
        return ""

    def in_words(one: Honour) -> str:
        name = one.team or state.people[one.player].distinct_name
        prize = f"{award_title(scoreboard, one.award, ())}: " if one.award else f"{one.place}.\N{NO-BREAK SPACE}"
        return prize + name

    return ", ".join(map(in_words, prizes))
