"""Settings that are allowed, but are more likely a slip than a wish. They are pointed out, and never refused."""

from collections import defaultdict
from collections.abc import Iterator

from django.utils.translation import gettext as _

from games.engine.formats import applies
from tournament.models import Event
from tournament.rules import Rules


def about_points(event: Event) -> Iterator[str]:
    """The cautions of all the games. One that is not true of every game names those that it is true of."""
    games, concerned = list(event.games.all()), defaultdict(list)
    for game in games:
        for caution in about_game_points(game.rules):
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
