"""Kinds of amateur tournament, each set up through the pages' forms and played to its podium.

The results are made up here and written down in a notebook. The expected order is worked out from that alone.
"""

import random
from collections import Counter, defaultdict
from contextlib import nullcontext
from fractions import Fraction
from itertools import accumulate, count

import pytest
from django.urls import reverse
from msgspec.structs import replace

from games.outcomes import full_outcome
from registration.models import Consent
from registration.services.attendance import check_in_many
from registration.services.consents import give_consent
from standings.models import Season, category_key
from standings.printouts.diplomas import for_winners
from standings.prizes.listing import list_prizes
from standings.scoring.rows import Classification
from standings.seasons.standings import read_season
from tests.factories import FIRST_NAMES, LAST_NAMES
from tests.filling import form_on, save, send, send_each
from tests.formats import enter, step
from tests.pages import at, confirmed, read
from tests.playing import evening
from tournament.changes import change
from tournament.models import Event

ONE_HALF_NIL = {2: (1, 0)}


class Notebook:
    """One game's results. A match is a score for each player: the higher is the better, and equal ones share."""

    def __init__(self):
        self.matches, self.finals = [], []

    def points(self, pays, matches=None):
        """`pays` has the points for places by the size of the match. With None, the scores are the points."""
        total = Counter()
        for scores in self.matches if matches is None else matches:
            for player, score in scores.items():
                ahead, level = (sum(other > score for other in scores.values()), list(scores.values()).count(score))
                total[player] += Fraction(sum(pays[len(scores)][ahead : ahead + level]), level) if pays else score
        return total

    def order(self, pays, *tie_breaks):
        """The best first. The throws here always go to the lower start number."""
        points = self.points(pays)

        def merits(player):
            own = [scores for scores in self.matches if player in scores]
            met = sorted(points[other] for scores in own for other in scores if other != player)
            tops = [scores for scores in own if scores[player] == max(scores.values())]
            values = {
                "buchholz": sum(met),
                "median": sum(met[1:-1]),
                "wins": sum(len(set(scores.values())) > 1 for scores in tops),
                "progressive": sum(accumulate(self.points(pays, [scores])[player] for scores in own)),
                "score": sum(scores[player] for scores in own),
            }
            return points[player], *(values[name] for name in tie_breaks), -player

        return sorted(points, key=merits, reverse=True)


def play(event):
    """Plays every game to its end, with chance results. Returns a notebook for each."""
    chance, notebooks = random.Random(event.slug), defaultdict(Notebook)
    while True:
        now, results = evening(event).state, []
        for row in now.open_matches:
            match, rules = row.facts, now.rules_in(row)
            made = (
                chance.sample(range(9), 4) if row.in_bracket else chance.choices(range(9 if match.is_table else 4), k=4)
            )
            scores = dict(zip(match.players, made, strict=False))
            (notebooks[row.game].finals if row.in_bracket else notebooks[row.game].matches).append(scores)
            if match.is_table:
                places = {player: 1 + sum(other > own for other in scores.values()) for player, own in scores.items()}
                result = replace(match, places=places, scores=scores if rules.scores else None)
            elif len(set(scores.values())) == 1:
                result = replace(match, how="draw")
            else:
                result = replace(match, winner=max(scores, key=scores.get), how="played")
            results.append((row, full_outcome(result)))
        with change(event, None) if results else nullcontext():
            for row, outcome in results:
                enter(event, row, outcome)
        if not (now.open_matches or step(event)):
            assert evening(event).standings.final
            return [notebooks[position] for position in range(len(now.games))]


def podium(event, game=0, category=None):
    return [row.player for row in evening(event).standings.podium_of(Classification(game, category))]


