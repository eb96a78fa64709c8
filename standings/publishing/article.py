"""A short article about the results.

Polish verbs have a gender in the past and names are inflected, so whoever is named is the subject of a verb in the
present. "One or several" chooses between whole messages: Polish plural rules are for a number that is written out.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, npgettext, pgettext

from standings.publishing.publication import Publication, PublishedPodium, Winner, dateline


class Article(NamedTuple):
    title: str
    dateline: str
    paragraphs: list[str]


def article(publication: Publication) -> Article | None:
    """None until there is a winner to write about."""
    if not publication.podiums:
        return None
    event, podiums = publication.event, publication.podiums
    told = [_podium(one, is_only_game=len(publication.games) == 1) for one in podiums if not one.is_title]
    titles = _titles([one for one in podiums if one.is_title])
    awards = [
        _("The special award “%(award)s” goes to %(who)s.") % {"award": award, "who": winner.subject}
        for award, winner in publication.awards
    ]
    thanks = [_("Congratulations to the winners, and thank you all for playing!")]
    paragraphs: list[Iterable[str]] = [_opening(publication), *told[:1], titles, *told[1:], awards, thanks]
    title = _("%(event)s: the results are in") % {"event": event.name}
    return Article(title, dateline(event), [text for text in map(_paragraph, paragraphs) if text])


def _paragraph(sentences: Iterable[str]) -> str:
    # A short name brings its own full stop.
    return " ".join(sentence[:-1] if sentence.endswith("..") else sentence for sentence in sentences)


def _listed(items: Iterable[str]) -> str:
    listed, conjunction = list(items), pgettext("before the last of a list", "and")
    # "Młynek i Kółko i krzyżyk" would read as three games.
    if any(f" {conjunction} " in item for item in listed):
        conjunction = pgettext("before the last of a list whose items have an “and” of their own", "and")
    return str(get_text_list(listed, conjunction))


def _who(winners: list[Winner]) -> str:
    return _listed(map(_with_points, winners))


def _with_points(winner: Winner) -> str:
    details = "; ".join(filter(None, (winner.points, winner.parted)))
    return f"{winner.subject} ({details})" if details else winner.subject


def _opening(publication: Publication) -> Iterator[str]:
    people, players, matches = publication.heads, len(publication.names), publication.matches
    # A record need not list a lineup's members.
    if people:
        yield ngettext("%(count)d person took part.", "%(count)d people took part.", people) % {"count": people}
    if publication.event.most_members == 2:
        yield ngettext("%(count)d pair competed.", "%(count)d pairs competed.", players) % {"count": players}
    elif publication.event.members:
        yield ngettext("%(count)d team competed.", "%(count)d teams competed.", players) % {"count": players}
    if matches and publication.event.is_sport:
        played = npgettext("in a sport", "%(count)d match was played.", "%(count)d matches were played.", matches)
        yield played % {"count": matches}
    elif matches:
        yield ngettext("%(count)d match was played.", "%(count)d matches were played.", matches) % {"count": matches}
    if len(publication.games) > 1:
        yield _("The games were %(games)s.") % {"games": _listed(publication.games)}


def _where(podium: PublishedPodium, *, is_only_game: bool) -> str:
    words = {"game": podium.game, "category": podium.of.category}
    names_game = bool(podium.game) and not is_only_game
    if podium.of.teams:
        return _("In the team classification")
    if podium.of.category and names_game:
        return _("In %(game)s, in the category “%(category)s”") % words
    if podium.of.category:
        return _("In the category “%(category)s”") % words
    if podium.game:
        return _("In %(game)s") % words if names_game else _("In the tournament")
    return _("In the general classification")


def _podium(podium: PublishedPodium, *, is_only_game: bool) -> Iterator[str]:
    where, places = _where(podium, is_only_game=is_only_game), dict(podium.places)
    if podium.moved_up:
        listed = ", ".join(f"{place}.\N{NO-BREAK SPACE}{_who(winners)}" for place, winners in places.items())
        sentence = _("%(where)s, with one prize for each player, the prizes are: %(list)s.")
        yield sentence % {"where": where, "list": listed}
        return
    if first := places.pop(1, None):
        sentence = (
            _("%(where)s, first place is shared by %(who)s.") if first[1:] else _("%(where)s, the winner is %(who)s.")
        )
        yield sentence % {"where": where, "who": _who(first)}
    if len(places.get(2, ())) == len(places.get(3, ())) == 1:
        words = {"second": _who(places.pop(2)), "third": _who(places.pop(3))}
        yield _("Second place goes to %(second)s, and third to %(third)s.") % words
    for place, winners in places.items():
        named = {2: _("Second place"), 3: _("Third place")}.get(place) or _("Place no. %(place)d") % {"place": place}
        sentence = _("%(place)s is shared by %(who)s.") if winners[1:] else _("%(place)s goes to %(who)s.")
        yield sentence % {"place": named, "who": _who(winners)}


def _titles(podiums: list[PublishedPodium]) -> Iterator[str]:
    """The games' winners, each named once."""
    games: dict[str, list[str]] = {}
    for podium in podiums:
        for winner in podium.places.get(1, ()):
            games.setdefault(winner.subject, []).append(podium.game)
    who = _listed(f"{name} ({', '.join(won)})" for name, won in games.items())
    if len(games) > 1:
        yield _("The individual games are won by %(who)s.") % {"who": who}
    elif games:
        yield _("The title in the individual games goes to %(who)s.") % {"who": who}
