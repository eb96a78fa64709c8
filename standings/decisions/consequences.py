"""An account in words: what follows from a decision, beside the points."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine.stages import leads_to_a_bracket, undrawn_rounds
from games.people import as_subject, as_subjects
from games.reporting.board_matches import reports_in_words
from games.services.pairs import opponent_offers, seat_offers
from games.state import EventState, MatchRow
from games.words import missing_in_words, named_match, round_of
from standings.decisions.account import Account
from standings.late_changes import who_would_go_through
from standings.scored_game import ScoredGame
from standings.scoring.rows import GENERAL
from standings.words import Names, one_podium_in_words, scores_in_words, tie_in_words, title_of, why_not_counted


def consequences(account: Account, names: Names) -> list[str]:
    of_matches = (_reports, _removals, _interruptions, _lost_swaps, _brought_back, _cut_short, _corrections, _finals)
    of_players = (_newcomers, _annulments, _cuts, _overtaken, _titles, _gained_or_lost_places, _podiums, _throws)
    return [sentence for find in (*of_matches, *of_players) for sentence in find(account, names)]


def out_of_play_in_words(account: Account) -> Iterator[str]:
    """For an action whose name does not say that someone leaves."""
    names = account.before.state.names()
    for game, leavers in groupby(account.out_of_play, key=itemgetter(0)):
        words = {"game": title_of(account.after, game), "names": _listed(map(itemgetter(1), leavers), names)}
        yield _("%(game)s: out of play from now on: %(names)s.") % words


def _reports(account: Account, names: Names) -> Iterator[str]:
    for board_match in account.dropped_reports:
        for _report, result in reports_in_words(board_match, as_subjects(names, account.after.state.event)):
            words = {"game": board_match.game.label, "board": board_match.board, "result": result}
            yield _("%(game)s, board %(board)d: this report is waiting, and will be dropped: %(result)s.") % words


def _removals(account: Account, names: Names) -> Iterator[str]:
    for old, new in account.games:
        if count := sum(match.game == new.position for match in account.removed):
            yield ngettext(
                "%(game)s: %(count)d match without a result is removed.",
                "%(game)s: %(count)d matches without a result are removed.",
                count,
            ) % {"game": new.label, "count": count}
        if new.played.ended and (undrawn := undrawn_rounds(old.played)):
            yield _("%(game)s: rounds that will not be drawn: %(count)d.") % {"game": new.label, "count": undrawn}
        if account.after.state.event.auto_draw and new.stored.auto_draw_paused and not old.stored.auto_draw_paused:
            yield _("%(game)s: automatic draws stop until a round is drawn by hand.") % {"game": new.label}


def _interruptions(account: Account, names: Names) -> Iterator[str]:
    for match in account.stopped:
        words = _about(account, match, names)
        yield _("%(game)s, board %(board)d: this match is under way, and will be stopped: %(pair)s.") % words
    for match, board in account.moved:
        words = _about(account, match, names) | {"board": board}
        yield _("%(game)s: this match moves to board %(board)d: %(pair)s.") % words


def _lost_swaps(account: Account, names: Names) -> Iterator[str]:
    for game, number, players in account.lost_swaps:
        words = {"game": title_of(account.after, game), "round": number, "names": _listed(players, names)}
        yield _("%(game)s, round %(round)d: this change made by hand is lost: %(names)s.") % words


def _brought_back(account: Account, names: Names) -> Iterator[str]:
    for match in account.brought_back:
        words = _about(account, match, names) | {"round": round_of(account.after.state, match)}
        yield _("%(game)s, %(round)s: this match will be played after all: %(pair)s.") % words


def _annulments(account: Account, names: Names) -> Iterator[str]:
    for game, player, is_annulled in account.annulments:
        yield (
            _("%(game)s: the matches that %(name)s has played stop counting, for their opponents too.")
            if is_annulled
            else _("%(game)s: the matches that %(name)s has played count again.")
        ) % {"game": title_of(account.after, game), "name": names[player]}


def _cuts(account: Account, names: Names) -> Iterator[str]:
    for position, now_through, no_longer in account.cuts:
        game = account.after.games[position]
        if leads_to_a_bracket(game.played):
            gain = _("%(game)s: going through to the finals: %(names)s.")
            loss = _("%(game)s: no longer sure of the finals: %(names)s.")
        else:
            gain = _("%(game)s: going through to the next stage: %(names)s.")
            loss = _("%(game)s: no longer sure of the next stage: %(names)s.")
        yield from _naming(game, names, (gain, now_through), (loss, no_longer))


def _naming(game: ScoredGame, names: Names, *sentences: tuple[str, list[int]]) -> Iterator[str]:
    """Each sentence that holds for anyone, with those players."""
    return (text % {"game": game.label, "names": _listed(players, names)} for text, players in sentences if players)


def _overtaken(account: Account, names: Names) -> Iterator[str]:
    for position, index in account.overtaken_stages:
        game = account.after.games[position]
        yield f"{game.label}. {who_would_go_through(game, names, index)}"
        if index < game.played.reached:
            yield _("Stage %(number)d is over, so its players stay.") % {"number": index + 1}
        elif game.played.stage.is_seeded:
            yield _("After you confirm, the desk can draw the finals again or keep them.")
        else:
            yield _("After you confirm, the desk can draw this stage again or keep it.")


def _about(account: Account, match: MatchRow, names: Names) -> dict[str, object]:
    return {"game": title_of(account.after, match.game), "board": match.board, "pair": named_match(match, names)}


def _listed(players: Iterable[int], names: Names) -> str:
    return ", ".join(names[player] for player in players)


def _cut_short(account: Account, names: Names) -> Iterator[str]:
    """Who loses a match of a round that stays, and so has had fewer chances than the others."""
    for old, new in account.games:
        if not new.played.ended or old.played.ended:
            continue
        unplayed = {player for match in account.removed if match.game == new.position for player in match.facts.players}
        if early := old.played.stage.partial_round:
            unplayed |= account.before.state.in_stage[new.position].difference(early.players)
        rounds = new.played.stage.rounds
        short = [player for player in sorted(unplayed) if any(player not in one.players for one in rounds)]
        results = [(p, match) for one in rounds for match in one.matches for p in match.players]
        beaten = {p for p, match in results if not (match.won(p) or match.how == "draw")}
        has_won = {p for p, match in results if match.won(p)}
        unbeaten = [p for p in short if p in has_won - beaten and p != new.ranking.winner]
        fewer = _("%(game)s: left with fewer rounds than the others: %(names)s.")
        no_chance = _("%(game)s: unbeaten, but with no chance to play that round for the title: %(names)s.")
        yield from _naming(new, names, (fewer, short), (no_chance, unbeaten))


def _corrections(account: Account, names: Names) -> Iterator[str]:
    """What was drawn with a result that has now changed, and for whom a reopened match waits."""
    after = account.after
    for match in account.corrected:
        game, words = after.record.games[match.game], {"game": title_of(after, match.game), "round": match.round + 1}
        if match in account.built_on and game.reached > match.stage:
            if (match.game, match.stage + 1) not in account.overtaken_stages:
                yield (
                    _("%(game)s: the finals were drawn with the earlier result, and their players stay.")
                    if game.stages[match.stage + 1].is_seeded
                    else _("%(game)s: the next stage was drawn with the earlier result, and its players stay.")
                ) % words
        elif match in account.built_on and game.reached == match.stage:
            yield _("%(game)s: round %(round)d was drawn with the earlier result, and its pairs stay.") % words
        elif match.round == game.rounds_drawn:
            for pair in _paired_early(after.state, match):
                sentence = _(
                    "%(game)s: this pair of round %(round)d was made with the earlier result, and stays: %(pair)s."
                )
                yield sentence % (words | {"pair": named_match(pair, names)})
        if missing := missing_in_words(after.state, match):
            yield _("The match will wait.") + f" {missing}"


def _paired_early(state: EventState, match: MatchRow) -> list[MatchRow]:
    """Its players' matches of the next round that can no longer be drawn again."""
    later = (
        row for row in state.matches if (row.game, row.round) == (match.game, match.round + 1) and not row.in_bracket
    )
    return [row for row in later if row.begun and not set(row.facts.players).isdisjoint(match.facts.players)]


