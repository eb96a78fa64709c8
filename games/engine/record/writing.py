"""Writes an event record's file. Keys of format 2 that say nothing are left out: readers of format 1 refuse them."""

import msgspec

from games.engine.facts import FORMAT_OF_STAGES, GameRecord, Match, Record, Round, Throw
from tournament.limits import MAX_FILE_BYTES
from tournament.rules import RULE_NAMES, RULEBOOK, Rules

Json = dict[str, object]


def to_json(document: object) -> str:
    """The document as JSON: indented, unless that would make it too large to be read again."""
    compact = msgspec.json.encode(_record(document) if isinstance(document, Record) else document)
    indented = msgspec.json.format(compact, indent=1)
    return (indented if len(indented) < MAX_FILE_BYTES else compact).decode()


def _unless_empty(**values: object) -> Json:
    return {key: value for key, value in values.items() if value}


def _record(record: Record) -> Json:
    version = max(record.format, record.least_format)
    return {
        "format": version,
        "event": record.event,
        "seed": record.seed,
        "rules": _rules(record.rules),
        **_unless_empty(categories=record.categories),
        "players": record.players,
        "games": [_game(game, version) for game in record.games],
        "throws": [_throw(throw) for throw in record.throws],
    }


def _rules(rules: Rules) -> Json:
    """All of format 1's, and then those that differ from the rulebook."""
    values = msgspec.to_builtins(rules)
    differing = [name for name in values if getattr(rules, name) != getattr(RULEBOOK, name)]
    return {name: values[name] for name in (*RULE_NAMES, *differing)}


def _game(game: GameRecord, version: int) -> Json:
    written = {"name": game.name, "players": game.players, "withdrawn": game.withdrawn, "ended": game.ended}
    settings = msgspec.to_builtins(game.settings)
    if version >= FORMAT_OF_STAGES:
        settings.pop("finalists", None)
        stages = [_stage(game, index) for index in range(len(game.stages))]
        return written | _unless_empty(seeded=game.seeded, rules=settings, category=game.category, stages=stages)
    finals = None
    if game.stage.is_seeded:
        finals = {"seeds": game.stage.seeds, "rounds": [{"matches": _round(r)["matches"]} for r in game.stage.rounds]}
    return {
        **written,
        "rounds": [_round(round_) for round_ in game.scored_rounds],
        "throws": [_throw(throw) for throw in game.stage.throws],
        **_unless_empty(rules=settings, category=game.category, finals=finals),
    }


def _stage(game: GameRecord, index: int) -> Json:
    """Rounds and finals are written as two stages too."""
    stage = game.stages[index]
    is_drawn = stage.is_drawn or stage.rounds
    of_finals = {"pairing": stage.rules.pairing, "field": stage.rules.field} if index else {}
    rules = of_finals if stage.settings is None else msgspec.to_builtins(stage.settings)
    others = _unless_empty(
        annulled=stage.annulled,
        adjustments=stage.adjustments,
        throws=[_throw(throw) for throw in stage.throws if is_drawn],
    )
    if not is_drawn:
        return {"rules": rules, **others}
    entrants = {"seeds": stage.seeds} if stage.is_seeded else {"groups": stage.groups or [game.players]}
    return {"rules": rules, **entrants, "rounds": [_round(round_) for round_ in stage.rounds], **others}


def _round(round_: Round) -> Json:
    matches = [_match(match) for match in round_.matches]
    bye, byes = (round_.byes[0], ()) if len(round_.byes) == 1 else (None, round_.byes)
    others = _unless_empty(byes=byes, requested_byes=round_.requested_byes, partial=round_.partial)
    return {"matches": matches, "bye": bye, **others}


def _match(match: Match) -> Json:
    players = {"players": match.players} if match.is_table else dict(zip("ab", match.players, strict=True))
    result = {"winner": match.winner, "how": match.how, "places": match.places, "scores": match.scores}
    # Empty places are a result too: nobody came.
    given = {key: value for key, value in result.items() if value is not None}
    return {**players, **given, **_unless_empty(third_place=match.third_place, bracket=match.bracket)}


def _throw(throw: Throw) -> Json:
    return {"how": throw.how, "scores": throw.scores, **_unless_empty(category=throw.category)}
