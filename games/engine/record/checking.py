"""Refuses an event record that contradicts itself."""

from collections import Counter
from collections.abc import Collection, Iterable

from msgspec.structs import replace

from games.engine.facts import FORMAT, GameRecord, Match, Player, Record, Round, Throw
from games.engine.formats.checking import plan_faults, setting_faults, unknown_tie_breaks
from games.engine.record.stage_faults import stage_faults
from tournament.limits import MAX_PEOPLE, MAX_POINTS
from tournament.rules import Rules


class RecordError(ValueError):
    """The message names the place and the cause."""


def check_record(record: Record) -> None:
    if record.format == FORMAT:
        for place in record.beyond_format_1():
            raise RecordError(f'{place}: format 1 cannot hold this; it needs "format": 2')
    _check_text("event", record.event, required=True)
    _check_text("seed", record.lot_seed)
    _check_once("categories", "the name", list(map(repr, record.categories)))
    for index, category in enumerate(record.categories):
        _check_text(f"categories[{index}]", category, required=True)
    if (sizes := record.rules.members) and sizes[1] < max(sizes[0], 2):
        raise RecordError(f"rules.members: the most is {sizes[1]}, and it must be at least {max(sizes[0], 2)}")
    if (count := sum(len(player.members) for player in record.players)) > MAX_PEOPLE:
        raise RecordError(f"players: they have {count} members, and the limit is {MAX_PEOPLE}")
    for player in record.players:
        place = f"player {player.number}"
        _check_text(place, player.first_name + player.last_name + player.name)
        _check_lineup(place, player, record.rules)
        _check_categories(place, player.categories, record)
        _check_once(place, "the category", list(map(repr, player.categories)))
        if player.team is not None:
            _check_text(f"{place}, team", player.team, required=True)
    numbers = [player.number for player in record.players]
    _check_once("players", "number", numbers)
    _check_once("games", "the name", [repr(game.name) for game in record.games])
    for index, game in enumerate(record.games):
        _check_text(f"games[{index}].name", game.name, required=True)
        _check_game(game, set(numbers), record)
    _check_throws("general classification", record.throws, set(numbers), "the event", record)


def _check_lineup(place: str, player: Player, rules: Rules) -> None:
    """It may list fewer members than the least: they are not all known, or some have been erased."""
    if (player.first_name or player.last_name) and (player.name or rules.members):
        cause = "name stands for both names" if player.name else "a pair or team has a name and members"
        raise RecordError(f"{place}: {cause}, so there can be no first_name or last_name")
    if player.members and not rules.members:
        raise RecordError(f"{place}: it has members, and this event is for single people (rules.members)")
    if rules.members and len(player.members) > rules.members[1]:
        raise RecordError(f"{place}: it has {len(player.members)} members, and the most is {rules.members[1]}")
    for number, member in enumerate(player.members, 1):
        _check_text(f"{place}, member {number}", member.first_name + member.last_name)


def _check_game(game: GameRecord, registered: set[int], record: Record) -> None:
    place, rules = f"game {game.name!r}", record.rules_of(game)
    _check_known(place, game.players, registered, "the event")
    _check_once(place, "player", game.players)
    seated = set(game.players)
    _check_known(f"{place}, withdrawn", game.withdrawn, seated, "this game")
    if game.category is not None:
        _check_categories(place, [game.category], record)
        members = {player.number for player in record.players if game.category in player.categories}
        for number in sorted(seated - members):
            raise RecordError(f"{place}: it is open to {game.category!r} only, and player {number} is not in that")
    for setting, message, values in unknown_tie_breaks(rules) if game.in_stages else setting_faults(rules):
        raise RecordError(f"{place}, rules.{setting}: {message % values}")
    for index, (setting, message, values) in plan_faults(game.stages) if game.in_stages else ():
        raise RecordError(f"{place}, stage {index + 1}, rules.{setting}: {message % values}")
    _check_players(f"{place}, seeded", game.seeded, seated)
    for index, stage in enumerate(game.stages):
        own = f"{place}, stage {index + 1}" if game.in_stages else place
        _check_players(f"{own}, {'seeds' if stage.is_seeded else 'groups'}", stage.entrants, seated)
        _check_players(f"{own}, annulled", stage.annulled, seated)
        _check_known(f"{own}, adjustments", [one.player for one in stage.adjustments], seated, "this game")
        _check_throws(own, stage.throws, seated, "this game", record)
        where = f"{place}, finals" if stage.is_seeded and not game.in_stages else own
        for number, round_ in enumerate(stage.rounds, 1):
            # A bracket's own check says why it has no draws.
            played_by = replace(stage.rules, draw=rules.draw) if stage.is_seeded else stage.rules
            _check_round(f"{where}, round {number}", round_, seated, played_by)
        for fault in stage_faults(game, index):
            raise RecordError(f"{where}{fault}")