class Organiser:
    """Does everything through the pages' own forms."""

    def __init__(self, client):
        self.client = client

    def save(self, route, event, *args, **typed):
        return save(self.client, at(route, event, *args), **typed)

    def create(self, preset, **typed):
        save(self.client, reverse("new_event"), name="Turniej 1", preset=preset, key="1" * 32, **typed)
        return Event.objects.get()

    def set_rules(self, game, tie_breaks=None, **typed):
        if tie_breaks:
            typed |= {f"tie_breaks_{turn}": name for turn, name in enumerate([*tie_breaks, "", "", ""], 1)}
        self.save("game_rules", game.event, game.pk, **typed)

    def add_categories(self, event, *names, **ages):
        for name in names:
            self.save("categories_and_teams", event, name=name, **ages)
        return [event.categories.get(name=name).pk for name in names]

    def add_teams(self, event, *names):
        self.save("categories_and_teams", event, names="\n".join(names))
        return [event.teams.get(name=name).pk for name in names]

    def field_for_each(self, event, fields):
        """Turns the event's one game into one for each category. `fields` has the categories' keys by game name."""
        (first, category), *others = fields.items()
        self.save("edit_game", event, event.games.get().pk, name=first, category=category)
        for name, category in others:
            self.save("new_game", event, name=name, category=category)

    def admit(self, event, people):
        """`people` has what the door chooses for each, beyond a name and the consents."""
        form, fillings = form_on(self.client, at("new_person", event), "first_name"), []
        for index, chosen in enumerate(people, event.people.count()):
            name = {"first_name": FIRST_NAMES[index % 11], "last_name": LAST_NAMES[index % 13], "key": f"{index:032}"}
            fillings.append({"age": "adult", "rules": True, "organising": True} | name | chosen)
        send_each(self.client, form, fillings)

    def admit_pupils(self, event, lineups):
        """`lineups` has the size and the own name of each."""
        form, pupils = form_on(self.client, at("new_person", event), "own_name"), count()
        agreed = {"age": "minor", "guardian": True, "guardian_name": "Halina Lis", "rules": True, "organising": True}
        for index, (size, own_name) in enumerate(lineups):
            typed = {"own_name": own_name, "key": f"{index:032}"}
            for place, n in zip(range(1, size + 1), pupils, strict=False):
                fields = agreed | {"first_name": FIRST_NAMES[n % 11], "last_name": LAST_NAMES[n % 13]}
                typed |= {f"member{place}-{name}" if place > 1 else name: value for name, value in fields.items()}
            assert send(self.client, form, **typed).redirect_chain

    def season_of(self, event, meetings, **typed):
        """Makes a season, and yields its meetings: that event, and then a copy of each with its people."""
        save(self.client, reverse("new_season"), name="Liga", events=[event.pk], **typed)
        yield event
        for number in range(2, meetings + 1):
            self.save("copy_event", event, name=f"Turniej {number}", key=f"{number:032}", with_people=True)
            event = Event.objects.get(slug=f"turniej-{number}")
            with change(event, None):
                for person in event.people.all():
                    give_consent(person=person, actor=None, kind=Consent.Kind.ORGANISING, how=Consent.How.IN_PERSON)
                check_in_many(event=event, actor=None, people=event.people.all())
            yield event


def season_table(category=None, *, teams=False):
    """Each start number, or team, with its place and total. A copy keeps the start numbers."""
    season = read_season(Season.objects.get(), for_public=False)
    table = next(table for table in season.rankings if (table.category, table.teams) == (category, teams))
    return {
        row.key if teams else season.players[row.key].entries[0].number: (row.place, row.total) for row in table.rows
    }


def ranked(meetings, best=None):
    """The same, from each meeting's points: by the sum of the best, and then by the best results in turn."""
    results = {who: sorted((m[who] for m in meetings if who in m), reverse=True) for who in set().union(*meetings)}
    merits = {who: (sum(own[:best]), own) for who, own in results.items()}
    return {who: (1 + sum(other > own for other in merits.values()), own[0]) for who, own in merits.items()}


@pytest.fixture
def olga(organiser):
    return Organiser(organiser)


def test_a_day_of_chess_and_draughts_ranked_apart_where_the_youngest_play_fewer_rounds(olga):
    event = olga.create("chess")
    young, older = olga.add_categories(event, "Klasy I–IV", "Starsi")
    olga.field_for_each(
        event, {"Szachy I–IV": young, "Szachy open": older, "Warcaby I–IV": young, "Warcaby open": older}
    )
    olga.save("rules", event, rounds=7)
    games = list(event.games.all())
    for game in games:
        olga.set_rules(game, ["buchholz", "round_wins"], **{"rounds": 5} if game.category_id == young else {})
    own = {category: [game.pk for game in games if game.category_id == category] for category in (young, older)}
    olga.admit(event, [{"categories": [category], "games": own[category]} for category in [young, older] * 4])
    notebooks = play(event)
    assert [len(notebook.matches) for notebook in notebooks] == [5 * 2, 7 * 2, 5 * 2, 7 * 2]
    assert not evening(event).standings.has_general
    for position, notebook in enumerate(notebooks):
        assert podium(event, position) == notebook.order(ONE_HALF_NIL, "buchholz", "wins")[:3]


