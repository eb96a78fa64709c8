"""Which categories an age picks, and which games follow from someone's categories."""

from collections.abc import Collection, Iterable

from django.utils.translation import gettext as _

from tournament.models import Category, Event, Game
from tournament.polish import fold
from tournament.refusals import Refused


def has_age_band(category: Category) -> bool:
    return category.min_age is not None or category.max_age is not None


def categories_for_age(categories: Iterable[Category], age: int) -> list[Category]:
    """Every category whose band holds that age. Both ends of a band are in it."""
    return [
        category
        for category in categories
        if has_age_band(category)
        and (category.min_age or 0) <= age <= (age if category.max_age is None else category.max_age)
    ]


def open_to(games: Iterable[Game], categories: Iterable[Category]) -> list[Game]:
    """The games that are for everyone, or for one of those categories."""
    allowed = {None, *(category.pk for category in categories)}
    return [game for game in games if game.category_id in allowed]


def games_required(event: Event, *, on_offer: int, own_cancelled: int = 0) -> int:
    """The fewest games that someone must be in (§2.2). With no general classification one is enough."""
    rules = event.rules
    return rules.games_required(on_offer=on_offer, own_cancelled=own_cancelled) if rules.general else 1


def games_for(
    event: Event, *, on_offer: Collection[Game], chosen: Iterable[Game], categories: Collection[Category]
) -> list[Game]:
    """The games that someone in those categories gets, having chosen those.

    Another category's game becomes their own category's, and games that leave them no choice are added.
    Raises Refused if a chosen game has no counterpart for them, or if no game is open to them.
    """
    theirs = open_to(on_offer, categories)
    if on_offer and not theirs:
        raise Refused(_("Choose a category that has a game: no game is open to everyone."), field="categories")
    games = []
    for game in chosen:
        own = game if open_to([game], categories) else counterpart(game, on_offer, categories)
        if own is None:
            raise not_open(game)
        games.append(own)
    games = list(dict.fromkeys(games))
    unchosen = [game for game in theirs if game not in games and (game.category_id or len(theirs) == 1)]
    missing = games_required(event, on_offer=len(theirs)) - len(games)
    return games + unchosen if len(unchosen) <= missing else games


def counterpart(game: Game, on_offer: Collection[Game], categories: Collection[Category]) -> Game | None:
    """The same game for those categories, as "Szachy IV–VI" is for "Szachy I–III", if it is clear which that is."""
    own = [other for other in open_to(on_offer, categories) if other.category_id]
    alike = [other for other in own if fold(other.name).split()[:1] == fold(game.name).split()[:1]]
    found = alike or (own if is_only_game(game, on_offer) else [])
    return found[0] if len(found) == 1 else None


def is_only_game(game: Game, on_offer: Iterable[Game]) -> bool:
    """Whether the game is open to one category, which has no other."""
    return bool(game.category_id) and all(other == game or other.category_id != game.category_id for other in on_offer)


def games_follow_categories(games: Collection[Game]) -> bool:
    """Whether each game is its category's only one, so that nobody has games to choose."""
    return bool(games) and all(is_only_game(game, games) for game in games)


def not_open(game: Game) -> Refused:
    text = _("%(game)s is only for the category “%(category)s”.")
    return Refused(text % {"game": game.label, "category": game.category}, field="games")