def _finals(account: Account, names: Names) -> Iterator[str]:
    """The matches of the finals that come or go as someone else goes through."""
    before, after = account.before, account.after
    for one, other, sentence in (
        (before, after, _("%(game)s, %(round)s: this match will not take place: %(players)s.")),
        (after, before, _("%(game)s, %(round)s: these will play: %(players)s.")),
    ):
        in_other = {match.pk for match in other.state.matches}
        for match in one.state.open_matches:
            if match.in_bracket and match.pk not in in_other and after.record.games[match.game].stage.is_seeded:
                words = {"game": title_of(one, match.game), "round": round_of(one.state, match)}
                yield sentence % (words | {"players": named_match(match, names)})


def _newcomers(account: Account, names: Names) -> Iterator[str]:
    """How each player who comes into play in a game gets their first match."""
    state = account.after.state
    for old, new in account.games:
        for player in sorted(new.in_play - old.in_play):
            words = {"game": new.label, "name": as_subject(names[player], state.event.most_members)}
            yield _way_in(state, new.position, player, words)
            for offer in opponent_offers(state, new.position):
                if player in offer.pair:
                    sentence = _("%(game)s: the desk is offered a match right now: %(players)s.")
                    yield sentence % {"game": new.label, "players": " – ".join(names[one] for one in offer.pair)}
            if any(seat.latecomer.number == player for seat in seat_offers(state, new.position)):
                yield _("%(game)s: the desk is offered a free seat for %(name)s right now.") % words