def test_seven_rounds_of_draughts_with_a_cup_for_the_youngest(olga):
    event = olga.create("draughts")
    olga.set_rules(event.games.get(), rounds=7)
    olga.add_categories(event, "Do 8 lat", max_age=8)
    child = {"age": "minor", "guardian": True, "guardian_name": "Halina Lis"}
    olga.admit(event, [{"years": 40}] * 7 + [child | {"years": years} for years in (7, 12, 8)])
    (notebook,) = play(event)
    order = notebook.order(ONE_HALF_NIL, "median", "buchholz", "wins")
    assert len(notebook.matches) == 7 * 5
    assert podium(event) == order[:3]
    assert podium(event, category="Do 8 lat") == [player for player in order if player in (8, 10)]


def test_school_chess_in_three_groups_of_classes_that_play_among_themselves(olga):
    event = olga.create("chess")
    olga.set_rules(event.games.get(), ["buchholz"], rounds=5)
    names = ["I–III", "IV–VI", "VII–VIII"]
    groups = olga.add_categories(event, *names)
    olga.field_for_each(event, {f"Szachy {name}": group for name, group in zip(names, groups, strict=True)})
    olga.admit(event, [{"categories": [group]} for group in groups * 4])
    for position, notebook in enumerate(play(event)):
        order = notebook.order(ONE_HALF_NIL, "buchholz")
        assert (sorted(order), len(notebook.matches)) == (list(range(position + 1, 13, 3)), 5 * 2)
        assert podium(event, position) == order[:3]


def test_a_chess_league_of_three_categories_with_four_tie_breaks_and_then_a_lot(olga):
    event = olga.create("chess")
    olga.set_rules(event.games.get(), ["buchholz_median", "buchholz", "round_wins", "progressive"], rounds=3)
    names = ["Dzieci", "Młodzież", "Dorośli"]
    groups = olga.add_categories(event, *names)
    olga.field_for_each(event, {f"Szachy: {name}": group for name, group in zip(names, groups, strict=True)})
    olga.admit(event, [{"categories": [group]} for group in groups * 6])
    for position, notebook in enumerate(play(event)):
        assert podium(event, position) == notebook.order(ONE_HALF_NIL, "median", "buchholz", "wins", "progressive")[:3]


def test_a_school_cup_ordered_by_median_buchholz_then_buchholz_then_wins(olga):
    event = olga.create("chess", players=12)
    olga.set_rules(event.games.get(), ["buchholz_median", "buchholz", "round_wins"])
    olga.save("prizes", event, podium=12)
    olga.admit(event, [{}] * 12)
    (notebook,) = play(event)
    assert podium(event) == notebook.order(ONE_HALF_NIL, "median", "buchholz", "wins")
    assert podium(event) != notebook.order(ONE_HALF_NIL), "the tie-breaks decided nothing"


def test_two_rounds_at_drawn_tables_from_which_the_best_eight_go_on(olga):
    event = olga.create("tables", game_name="Osadnicy")
    olga.set_rules(event.games.get(), ["score"], pairing="lots", rounds=2, scores=True, finalists=8)
    olga.admit(event, [{}] * 12)
    (notebook,) = play(event)
    *semi_finals, final = (sorted(scores, key=scores.get, reverse=True) for scores in notebook.finals)
    assert {*semi_finals[0], *semi_finals[1]} == set(notebook.order({4: (5, 3, 2, 1)}, "score")[:8])
    assert set(final) == {*semi_finals[0][:2], *semi_finals[1][:2]}
    assert podium(event) == final[:3]


def test_a_team_championship_of_four_games_at_tables_with_team_mates_apart(olga):
    event = olga.create("tables", game_name="Kupcy")
    names = ["Sowy", "Lisy", "Żubry", "Rysie"]
    teams = olga.add_teams(event, *names)
    olga.set_rules(event.games.get(), pairing="lots", rounds=1, team_mates_apart=True, place_points_4="5-3-2-1")
    for name in ("Koleje", "Ogrody", "Zamki"):
        olga.save("new_game", event, name=name)
    olga.admit(event, [{"team": team} for team in teams * 4])
    notebooks, totals = play(event), Counter()
    for notebook in notebooks:
        assert [len({player % 4 for player in scores}) for scores in notebook.matches] == [4] * 4
        for player, points in notebook.points({4: (5, 3, 2, 1)}).items():
            totals[names[(player - 1) % 4]] += points
    assert any(len(set(scores.values())) < 4 for notebook in notebooks for scores in notebook.matches)
    assert [(row.name, row.points) for row in evening(event).standings.teams] == totals.most_common()


