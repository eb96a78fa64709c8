"""The results as they may be published. The article, the tables, the pictures and the web page read nothing else."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.people import as_subject
from registration.models import joined_names
from registration.privacy.headcount import headcount
from standings.prizes.listing import list_prizes
from standings.publishing.names import members_of_lineups, names_and_hidden
from standings.rankings.cross_table import CrossTable, cross_tables
from standings.rankings.lines import Ranking, all_rankings
from standings.scoreboard import Scoreboard
from standings.scoring.honours import Honour
from standings.scoring.rows import AWARDS, Classification
from standings.words import award_title, honour_as_shown, key_of, title_of
from tournament.models import Event
from tournament.web.point_fields import points_text


class Winner(NamedTuple):
    # As in a table, where "No. 7" will do.
    name: str
    # As the subject of a sentence.
    subject: str
    # With their unit. Blank where there are none to show.
    points: str


@dataclass(frozen=True)
class Podium:
    of: Classification
    key: str
    title: str
    # The game's name, where the podium is a game's.
    game: str
    # The best first. Those who share a place are under one number.
    places: dict[int, list[Winner]]
    # A game's winner alone, beside a general classification.
    is_title: bool
    # With "one prize each" someone was passed over, so these places are not the ranking's.
    moved_up: bool


def dateline(event: Event) -> str:
    """Where and when, as a newspaper opens: a sentence would have to inflect the place."""
    day = date_format(timezone.localtime(event.starts_at), "j E Y") if event.starts_at else ""
    return ", ".join(filter(None, [event.place, day]))


class Publication:
    """Making one is refused while the rankings are held back."""

    def __init__(self, scoreboard: Scoreboard) -> None:
        self.names, self.hidden = names_and_hidden(scoreboard, for_publishing=True)
        self._scoreboard, self._members = scoreboard, members_of_lineups(scoreboard, for_publishing=True)
        self.event = scoreboard.state.event
        self.final = scoreboard.standings.final
        self.begun = scoreboard.record.begun
        self.matches = sum(match.facts.is_played for match in scoreboard.state.matches)
        games = zip(scoreboard.state.games, scoreboard.standings.games, strict=True)
        self.games = [game.label for game, ranking in games if not ranking.cancelled]

    @property
    def heads(self) -> int:
        """How many people took part. With lineups that is more than there are names."""
        return headcount(self.event).people if self.event.members else len(self.names)

    @cached_property
    def rankings(self) -> list[Ranking]:
        games = self._scoreboard.standings.games
        return [
            ranking
            for ranking in all_rankings(self._scoreboard, self.names, hidden=self.hidden)
            if ranking.lines and (ranking.of.game is None or not games[ranking.of.game].cancelled)
        ]

    def cross_tables(self, ranking: Ranking) -> list[CrossTable]:
        """Those of the groups under that ranking."""
        game = ranking.of.game
        return cross_tables(self._scoreboard, game, self.names) if ranking.stages and game is not None else []

    @cached_property
    def podiums(self) -> list[Podium]:
        """The main one first. There are none until the results are final."""
        scoreboard, prizes = self._scoreboard, self._scoreboard.prizes
        listed = list_prizes(scoreboard, self.names, self.hidden) if self.final else []
        ranked = [podium.of for podium in listed if podium.of != AWARDS]
        passed_over = {lost.classification for lost, _held in prizes.passed_over}
        return [
            Podium(
                of=of,
                key=key_of(scoreboard, of),
                title=title_of(scoreboard, of),
                game="" if of.game is None else scoreboard.state.games[of.game].label,
                places={at: list(map(self._winner, level)) for at, level in groupby(prizes.of(of), lambda h: h.place)},
                is_title=scoreboard.standings.has_general and of.game is not None,
                moved_up=of in passed_over,
            )
            for of in ranked
        ]

    @property
    def awards(self) -> list[tuple[str, Winner]]:
        given = self._scoreboard.prizes.of(AWARDS)
        return [(award_title(self._scoreboard, one.award, self.hidden), self._winner(one)) for one in given]

    def _winner(self, honour: Honour) -> Winner:
        name, points = honour_as_shown(self._scoreboard, honour, self.names, self.hidden)
        if honour.team:
            subject = _("the team “%(name)s”") % {"name": name} if name == honour.team else _("an unnamed team")
        elif (honour.category or honour.award) and honour.player in self.hidden:
            most = self.event.most_members
            subject = as_subject(_("with no name given"), most) if most > 1 else _("an unnamed player")
        else:
            subject = self._subject(honour.player)
        return Winner(name, subject, "" if points is None else _("%(points)s pts") % {"points": points_text(points)})

    def _subject(self, player: int) -> str:
        person = self._scoreboard.state.people[player]
        if person.lineup:
            return self._lineup(player, person.lineup.own_name)
        if player in self.hidden or not person.all_names.strip():
            return _("player number %(number)d") % {"number": player}
        return self.names[player]

    def _lineup(self, player: int, own_name: str) -> str:
        """Such as "the pair Eagles – Ola Ż. and Jan K.". One with a hidden member goes by its number alone."""
        name, members, most = self.names[player], self._members[player], self.event.most_members
        if player in self.hidden or not (own_name or members):
            return as_subject(_("number %(number)d") % {"number": player}, most)
        is_own = own_name and name.startswith(own_name) and name != joined_names(members)
        return as_subject(f"{name} – {joined_names(members)}" if is_own and members else name, most)
