"""The results as they may be published. The article, the tables, the pictures and the web page read nothing else."""

from collections.abc import Callable
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.people import as_subject
from registration.models import joined_names
from registration.privacy.headcount import headcount
from standings.prizes.listing import Podium, Prize, list_prizes
from standings.publishing.names import who_is_named
from standings.rankings.bracket import Bracket, bracket
from standings.rankings.lines import Ranking, all_rankings
from standings.scoreboard import Scoreboard
from standings.scoring.rows import AWARDS
from standings.words import key_of, unnamed_in
from tournament.models import Event
from tournament.web.point_fields import points_text


class Winner(NamedTuple):
    # As in a table, where "No. 7" will do.
    name: str
    # As the subject of a sentence.
    subject: str
    # With their unit. Blank where there are none to show.
    points: str
    parted: str


class PublishedPodium:
    def __init__(self, scoreboard: Scoreboard, podium: Podium, winner: Callable[[Prize], Winner]) -> None:
        self.of, self.key, self.title = podium.of, key_of(scoreboard, podium.of), podium.title
        # The game's name, where the podium is a game's.
        self.game = "" if self.of.game is None else scoreboard.games[self.of.game].label
        # The best first. Those who share a place are under one number.
        self.places = {at: list(map(winner, level)) for at, level in groupby(podium.prizes, lambda one: one.place)}
        # A game's winner alone, beside a general classification.
        self.is_title = scoreboard.standings.has_general and self.of.game is not None
        # With "one prize each" someone was passed over, so these places are not the ranking's.
        self.moved_up = any(lost.classification == self.of for lost, _held in scoreboard.prizes.passed_over)


def dateline(event: Event) -> str:
    """Where and when, as a newspaper opens: a sentence would have to inflect the place."""
    day = date_format(timezone.localtime(event.starts_at), "j E Y") if event.starts_at else ""
    return ", ".join(filter(None, [event.place, day]))


class Publication:
    """Making one is refused while the rankings are held back."""

    def __init__(self, scoreboard: Scoreboard) -> None:
        self.names, self.hidden, self._members = who_is_named(scoreboard, for_publishing=True)
        self._scoreboard = scoreboard
        self.event = scoreboard.state.event
        self.final = scoreboard.standings.final
        self.begun = scoreboard.record.begun
        self.matches = sum(match.facts.is_played for match in scoreboard.state.matches)
        self.games = [game.label for game in scoreboard.games if not game.ranking.cancelled]
        listed = list_prizes(scoreboard, self.names, self.hidden) if self.final else []
        # The main one first. There are none until the results are final.
        self.podiums = [PublishedPodium(scoreboard, one, self._winner) for one in listed if one.of != AWARDS]
        self.awards = [(prize.award, self._winner(prize)) for one in listed if one.of == AWARDS for prize in one.prizes]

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

    def finals(self, ranking: Ranking) -> Bracket | None:
        game = ranking.whole_game
        return bracket(self._scoreboard.state, game.position, self.names) if game else None

    def _winner(self, prize: Prize) -> Winner:
        name, points, honour = prize.name, prize.points, prize.honour
        if honour.team:
            subject = _("the team “%(name)s”") % {"name": name} if name == honour.team else _("an unnamed team")
        elif honour.player in unnamed_in(honour.classification, self.hidden):
            most = self.event.most_members
            subject = as_subject(_("with no name given"), most) if most > 1 else _("an unnamed player")
        else:
            subject = self._subject(honour.player)
        with_unit = "" if points is None else _("%(points)s pts") % {"points": points_text(points)}
        return Winner(name, subject, with_unit, prize.parted)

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