def test_a_draughts_grand_prix_by_age_and_sex_where_places_pay_and_the_best_three_of_four_count(olga):
    first, pay = olga.create("draughts"), (11, 9, 8, 7, 6, 5, 4, 3, 2, 1)
    olga.set_rules(first.games.get(), rounds=2)
    names = ["Uczennice", "Uczniowie", "Kobiety open", "Mężczyźni open"]
    olga.admit(first, [{"categories": [category]} for category in olga.add_categories(first, *names) * 3])
    settings = {"scoring": "places", "place_points": "11 9 8 7 6 5 4 3 2 1", "counting": "best", "how_many": 3}
    orders = [
        play(event)[0].order(ONE_HALF_NIL, "median", "buchholz", "wins")
        for event in olga.season_of(first, 4, **settings)
    ]
    assert Event.objects.get(slug="turniej-4").games.get().rules.sides
    for index, name in enumerate(names):
        own = [[player for player in order if (player - 1) % 4 == index] for order in orders]
        assert season_table(name) == ranked([dict(zip(order, pay, strict=False)) for order in own], best=3)


def test_a_school_league_at_three_two_one_where_the_best_five_of_seven_count_and_classes_are_ranked(olga):
    first, names = olga.create("chess"), ["4a", "4b"]
    olga.set_rules(first.games.get(), rounds=2, win=3, draw=2, loss=1)
    olga.admit(first, [{"team": team} for team in olga.add_teams(first, *names) * 2])
    meetings = [play(event)[0].points({2: (3, 1)}) for event in olga.season_of(first, 7, counting="best", how_many=5)]
    players = ranked(meetings, best=5)
    assert season_table() == players
    classes = {name: players[index][1] + players[index + 2][1] for index, name in enumerate(names, 1)}
    assert {name: total for name, (_place, total) in season_table(teams=True).items()} == classes


def test_a_card_game_at_drawn_tables_ranked_by_its_own_points_where_the_best_eight_of_ten_count(olga):
    first = olga.create("tables", game_name="Baśka")
    olga.set_rules(first.games.get(), pairing="lots", rounds=2, scores=True, place_points_4="", place_points_3="")
    olga.admit(first, [{}] * 4)
    meetings = [play(event)[0].points(None) for event in olga.season_of(first, 10, counting="best", how_many=8)]
    assert season_table() == ranked(meetings, best=8) != ranked(meetings)


def test_a_league_at_tables_of_up_to_four_that_can_be_joined_at_any_meeting(olga):
    first, meetings = olga.create("tables", game_name="Płytki"), []
    olga.set_rules(first.games.get(), rounds=3, scores=True, place_points_4="4 3 2 1", place_points_3="4 2,5 1")
    olga.admit(first, [{}] * 4)
    for number, event in enumerate(olga.season_of(first, 6), 1):
        if number == 5:
            olga.admit(event, [{}] * 3)
        meetings.append(play(event)[0].points({4: (4, 3, 2, 1), 3: (4, Fraction(5, 2), 1)}))
    assert [len(meeting) for meeting in meetings] == [4, 4, 4, 4, 7, 7]
    assert season_table() == ranked(meetings)


def winner_of(scores):
    return max(scores, key=scores.get)


def test_table_tennis_in_groups_and_then_a_knock_out_to_three_sets_with_a_fee(olga):
    event = olga.create("groups", game_name="Tenis stołowy", players=16)
    olga.save("edit_game", event, event.games.get().pk, sets_to_win=3)
    olga.save("signup_settings", event, fee=20)
    olga.admit(event, [{}] * 8)
    assert "still to pay: PLN 160" in read(olga.client, "people", event)
    assert "The first to win 3 sets wins." in read(olga.client, "rules_cards", event)
    strength = [3, 8, 1, 6, 2, 7, 4, 5]
    while (now := evening(event).state).open_matches or step(event):
        for row in now.open_matches:
            better, worse = sorted(row.facts.players, key=strength.index)
            won = replace(row.facts, winner=better, how="played")
            enter(event, row, full_outcome(replace(won, scores={better: 3, worse: 1})))
    groups, bracket = now.record.games[0].stages
    (a1, a2, *_out), (b1, b2, *_out) = (sorted(group, key=strength.index) for group in groups.groups)
    assert [len(group) for group in groups.groups] == [4, 4]
    assert {frozenset(match.players) for match in bracket.rounds[0].matches} == {
        frozenset((a1, b2)),
        frozenset((b1, a2)),
    }
    assert podium(event)[:2] == strength[:2]


