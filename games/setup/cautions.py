"""What to know before a first draw freezes the rules: settings that look like a slip, or do not suit the field.

They are pointed out, and never refused.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from django.utils.translation import gettext as _

from games.engine.formats import applies, format_of
from games.engine.groups import largest_group
from games.engine.stages import is_finished
from games.models import stages_of
from games.state import EventState
from tournament.events.presets import suggested_rounds
from tournament.models import Event, Game
from tournament.rules import Rules, rounds_to_meet_everyone


def about_points(event: Event) -> Iterator[str]:
    """The cautions of all the games. One that is not true of every game names those that it is true of."""
    games, concerned = list(event.games.all()), defaultdict(list)
    for game in games:
        first, *later = (stage.rules for stage in stages_of(game))
        paying = [first, *(rules for rules in later if not rules.is_bracket)]
        for caution in dict.fromkeys(caution for rules in paying for caution in about_game_points(rules)):
            concerned[caution].append(game.label)
    for caution, labels in concerned.items():
        yield caution if len(labels) == len(games) else f"{', '.join(labels)}: {caution}"


def about_game_points(rules: Rules) -> Iterator[str]:
    if applies("win", rules):
        if rules.loss > rules.win:
            yield _("A loss is worth more points than a win.")
        elif rules.loss == rules.win:
            yield _("A loss is worth as many points as a win.")
        elif rules.draw is not None and not rules.loss <= rules.draw <= rules.win:
            yield _("A draw is worth more points than a win, or fewer than a loss.")
    if applies("bye", rules) and rules.bye > rules.win:
        yield _("A bye is worth more points than a win.")
    lists = [*(rules.place_points or {}).values(), (rules.general and rules.general_place_points) or ()]
    if any(list(points) != sorted(points, reverse=True) for points in lists):
        yield _("A lower place is worth more points than a higher one.")
    if rules.general and rules.general_place_points is None and not applies("tie_breaks", rules):
        yield _("A knock-out pays no points, so the general classification gets only its winner's bonus.")


def about_rematches(state: EventState) -> str:
    """Names the duels not yet drawn whose field is too small for the number of rounds, or "" if there are none."""
    too_small = defaultdict(list)
    for game, played, in_play in zip(state.games, state.record.games, state.in_play, strict=True):
        rules = played.stage.rules
        if played.begun or played.ended or not format_of(rules).chooses_pairs:
            continue
        field = len(in_play) // rules.groups
        if field >= 2 and rules.rounds > rounds_to_meet_everyone(field):
            too_small[rules.rounds].append(f"{game.label}\N{NO-BREAK SPACE}({field})")
    warning = _("There are more rounds (%(rounds)d) than opponents, so pairs will repeat. Players so far: %(games)s.")
    return " ".join(warning % {"rounds": rounds, "games": ", ".join(games)} for rounds, games in too_small.items())


def about_field_sizes(state: EventState) -> list[str]:
    """A warning for each game not yet drawn that has more players than its format takes."""
    warning = _("%(game)s has %(players)d players, and its draw takes at most %(limit)d. Choose another in its rules.")
    return [
        warning % {"game": game.label, "players": len(in_play), "limit": limit * played.stage.rules.groups}
        for game, played, in_play in zip(state.games, state.record.games, state.in_play, strict=True)
        if not (played.begun or played.ended)
        and largest_group(state.record, played) > (limit := format_of(played.stage.rules).most_players)
    ]


def about_boards(game: Game, players: int) -> str:
    """A warning if a round will not fit on the boards.

    None is given where the games share their players, for a bracket or for a sport: none plays a whole round at once.
    """
    rules = stages_of(game)[0].rules
    wanted = rules.matches_in_a_round(players)
    if rules.general or game.sport or rules.is_bracket or wanted <= game.boards:
        return ""
    warning = _("Boards: %(boards)d. To play a whole round at once takes %(wanted)d.")
    return warning % {"boards": game.boards, "wanted": wanted}


def about_shared_boards(state: EventState) -> list[str]:
    """A warning for each two games that look alike and could call matches to the same number."""
    warning = _("%(game)s and %(other)s both have a board %(board)d. Change the number of the first board in one.")
    running = [game for game, played in zip(state.games, state.record.games, strict=True) if not is_finished(played)]
    return [
        warning % {"game": game.label, "other": other.label, "board": min(shared)}
        for game, other in combinations(running, 2)
        if game.looks_like(other) and (shared := set(game.open_boards).intersection(other.open_boards))
    ]


def rounds_to_suggest(game: Game, players: int) -> int | None:
    """The rounds that suit so many players, if the game has another number. The evening keeps its rulebook's (§6.1)."""
    rules = stages_of(game)[0].rules
    if players < 2 or (rules.general and not game.settings) or not format_of(rules).has_set_rounds:
        return None
    usual = suggested_rounds(players=players, table_size=rules.table_size)
    return None if usual == rules.rounds else usual
