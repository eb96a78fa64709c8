"""The rulebook's four games (§2.1), the sports, and the icons that other games can take."""

import re
from functools import cache, lru_cache
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from django.conf import settings
from django.db.models import TextChoices
from django.utils.translation import gettext, override, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from tournament.polish import fold
from tournament.rules import Rules

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Kind(TextChoices):
    LUDO = "ludo", _("Ludo")
    DRAUGHTS = "draughts", _("Draughts")
    MORRIS = "morris", _("Nine men's morris")
    NOUGHTS = "noughts", _("Noughts and crosses")
    STAR = "star", _("Star")
    CROWN = "crown", _("Crown")
    CARDS = "cards", _("Cards")
    DIE = "die", _("Die")
    TABLE_TENNIS = "pingpong", _("Table tennis")
    DARTS = "darts", _("Darts")
    TABLE_FOOTBALL = "foosball", _("Table football")
    OTHER_SPORT = "ball", _("Another sport")


class KnownGame(NamedTuple):
    # Folded, in both languages.
    names: tuple[str, ...]
    minutes: int


KNOWN_GAMES = {
    Kind.LUDO: KnownGame(("chinczyk", "ludo"), 8),
    Kind.DRAUGHTS: KnownGame(("warcaby", "draughts", "checkers"), 15),
    Kind.MORRIS: KnownGame(("mlynek", "nine men's morris", "morris", "mill"), 10),
    Kind.NOUGHTS: KnownGame(("kolko i krzyzyk", "noughts and crosses", "tic-tac-toe"), 4),
}


class Sport(NamedTuple):
    """A game in which no die says who starts or settles a match."""

    # Searched for in a game's folded name.
    names: str
    who_starts: "StrOrPromise"
    # Of whoever starts, and of the other.
    sides: tuple["StrOrPromise", "StrOrPromise"] = (pgettext_lazy("moves first", "starts"), _("goes second"))


SPORTS = {
    Kind.TABLE_TENNIS: Sport(
        r"tenis\w* stolow|ping.?pong|table tennis",
        _("A toss decides who serves first."),
        (pgettext_lazy("table tennis", "serves"), pgettext_lazy("table tennis", "receives")),
    ),
    Kind.DARTS: Sport(r"\b(dart[sa]?|rzutk\w+|lotki)\b", _("Throw one dart each: the nearer to the bull starts.")),
    Kind.TABLE_FOOTBALL: Sport(
        r"pilkarzyk|futbol\w* stolow|table (football|soccer)|foosball", _("A toss decides who starts with the ball.")
    ),
    Kind.OTHER_SPORT: Sport(
        r"\b(badminton|ten+is|squash|bilard|billiards|snooker|siatkowk|volleyball|boule|petanque)",
        _("A toss decides who starts."),
    ),
}
# Also a category's own game, "Szachy 4–6", but no variant such as "Szachy heksagonalne".
_CHESS = re.compile(r"(szachy|chess)(\W+(kl|klasy|do|od|u|under|classes)?\W*\d.*)?")
_WHITE_STARTS = re.compile(r"\b(szach|warcab|chess|draughts|(?<!chinese )checkers)")
# What the other presets call their game.
CHESS, TABLE_GAME, CUP = _("Chess"), _("Table game"), _("Cup")
SPARE_KINDS = [kind for kind in Kind if kind not in KNOWN_GAMES and kind not in SPORTS]


@lru_cache(maxsize=256)
def known_kind(name: str) -> Kind | None:
    """Which of the rulebook's games or of the sports goes by that name, in either language."""
    games = (kind for kind, known in KNOWN_GAMES.items() if fold(name) in known.names)
    sports = (kind for kind, sport in SPORTS.items() if re.search(sport.names, fold(name)))
    return next(chain(games, sports), None)


def sport_of(name: str, icon: str) -> Kind | None:
    """The sport that a game's name tells, or else its icon."""
    kind = known_kind(name) or Kind(icon)
    return kind if kind in SPORTS else None


def built_in_name(stored: str) -> str | None:
    """The name in the reader's language, if the stored one is still as a new event got it."""
    label = _built_in_names().get(stored)
    return None if label is None else str(label)