def test_school_draughts_as_a_knock_out_in_each_class_and_then_one_between_the_winners(olga):
    event, names = olga.create("knock_out", game_name="Warcaby"), ["4a", "4b", "5a", "5b"]
    classes = olga.add_categories(event, *names)
    olga.field_for_each(event, {f"Warcaby {name}": one for name, one in zip(names, classes, strict=True)})
    olga.admit(event, [{"categories": [one]} for one in classes * 3])
    champions = {winner_of(notebook.finals[-1]) for notebook in play(event)}
    olga.save("new_game", event, name="Finał szkoły")
    *games, final = event.games.all()
    confirmed(olga.client, at("seat_winners", event, final.pk, query="&".join(f"games={g.pk}" for g in games)))
    *semi_finals, last, other = play(event)[4].finals
    assert {player for scores in semi_finals for player in scores} == champions
    title = last if set(last) == set(map(winner_of, semi_finals)) else other
    assert podium(event, 4)[:2] == sorted(title, key=title.get, reverse=True)


def test_five_rounds_of_school_chess_and_then_the_best_eight_in_a_bracket_drawn_by_lot(olga):
    event = olga.create("chess")
    game = event.games.get()
    olga.set_rules(game, ["buchholz"], rounds=5, finalists=8)
    olga.save("stage_rules", event, game.pk, 2, seeding="lot")
    olga.admit(event, [{}] * 12)
    (notebook,) = play(event)
    best, seeds = notebook.order(ONE_HALF_NIL, "buchholz")[:8], evening(event).record.games[0].stage.seeds
    assert (len(notebook.matches), len(notebook.finals)) == (5 * 6, 7)
    assert sorted(seeds) == sorted(best)
    assert {seeds[0], seeds[1]} != {best[0], best[1]}, "the table seeded the bracket"
    assert podium(event)[:2] == sorted(notebook.finals[-1], key=notebook.finals[-1].get, reverse=True)


def test_a_card_game_for_exactly_three_at_a_table_where_a_sign_up_gives_a_town_and_an_e_mail(olga):
    event = olga.create("tables", game_name="3-5-8")
    game = event.games.get()
    olga.set_rules(game, table_size=3, pairing="lots", rounds=3, place_points_3="3 2 1")
    olga.save("stage_rules", event, game.pk, 1, least_at_table=3, bye=2)
    olga.save("signup_settings", event, asks_town=True, asks_email=True)
    olga.admit(event, [{"town": "Zambrów", "email": f"gracz{index}@example.org"} for index in range(8)])
    assert set(event.people.values_list("town", flat=True)) == {"Zambrów"}
    assert "mailto:gracz0@example.org" in olga.client.get(at("message_person", event, 1)).text
    (notebook,) = play(event)
    assert [len(scores) for scores in notebook.matches] == [3] * 6
    sat_out = {player: 3 - sum(player in scores for scores in notebook.matches) for player in range(1, 9)}
    assert max(sat_out.values()) == 1
    points = notebook.points({3: (3, 2, 1)})
    assert {row.player: row.points for row in evening(event).standings.games[0].rows.values()} == {
        player: points[player] + 2 * times for player, times in sat_out.items()
    }


def test_nine_rounds_of_chess_with_one_prize_each_for_the_open_field_three_categories_and_two_awards(olga):
    event, names = olga.create("chess"), ["Miejscowi", "Juniorzy", "Kobiety"]
    olga.set_rules(event.games.get(), ["buchholz"], rounds=9)
    keys = olga.add_categories(event, *names)
    olga.admit(event, [{"categories": [key]} for key in keys * 4])
    olga.save("prizes", event, one_each=True, **{f"own-{category_key(key)}": 1 for key in keys})
    order = play(event)[0].order(ONE_HALF_NIL, "buchholz")
    best = [next(player for player in order[3:] if (player - 1) % 3 == index) for index in range(3)]
    oldest = next(player for player in reversed(order) if player not in best)
    for title, holder in (("Najstarsza osoba", oldest), ("Najmłodsza osoba", order[0])):
        olga.save("prizes", event, title=title, holder=holder)
    listed = list_prizes(evening(event), {number: number for number in order}, ())
    assert sorted(prize.name for one in listed for prize in one.prizes) == sorted([*order[:3], *best, oldest])