def _way_in(state: EventState, position: int, player: int, words: dict[str, str]) -> str:
    game = state.record.games[position]
    waiting = (m for m in state.open_matches if m.game == position and player in m.facts.players)
    match = next(waiting, None)
    if game.stage.is_seeded and (match or player in state.awaited[position]):
        return _("%(game)s: %(name)s plays on in the finals.") % words
    if match or (undrawn_rounds(game) and player in state.in_stage[position]):
        number = match.round if match else game.rounds_drawn + 1
        return _("%(game)s: %(name)s plays from round %(round)d.") % (words | {"round": number})
    if game.stage.rules.is_bracket and not (game.begun or game.ended):
        return _("%(game)s: %(name)s will be in the bracket.") % words
    return _("%(game)s: no round is left to draw for %(name)s.") % words


def _titles(account: Account, names: Names) -> Iterator[str]:
    for old, new in account.games:
        if old.ranking.winner != new.ranking.winner:
            was, now = (names[one.ranking.winner] if one.ranking.winner else _("nobody yet") for one in (old, new))
            yield _("%(game)s is won by: %(now)s (before: %(was)s).") % {"game": new.label, "now": now, "was": was}


def _gained_or_lost_places(account: Account, names: Names) -> Iterator[str]:
    before, after = account.before, account.after
    for number, row in after.standings.general.items():
        had_place = number in before.standings.general and before.standings.general[number].place is not None
        if had_place and row.place is None:
            sentence = _("%(name)s will have no place in the general classification.")
        elif row.place is not None and not had_place:
            sentence = _("%(name)s will have a place in the general classification.")
        else:
            continue
        yield sentence % {"name": capfirst(as_subject(names[number], after.state.event.most_members))}


def _podiums(account: Account, names: Names) -> Iterator[str]:
    before, after = account.before, account.after
    for of in sorted(account.podiums, key=lambda of: of not in after.standings.main):
        # Beside a general classification a game honours its winner alone, whom `_titles` names.
        if not (of in after.standings.main or of.category or of.teams or of.awards):
            continue
        was = one_podium_in_words(before, of) if of in before.prizes.podiums else ""
        now = one_podium_in_words(after, of)
        # Early on a podium is blank while many are level, which is no news.
        is_news = was != now and ((was and now) or after.prizes.is_settled(of))
        if is_news or of in account.settled_podiums:
            sentence = _("The podium: %(now)s (before: %(was)s).") % {"now": now or "–", "was": was or "–"}
            yield sentence if of == GENERAL else f"{title_of(after, of)}. {sentence}"


def _throws(account: Account, names: Names) -> Iterator[str]:
    before, after = account.before, account.after
    for throws, sentence in (
        (account.voided_throws, _("This throw is void, since its tie has changed: %(scores)s.")),
        (account.suspended_throws, _("This throw only waits, and may count again: %(scores)s (%(reason)s).")),
        (account.revived_throws, _("This throw counts again: %(scores)s.")),
    ):
        for throw in throws:
            scores = scores_in_words(throw.by_player, names)
            yield sentence % {"scores": scores, "reason": why_not_counted(after, throw)}
    for tie in after.standings.dice_needed:
        if tie not in before.standings.dice_needed:
            yield _("A throw will be needed. %(tie)s.") % {"tie": tie_in_words(after, tie, names)}
