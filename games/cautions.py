"""What to know before a game's first draw, which freezes the rules."""

from collections import defaultdict
from math import ceil

from django.utils.translation import gettext as _

from games.formats import format_of
from games.snapshot import Play
from tournament.models import Game
from tournament.presets import suggested_rounds


def about_rematches(play: Play) -> str:
    """Names the duels not yet drawn whose field is too small for the number of rounds, or "" if there are none."""
    too_small = defaultdict(list)
    for game, played, rules, in_play in zip(play.games, play.record.games, play.rules, play.in_play, strict=True):
        if played.begun or played.ended or rules.at_tables or not format_of(rules).has_set_rounds:
            continue
        field = len(in_play)
        # In an odd field the bye stands in for one more opponent.
        if field >= 2 and rules.rounds > field - 1 + field % 2:
            too_small[rules.rounds].append(f"{game.label}\N{NO-BREAK SPACE}({field})")
    warning = _("There are more rounds (%(rounds)d) than opponents, so pairs will repeat. Players so far: %(games)s.")
    return " ".join(warning % {"rounds": rounds, "games": ", ".join(games)} for rounds, games in too_small.items())


def about_field_sizes(play: Play) -> list[str]:
    """For each game not yet drawn that has more players than its format takes."""
    warning = _("%(game)s has %(players)d players, and its draw takes at most %(limit)d. Choose another in its rules.")
    return [
        warning % {"game": game.label, "players": len(in_play), "limit": limit}
        for game, played, rules, in_play in zip(play.games, play.record.games, play.rules, play.in_play, strict=True)
        if not (played.begun or played.ended) and len(in_play) > (limit := format_of(rules).most_players)
    ]


def about_boards(game: Game, players: int) -> str:
    """Says that a round will not fit on the boards. The evening's games share their players, and a bracket has byes."""
    rules = game.rules
    wanted = ceil(players / rules.table_size) if rules.at_tables else players // 2
    if rules.general or format_of(rules).finals_only or wanted <= game.boards:
        return ""
    warning = _("Boards: %(boards)d. To play a whole round at once takes %(wanted)d.")
    return warning % {"boards": game.boards, "wanted": wanted}


def rounds_to_suggest(game: Game, players: int) -> int | None:
    """The rounds that suit so many players, if the game has other. The evening keeps its rulebook's (§6.1)."""
    rules = game.rules
    if players < 2 or (rules.general and not game.settings) or not format_of(rules).has_set_rounds:
        return None
    usual = suggested_rounds(players=players, table_size=rules.table_size)
    return None if usual == rules.rounds else usual