def test_childrens_chess_where_a_player_is_out_after_two_losses(olga):
    event = olga.create("double_knock_out", game_name="Szachy")
    olga.admit(event, [{}] * 11)
    (notebook,) = play(event)
    losers = [min(scores, key=scores.get) for scores in notebook.finals]
    out = [player for index, player in enumerate(losers) if player in losers[:index]]
    (winner,) = set(range(1, 12)) - set(out)
    assert len(out) == 10
    assert podium(event) == [winner, out[-1], out[-2]]


def play_at_the_desk(olga, event, scores_of):
    """Types each match's scores, which `scores_of` gives for the lower start number and then the higher."""
    while (now := evening(event).state).open_matches or step(event):
        for row in now.open_matches:
            players = sorted(row.facts.players)
            typed = {f"score-{player}": score for player, score in zip(players, scores_of(*players), strict=True)}
            olga.client.post(at("result", event, row.pk), {"sheet": 1, "seen": "open"} | typed)
        assert not {row.pk for row in now.open_matches} & {row.pk for row in evening(event).state.open_matches}


def test_table_football_for_pairs_of_pupils_to_ten_goals(olga):
    event = olga.create("knock_out", game_name="Piłkarzyki", enters="pairs")
    olga.set_rules(event.games.get(), scores=True)
    olga.admit_pupils(event, [(2, "")] * 4)
    assert "A match goes to 10 goals." in read(olga.client, "rules_cards", event)
    play_at_the_desk(olga, event, lambda _lower, higher: (10, 9 - higher))
    first, second, third = podium(event)
    assert first == 1
    assert f"10:{9 - second}" in read(olga.client, "history", event)
    diplomas = [(one.person.name, one.place) for one in for_winners(evening(event))]
    assert diplomas == [
        (member.name, place)
        for place, number in ((3, third), (2, second), (1, first))
        for member in event.people.get(number=number).current_members
    ]
    assert len(diplomas) == 6


def test_darts_doubles_with_partners_drawn_on_the_night_and_a_fee_for_adults(olga):
    event = olga.create("double_knock_out", game_name="Dart", enters="pairs")
    olga.save("edit_game", event, event.games.get().pk, sets_to_win=2)
    olga.save("signup_settings", event, fee=20)
    (children,) = olga.add_categories(event, "Dzieci", max_age=17)
    olga.save("edit_category", event, children, fee=0)
    olga.admit(event, [{}] * 6 + [{"age": "minor", "guardian": True, "guardian_name": "Halina Lis"}] * 2)
    assert send(olga.client, form_on(olga.client, at("draw_partners", event), "mark")).redirect_chain
    assert "still to pay: PLN 120" in read(olga.client, "people", event)
    pairs = evening(event).state.people
    assert [sum(one.checked_in for one in pair.humans) for pair in pairs.values()] == [2] * 4
    assert "The first to win 2 legs wins." in read(olga.client, "rules_cards", event)
    play_at_the_desk(olga, event, lambda _lower, _higher: (2, 1))
    assert podium(event)[:2] == sorted(pairs)[:2]


def test_school_teams_on_four_boards_all_play_all_by_match_points_and_then_board_points(olga):
    event = olga.create("chess", enters="teams", least=4, most=5)
    olga.set_rules(event.games.get(), ["score"], pairing="all_play_all", scores=True, win=2, draw=1, loss=0)
    olga.admit_pupils(event, [(4, "SP 1"), (5, "SP 2"), (4, "SP 3"), (4, "SP 4")])
    boards = {
        (1, 2): ("2,5", "1,5"),
        (1, 3): ("1½", "2½"),
        (1, 4): (2, 2),
        (2, 3): (4, 0),
        (2, 4): (2, 2),
        (3, 4): ("3.5", "0.5"),
    }
    play_at_the_desk(olga, event, lambda *pair: boards[pair])
    rows = evening(event).standings.games[0].rows.values()
    assert [(row.player, row.points, row.tie_breaks["score"]) for row in rows] == [
        (3, 4, 6),
        (2, 3, 7.5),
        (1, 3, 6),
        (4, 2, 4.5),
    ]
    assert "the team SP 1 (1) wins (2½:1½)" in read(olga.client, "history", event)
    assert "Number of teams 4 Number of players 17" in read(olga.client, "protocol", event)