@cache
def _built_in_names() -> dict[str, "StrOrPromise"]:
    labels = [*(kind.label for kind in KNOWN_GAMES), Kind.CARDS.label, Kind.TABLE_TENNIS.label, CHESS, TABLE_GAME, CUP]
    names: dict[str, StrOrPromise] = {}
    for language, _name in settings.LANGUAGES:
        with override(language):
            names |= {str(label): label for label in labels}
    return names


@lru_cache(maxsize=256)
def white_starts(name: str) -> bool:
    """Whether a game of that name is some kind of chess or draughts, whose players know their sides by colour."""
    return bool(_WHITE_STARTS.search(fold(name)))


def defaults_for(name: str, position: int) -> dict[str, object]:
    """The icon, and the match length if it is known, for a game of that name."""
    if (kind := known_kind(name)) in KNOWN_GAMES:
        return {"kind": kind, "minutes": KNOWN_GAMES[kind].minutes}
    return {"kind": kind or SPARE_KINDS[position % len(SPARE_KINDS)]}


def built_in_rules(name: str, rules: Rules, sport: Kind | None = None) -> str:
    """How a game of that name is played, or "" if there is no text that agrees with its settings."""
    if rules.at_tables:
        return ""
    if _CHESS.fullmatch(fold(name)):
        return gettext(
            "White moves first. A piece that you touch must move, if it can.\n"
            "Never leave your own king in check.\n"
            "You win by checkmate, or when your opponent resigns or runs out of time.\n"
            "Stalemate, or too few pieces to give mate, is a draw."
        )
    kind = sport or known_kind(name)
    card = str(_RULES_CARDS.get(kind or "", ""))
    # The last line of these leaves no room for a draw.
    return card.rpartition("\n")[0] if kind in (Kind.NOUGHTS, Kind.TABLE_FOOTBALL) and rules.draw is not None else card


_RULES_CARDS: dict[str, "StrOrPromise"] = {
    Kind.LUDO: _(
        "Each player has one pawn, which comes on with a six.\n"
        "Every six earns another roll.\n"
        "Pawns go clockwise. Land on the other pawn and it returns to its start.\n"
        "To win, go all the way round and reach the last square with an exact roll."
    ),
    Kind.DRAUGHTS: _(
        "Play on the dark squares of an 8×8 board, with three rows of men each.\n"
        "A man steps one square diagonally forward.\n"
        "If you can capture you must, and you go on capturing in the same turn.\n"
        "A man that reaches the far row is a king, and moves both ways along the diagonals.\n"
        "You win when your opponent has no pieces or no move."
    ),
    Kind.MORRIS: _(
        "Take turns to place your nine men, then to move them along the lines.\n"
        "Three in a line make a mill: take an opposing man that is not in one, or any man if all are.\n"
        "With three men left you may fly to any free point.\n"
        "You win when your opponent has too few men to go on, or no move."
    ),
    Kind.NOUGHTS: _(
        "Three in a line on the 3×3 grid win a duel.\n"
        "A match is five duels, and goes to whoever wins more of them.\n"
        "A level score is settled by dice."
    ),
    Kind.TABLE_TENNIS: _(
        "A set goes to 11 points. From 10:10 it takes a lead of two.\n"
        "The serve changes every two points, and from 10:10 after each.\n"
        "To serve, throw the ball up from an open palm. It must bounce on your half first.\n"
        "A good serve that touches the net is played again.\n"
        "After each set, change ends and who serves first."
    ),
    Kind.DARTS: _(
        "A leg starts from 501. Throw three darts in turn, and subtract what they score.\n"
        "The outer ring doubles and the inner ring trebles. The bull is 50, and its ring 25.\n"
        "To win a leg, reach exactly zero with a double or the bull.\n"
        "A turn that leaves 1, less than zero, or zero in another way does not count.\n"
        "Take turns to start the legs."
    ),
    Kind.TABLE_FOOTBALL: _(
        "Start from the middle rod, once the other side is ready.\n"
        "After a goal, the side that let it in has the ball.\n"
        "Do not spin the rods, jolt the table or reach for a moving ball.\n"
        "A ball that goes into the goal and comes out is a goal.\n"
        "A match goes to 10 goals. Where sets are played, a set goes to 5."
    ),
}