def _check_players(place: str, players: Collection[int], seated: set[int]) -> None:
    _check_known(place, players, seated, "this game")
    _check_once(place, "player", players)


def _check_round(place: str, round_: Round, seated: set[int], rules: Rules) -> None:
    _check_players(place, [*round_.players, *round_.requested_byes], seated)
    for number, match in enumerate(round_.matches, 1):
        if fault := result_fault(match, rules):
            raise RecordError(f"{place}, match {number}: {fault}")


def result_fault(match: Match, rules: Rules) -> str | None:
    """Why the game's rules do not allow the match's result, if they do not."""
    if fault := _places_fault(match) if match.is_table else _winner_fault(match, rules):
        return fault
    if not match.scores:
        return None
    if not rules.scores:
        return "it has scores, and this game records none (rules.scores)"
    if match.is_open:
        return "it has scores, but no result"
    scored = (player for player in match.scores if player not in match.players or not match.came(player))
    return next((f"player {player} has a score, but did not play in it" for player in scored), None)


def _winner_fault(match: Match, rules: Rules) -> str | None:
    if match.how == "draw":
        if rules.draw is None:
            return "how is 'draw', and this game has no draws (rules.draw, in format 2)"
        return None if match.winner is None else "it is a draw, so there can be no winner"
    if match.winner is None:
        return None if match.how in (None, "both_absent") else f"how is {match.how!r}, but there is no winner"
    if match.winner not in match.players:
        return f"the winner, {match.winner}, was not in the match of {' and '.join(map(str, match.players))}"
    return "both were absent, so there can be no winner" if match.how == "both_absent" else None


def _places_fault(match: Match) -> str | None:
    places = match.places or {}
    for player in sorted(places.keys() - set(match.players)):
        return f"player {player} has a place, but was not at the table"
    in_order = sorted(places.values())
    if any(place != in_order.index(place) + 1 for place in in_order):
        return f"the places are {', '.join(map(str, in_order))}; they must run like 1, 2, 2, 4"
    for player in places if match.scores else ():
        for other in places:
            if match.score(player) > match.score(other) and places[player] >= places[other]:
                return f"player {player} scored more than player {other}, and must be placed higher"
    return None


def _check_throws(where: str, throws: Iterable[Throw], known: set[int], whole: str, record: Record) -> None:
    for number, throw in enumerate(throws, 1):
        place = f"{where}, throw {number}"
        _check_known(place, throw.scores, known, whole)
        _check_categories(place, [] if throw.category is None else [throw.category], record)
        for player, score in throw.scores.items():
            if throw.how == "dice" and not 1 <= score <= 6:
                raise RecordError(f"{place}: player {player} has {score}, and a die shows 1 to 6")
            if not 0 <= score <= MAX_POINTS:
                raise RecordError(f"{place}: player {player} has {score} wins; 0 to {MAX_POINTS} are possible")


def _check_categories(place: str, names: Iterable[str], record: Record) -> None:
    for name in names:
        if name not in record.categories:
            raise RecordError(f"{place}: unknown category {name!r}, which is not among the event's categories")


def _check_known(place: str, numbers: Iterable[int], known: set[int], whole: str) -> None:
    for number in numbers:
        if number not in known:
            raise RecordError(f"{place}: unknown player {number}, who is not among the players of {whole}")


def _check_once(place: str, what: str, values: Collection[object]) -> None:
    if len(set(values)) < len(values):
        raise RecordError(f"{place}: {what} {Counter(values).most_common(1)[0][0]} appears twice")


def _check_text(place: str, text: str, *, required: bool = False) -> None:
    if required and not text.strip():
        raise RecordError(f"{place}: the name is empty")
    if "\0" in text:
        raise RecordError(f"{place}: the text holds a NUL character")
