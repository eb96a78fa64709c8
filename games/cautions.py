"""What to know before a game's first draw, which freezes the rules."""

from django.utils.translation import gettext as _

from games.snapshot import Play


def about_rematches(play: Play) -> str:
    """Names the games not yet drawn whose field is too small for the number of rounds, or "" if there are none."""
    rounds = play.record.rules.rounds
    too_small = []
    for game, played in zip(play.games, play.record.games, strict=True):
        field = len(play.record.in_play(played))
        # In an odd field the bye stands in for one more opponent.
        if not (played.rounds or played.ended) and field >= 2 and rounds > field - 1 + field % 2:
            too_small.append(f"{game.label}\N{NO-BREAK SPACE}({field})")
    if not too_small:
        return ""
    warning = _("There are more rounds (%(rounds)d) than opponents, so pairs will repeat. Players so far: %(games)s.")
    return warning % {"rounds": rounds, "games": ", ".join(too_small)}
